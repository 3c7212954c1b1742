"""First lessons: a set deal for each family of games, and what a coach says of it. It needs no Django."""
