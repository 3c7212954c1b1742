"""The arena measures two players, built in or anyone's functions, on seeded deals that each plays from every side."""

from games.bots.arena.contest import Arena
from games.bots.arena.players import PLAYERS, PlayerError, greedy_move
from games.bots.arena.tally import win_rate

__all__ = ["PLAYERS", "Arena", "PlayerError", "greedy_move", "win_rate"]
