"""Places in a ranking. Equal results share a place and the next places are skipped, as in 1, 1, 3."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

Result = TypeVar("Result", int, tuple[Any, ...])


def place_among(own: Result, field: Iterable[Result] | Mapping[Result, int]) -> int:
    """The lowest result is the best. `field` lists the results, or says how many players have each."""
    return 1 + sum(players for result, players in Counter(field).items() if result < own)


def places_in_order(results: Sequence[object], first_position: int = 1, first_place: int = 1) -> list[int]:
    """The places of results that are already sorted, best first.

    For a later page of a ranking, give its first row's position and place, since a tie may have begun before the page.
    """
    places = [first_place] if results else []
    for at in range(1, len(results)):
        is_tied = results[at] == results[at - 1]
        places.append(places[-1] if is_tied else max(first_position + at, places[-1] + 1))
    return places
