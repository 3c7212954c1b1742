"""How bots judge moves in each family of games, without looking ahead. `games.bots.choice` lists the classes."""
