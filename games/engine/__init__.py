"""The rules of every variant: pure, immutable, and standard library only."""
