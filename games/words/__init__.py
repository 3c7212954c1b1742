"""What players read of games, options and clocks."""
