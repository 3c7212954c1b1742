"""Lessons: set deals for each family of games, and what a coach says of them. It needs no Django."""
