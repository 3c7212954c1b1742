"""Telling people who are not at the table: the outbox, and a module for each way of reaching them."""
