"""Tiles and moves. Both are plain strings, such as "6-4" and "6-4@6-6", so sockets and records need no conversion."""

import re
from collections.abc import Iterable
from functools import cache

from games.engine.errors import MalformedError

Tile = str
Move = str
Hand = tuple[Tile, ...]

DRAW: Move = "draw"
PASS: Move = "pass"
DONE: Move = "done"
WITHOUT_A_TILE = (DRAW, PASS, DONE)
HIGHEST_NUMBER = 12

HALVES: dict[Tile, tuple[int, int]] = {
    f"{high}-{low}": (high, low) for high in range(HIGHEST_NUMBER + 1) for low in range(high + 1)
}
PIPS: dict[Tile, int] = {tile: high + low for tile, (high, low) in HALVES.items()}
DOUBLES: frozenset[Tile] = frozenset(tile for tile, (high, low) in HALVES.items() if high == low)
SUITS: tuple[frozenset[Tile], ...] = tuple(
    frozenset(tile for tile, halves in HALVES.items() if number in halves) for number in range(HIGHEST_NUMBER + 1)
)

_SPELLINGS: dict[str, Tile] = {
    spelling: tile for tile, (high, low) in HALVES.items() for spelling in (tile, f"{low}-{high}")
}
_TRAIN_NAME = re.compile(r"[sp][0-9]{1,2}")


@cache
def full_set(highest: int) -> Hand:
    return tuple(tile for tile, (high, _) in HALVES.items() if high <= highest)


def weight(tile: Tile) -> tuple[int, int]:
    """Sort key: pips, then the higher number."""
    return PIPS[tile], HALVES[tile][0]


def pips_in(tiles: Iterable[Tile]) -> int:
    return sum(map(PIPS.__getitem__, tiles))


def tile_of(move: Move) -> Tile | None:
    """The tile that a move plays; None for a draw, a pass or the end of a chain."""
    return None if move in WITHOUT_A_TILE else move.partition("@")[0]


def parse_tile(text: object) -> Tile:
    """A tile in its standard spelling, with the higher number first. It may be given either way round."""
    tile = _SPELLINGS.get("".join(text.split())) if isinstance(text, str) else None
    if tile is None:
        raise MalformedError(f"a tile is two numbers from 0 to {HIGHEST_NUMBER} with a hyphen between them")
    return tile


def parse_move(text: object) -> Move:
    """A move in its standard spelling. Letter case, spaces and tiles written backwards are accepted."""
    if isinstance(text, str):
        compact = "".join(text.split()).lower()
        if compact in WITHOUT_A_TILE:
            return compact
        first, at, second = compact.partition("@")
        tile = _SPELLINGS.get(first)
        if tile and not at:
            return tile
        place = _SPELLINGS.get(second) or (second if _TRAIN_NAME.fullmatch(second) else None)
        if tile and place:
            return f"{tile}@{place}"
    raise MalformedError("a move is draw, pass, done, a tile, or TILE@PLACE")
