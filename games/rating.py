"""Ratings: Plackett-Luce from openskill, on the familiar scale around 1500."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_MATCHES = 10


class Skill(NamedTuple):
    mu: float = 1500.0
    sigma: float = 200.0


# beta is as wide as a newcomer's sigma because the deal decides much of any one match.
_MODEL = PlackettLuce(mu=Skill().mu, sigma=Skill().sigma, beta=200.0, tau=4.0)


def rate(skills: Sequence[Skill], sides: Sequence[Sequence[int]], places: Sequence[int]) -> list[Skill]:
    """Each seat's skill after a match. `skills` and `places` go by seat; place 1 is best, and places may be shared."""
    teams = [[_MODEL.rating(*skills[seat]) for seat in side] for side in sides]
    rated = _MODEL.rate(teams, ranks=[places[side[0]] for side in sides])
    by_seat = {
        seat: Skill(rating.mu, rating.sigma)
        for side, team in zip(sides, rated, strict=True)
        for seat, rating in zip(side, team, strict=True)
    }
    return [by_seat[seat] for seat in range(len(skills))]
