"""The computer opponents by name, weakest first."""

LEVELS = ("easy", "medium", "expert")
