"""The longest chain that a hand's tiles can make from a number, which is the plan for a seat's own train."""

from functools import lru_cache

from games.engine.tiles import HALVES, HIGHEST_NUMBER, PIPS, Hand, Tile

# The search takes exponential time. This limit is enough for nearly every hand of 16; a larger hand gets the best chain
# found by then.
_MOST_STEPS = 400
# A tile counts for this many pips, so pips decide only between chains of nearly the same length.
PER_TILE = 25

# An opening chain is laid only once a round, so it is worth a fuller search. There, length always outweighs pips.
_MOST_OPENING_STEPS = 20_000
_PER_OPENING_TILE = 1000


@lru_cache(maxsize=2048)
def longest_chain(start: int, hand: Hand) -> Hand:
    return _best_run(start, hand, _MOST_STEPS, PER_TILE)


@lru_cache(maxsize=256)
def opening_chain(start: int, hand: Hand) -> Hand:
    """The chain with the most tiles, and of those the heaviest."""
    return _best_run(start, hand, _MOST_OPENING_STEPS, _PER_OPENING_TILE)


def _best_run(start: int, hand: Hand, most_steps: int, per_tile: int) -> Hand:
    links: list[list[tuple[Tile, int]]] = [[] for _ in range(HIGHEST_NUMBER + 1)]
    for tile in hand:
        high, low = HALVES[tile]
        if high == low:
            links[high].insert(0, (tile, high))
        else:
            links[high].append((tile, low))
            links[low].append((tile, high))
    chain: list[Tile] = []
    best: Hand = ()
    best_worth, steps = 0, 0

    def extend(number: int, worth: int) -> None:
        nonlocal best, best_worth, steps
        steps += 1
        if worth > best_worth:
            best, best_worth = tuple(chain), worth
        for tile, beyond in links[number]:
            if tile not in chain and steps < most_steps:
                chain.append(tile)
                extend(beyond, worth + per_tile + PIPS[tile])
                chain.pop()
                if beyond == number:
                    return  # Skipping a double never makes a chain longer.

    extend(start, 0)
    return best


class ChainPlan:
    """Caches a seat's chain from move to move, until the seat draws or plays one of its tiles out of order."""

    def __init__(self) -> None:
        self._start = -1
        self._tiles: frozenset[Tile] = frozenset()
        self._chain: Hand = ()

    def chain(self, start: int, hand: Hand) -> Hand:
        if self._tiles.issuperset(hand):
            number, rest = self._start, self._chain
            while rest and rest[0] not in hand:
                number, rest = PIPS[rest[0]] - number, rest[1:]
            if number == start and set(hand).issuperset(rest):
                return rest
        self._start, self._tiles, self._chain = start, frozenset(hand), longest_chain(start, hand)
        return self._chain
