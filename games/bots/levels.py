"""The computer opponents by name, weakest first."""

from typing import Literal, get_args

Level = Literal["easy", "medium", "expert", "master"]
LEVELS: tuple[Level, ...] = get_args(Level)
