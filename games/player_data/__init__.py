"""The registry of what is held about a player, and the entries for matches and for chat and blocks."""
