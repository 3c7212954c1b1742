"""What the scenarios share: sockets, browsers, tables of scripted players, and piles of data."""
