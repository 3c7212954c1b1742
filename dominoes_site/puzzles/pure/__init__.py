"""Puzzles: finding them in seeded play, and proving their answers from what one seat can see. No Django."""
