"""The review of a match: what each choice cost, and how much of the result was luck.

A choice is weighed in two stages. A bot's search names the best move; then fresh deals measure the gap to
the move that was played. Measuring on the deals that named it would flatter whichever move had been lucky in them.
"""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from games.bots.appraisal import Choice, choice_of
from games.bots.choice import tactics_for
from games.bots.knowledge import points_now
from games.bots.playouts import margin
from games.bots.reasons import reason_for
from games.engine.errors import DominoesError
from games.engine.match import Match
from games.engine.records import Record, final_match
from games.engine.view import seat_view

_STEPS_A_SEAT = 90_000
_STEPS_A_SKETCH = 4_000
_SHARE_FOR_SEARCHING = 0.35
_SMALLEST_MISTAKE = 1.0
_COSTLIEST_SHOWN = 3


class Tally(NamedTuple):
    costliest: list[int]
    totals: dict[str, float]


def review_round(record: Record, round_number: int, seed: int, effort: float = 1.0) -> dict[str, Any]:
    """One round's choices, and its margin split into luck and play, as JSON values for `summarise`."""
    match = final_match(record)
    rules = match.rules
    if not 1 <= round_number <= len(match.rounds):
        raise DominoesError(f"the record has no round {round_number}")
    finished = match.rounds[round_number - 1]
    choices = list(_real_choices(match, round_number))
    _weigh(choices, Random(f"{seed} {round_number}"), effort * _STEPS_A_SEAT * rules.seats)

    outcome = finished.position.outcome
    was_cut_short = outcome is None or outcome.reason == "stopped"
    play = [0.0] * rules.seats
    for choice in choices:
        view = choice.tactics.view
        gain = choice.gap(choice.played, choice.baseline).points
        if was_cut_short:
            gain = points_now(view, choice.played) - points_now(view, choice.habit)
        for seat in range(rules.seats):
            play[seat] += gain if seat in rules.side_of[view.seat] else -gain / (len(rules.sides) - 1)
    margins = [margin(rules, finished.earned, seat) for seat in range(rules.seats)]
    return {"choices": list(map(_describe, choices)), "margin": margins, "play": play}


def sketch_first_round(record: Record, seed: int) -> dict[str, Any]:
    """A rough `review_round`, with the same few playouts at any number of seats."""
    opening = record if len(record["rounds"]) == 1 else {**record, "rounds": record["rounds"][:1], "end": None}
    return review_round(opening, 1, seed, _STEPS_A_SKETCH / (_STEPS_A_SEAT * record.get("seats", 2)))


def summarise(record: Record, rounds: list[dict[str, Any]]) -> dict[str, Any]:
    """The whole review, from the result of `review_round` for each round in order."""
    seats = range(record.get("seats", 2))
    choices = [choice for reviewed in rounds for choice in reviewed["choices"]]
    costliest, totals = [], []
    for seat in seats:
        own = [index for index, choice in enumerate(choices) if choice["seat"] == seat]
        counted = tally(choices, own)
        costliest.append(counted.costliest)
        split = _split(sum(each["margin"][seat] for each in rounds), sum(each["play"][seat] for each in rounds))
        totals.append({**split, **counted.totals})
    splits = [[_split(each["margin"][seat], each["play"][seat]) for seat in seats] for each in rounds]
    return {
        "choices": choices,
        "costliest": costliest,
        "seats": totals,
        "rounds": [{part: [split[part] for split in by_seat] for part in by_seat[0]} for by_seat in splits],
    }


def tally(choices: list[dict[str, Any]], own: list[int]) -> Tally:
    """What the choices at the indexes `own` come to."""
    mistakes = [index for index in own if choices[index]["mistake"]]
    costliest = sorted(mistakes, key=lambda index: -choices[index]["cost"])[:_COSTLIEST_SHOWN]
    cost = _tenths(sum(choices[index]["cost"] for index in own))
    return Tally(costliest, {"mistakes": len(mistakes), "choices": len(own), "cost": cost})


def _real_choices(finished: Match, round_number: int) -> Iterator[Choice]:
    """The turns of a round at which the legal moves were not all alike."""
    played = finished.rounds[round_number - 1]
    match = Match(finished.rules, finished.rounds[: round_number - 1]).deal(played.deal)
    for move, seat in zip(played.moves, played.movers, strict=True):
        if len(match.legal) > 1:
            choice = choice_of(tactics_for(seat_view(match, seat)), move)
            if len(choice.judged) > 1:
                yield choice
        match = match.play(move)


def _weigh(choices: list[Choice], random: Random, steps: float) -> None:
    for choice in choices:
        choice.find_best(random, _SHARE_FOR_SEARCHING * steps / len(choices))
    disputed = [choice for choice in choices if len(choice.compared) > 1]
    for choice in disputed:
        choice.measure(random, (1 - _SHARE_FOR_SEARCHING) * steps / len(disputed))


def _describe(choice: Choice) -> dict[str, Any]:
    view = choice.tactics.view
    gap = choice.gap(choice.best, choice.played)
    # By worth, not points: giving up points to win the match is no mistake.
    was_bettered = gap.worth > 0
    cost, error = _tenths(max(0.0, gap.points) if was_bettered else 0.0), _tenths(gap.error)
    return {
        "round": view.round,
        "move": len(view.moves),
        "seat": view.seat,
        "played": choice.as_played,
        "best": choice.best if was_bettered else choice.as_played,
        "cost": cost,
        "error": error,
        "mistake": cost > error and cost * choice.tactics.scale >= _SMALLEST_MISTAKE,
        "reason": reason_for(choice.tactics, choice.played, choice.best) if cost else None,
    }


def _split(lead: float, play: float) -> dict[str, float]:
    lead, play = _tenths(lead), _tenths(play)
    return {"margin": lead, "luck": _tenths(lead - play), "play": play}


def _tenths(points: float) -> float:
    return round(points, 1) + 0.0  # Adding zero turns -0.0 into 0.0.
