"""Ratings: Plackett-Luce from openskill, on the familiar scale around 1500."""

from collections.abc import Iterator, Sequence
from math import lcm
from statistics import fmean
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
    of_sides = [places[side[0]] for side in sides]
    strengths = [sum(skills[seat].mu for seat in side) for side in sides]
    outcomes = [_rate_without_ties(skills, sides, ranks) for ranks in _ways_to_break_ties(of_sides, strengths)]
    return [
        Skill(fmean(outcome[seat].mu for outcome in outcomes), fmean(outcome[seat].sigma for outcome in outcomes))
        for seat in range(len(skills))
    ]


def _ways_to_break_ties(places: list[int], strengths: list[float]) -> Iterator[list[float]]:
    """Rankings in which those who share a place take each of its positions equally often.

    openskill takes equal ranks as a tie, but its model then pays less for a shared first place than for second.
    Every order would be thousands for a table of eight, so the tied sides only rotate.
    """
    by_strength = sorted(range(len(places)), key=strengths.__getitem__)
    tied_with = [[other for other in by_strength if places[other] == place] for place in places]
    for turn in range(lcm(*map(len, tied_with))):
        yield [
            sum(other < place for other in places) + (tied.index(side) + turn) % len(tied)
            for side, (place, tied) in enumerate(zip(places, tied_with, strict=True))
        ]


def _rate_without_ties(skills: Sequence[Skill], sides: Sequence[Sequence[int]], ranks: list[float]) -> dict[int, Skill]:
    rated = _MODEL.rate([[_MODEL.rating(*skills[seat]) for seat in side] for side in sides], ranks=ranks)
    return {
        seat: Skill(rating.mu, rating.sigma)
        for side, team in zip(sides, rated, strict=True)
        for seat, rating in zip(side, team, strict=True)
    }
