import games.bots.master  # noqa: F401  It holds NumPy to one thread, if it is imported first.
