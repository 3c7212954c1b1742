"""The one write path, and the way from rows to a room and back."""
