"""The computer opponents by name, weakest first."""

from typing import Literal, get_args

Level = Literal["easy", "medium", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)
