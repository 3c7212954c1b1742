"""Small things that every other layer uses: the clock, refusals, limits, names, links, metrics and ratings."""
