"""Fitting the remaining matches into as few rounds as possible. This is edge colouring, with a colour for each round.

Finding the minimum is NP-hard, so this uses a random search, and allows one more round whenever the search fails.
"""

from collections import Counter
from collections.abc import Collection
from itertools import count
from random import Random

from dominoes_site.tournaments.pure.history import Pair, Sides

# A search can go round in circles, so it restarts after displacing this many matches for each side. After `_SEARCHES`
# restarts, it allows one more round.
_PUSHES_A_SIDE = 20
_SEARCHES = 20

# For each round, whom each side plays in it.
Rounds = list[dict[int, int]]


def fewest_rounds(matches: Collection[Pair]) -> int:
    """A lower bound on a schedule's length, since each side plays at most once in a round."""
    debts = Counter(side for match in matches for side in match)
    return max(*debts.values(), -(-len(matches) // (len(debts) // 2)))


def schedule(matches: Collection[Pair]) -> list[list[Sides]]:
    """The fullest round comes first. The same matches always give the same schedule."""
    chance, listed = Random(len(matches)), sorted(sorted(match) for match in matches)
    lengths = (length for length in count(fewest_rounds(matches)) for _again in range(_SEARCHES))
    rounds = next(filter(None, (_search(listed, length, chance) for length in lengths)))
    rounds.sort(key=len, reverse=True)
    return [sorted((one, other) for one, other in rivals.items() if one < other) for rivals in rounds]


def _search(matches: list[list[int]], length: int, chance: Random) -> Rounds | None:
    rounds: Rounds = [{} for _round in range(length)]
    waiting = chance.sample(matches, len(matches))
    for _step in range(len(matches) + _PUSHES_A_SIDE * len({side for match in matches for side in match})):
        one, other = chance.sample(waiting.pop(), 2)
        if pushed_out := _fit(rounds, one, other, chance):
            waiting.append(pushed_out)
        elif not waiting:
            return rounds
    return None


def _fit(rounds: Rounds, one: int, other: int, chance: Random) -> list[int] | None:
    """Put a match into a round in which `one` is free. Returns the match that had to make way, if any."""
    chosen = next((rivals for rivals in rounds if one not in rivals and other not in rivals), None)
    pushed_out = None
    if chosen is None:
        chosen, spare = (chance.choice([rivals for rivals in rounds if side not in rivals]) for side in (one, other))
        if not _exchange(chosen, spare, other, unless_it_reaches=one):
            pushed_out = [other, chosen.pop(other)]
            del chosen[pushed_out[1]]
    chosen[one], chosen[other] = other, one
    return pushed_out


def _exchange(busy: dict[int, int], spare: dict[int, int], side: int, unless_it_reaches: int) -> bool:
    """Free a side in its `busy` round, by swapping the chain of matches that runs from it through these two rounds."""
    chain, both = [side], (busy, spare)
    while rival := both[(len(chain) - 1) % 2].get(chain[-1]):
        chain.append(rival)
    if chain[-1] == unless_it_reaches:
        return False
    for each in chain:
        in_busy, in_spare = busy.pop(each, None), spare.pop(each, None)
        if in_busy:
            spare[each] = in_busy
        if in_spare:
            busy[each] = in_spare
    return True
