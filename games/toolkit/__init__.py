"""The public Python API, which docs/programming/python.md describes. It needs no Django, and loads no NumPy."""

from games.engine.errors import DominoesError
from games.engine.match import Match
from games.engine.records import write_record
from games.engine.view import SeatView, seat_view
from games.toolkit.playing import bot_move, describe_table, new_match, play, points_now

__all__ = [
    "DominoesError",
    "Match",
    "SeatView",
    "bot_move",
    "describe_table",
    "new_match",
    "play",
    "points_now",
    "seat_view",
    "write_record",
]
