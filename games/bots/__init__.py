"""Computer opponents, the arena that measures them, and the review of a finished match."""
