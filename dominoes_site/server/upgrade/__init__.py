"""What the console and visitors are told while the database is upgraded."""
