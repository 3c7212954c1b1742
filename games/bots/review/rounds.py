"""The review of a match: what each choice cost, and how much of the result was luck.

A choice is weighed in two stages. A bot's search names the best move; then fresh deals measure the gap to
the move that was played. Measuring on the deals that named it would flatter whichever move had been lucky in them.
"""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import Any, Literal, NamedTuple

from games.bots.choice import tactics_for
from games.bots.margins import margin
from games.bots.review.analysis import Analysis, analysis_of
from games.bots.review.reasons import reason_for
from games.engine.errors import DominoesError
from games.engine.match import Match
from games.engine.records import Record, final_match
from games.engine.rules import Rules
from games.engine.view import seat_view

_STEPS_A_SEAT = 90_000
_STEPS_A_SKETCH = 4_000
_SHARE_FOR_SEARCHING = 0.35
_SMALLEST_MISTAKE = 1.0
_COSTLIEST_SHOWN = 3


Maker = Literal["player", "clock", "stand_in"]


class _Tally(NamedTuple):
    costliest: list[int]
    totals: dict[str, float]


def review_round(record: Record, round_number: int, seed: int, effort: float = 1.0) -> dict[str, Any]:
    """One round's choices and each seat's margin, as JSON values for `summarise`."""
    match = final_match(record)
    rules = match.rules
    if not 1 <= round_number <= len(match.rounds):
        raise DominoesError(f"the record has no round {round_number}")
    finished = match.rounds[round_number - 1]
    choices = list(_real_choices(match, round_number))
    _weigh(choices, Random(f"{seed} {round_number}"), effort * _STEPS_A_SEAT * rules.seats)
    margins = [margin(rules, finished.earned, seat) for seat in range(rules.seats)]
    return {"choices": list(map(_describe, choices)), "margin": margins}


def sketch_first_round(record: Record, seed: int) -> dict[str, Any]:
    """A quick, rough `review_round` of the first round, which costs the same at any number of seats."""
    opening = record if len(record["rounds"]) == 1 else {**record, "rounds": record["rounds"][:1], "end": None}
    return review_round(opening, 1, seed, _STEPS_A_SKETCH / (_STEPS_A_SEAT * record.get("seats", 2)))


def summarise(record: Record, rounds: list[dict[str, Any]]) -> dict[str, Any]:
    """The whole review, from the result of `review_round` for each round in order."""
    rules = final_match(record).rules
    choices = [choice for reviewed in rounds for choice in reviewed["choices"]]
    seats = range(rules.seats)
    own = [_tally(choices, [index for index, each in enumerate(choices) if each["seat"] == seat]) for seat in seats]
    summary = {
        "choices": choices,
        "costliest": [each.costliest for each in own],
        "seats": [
            {"margin": _tenths(sum(each["margin"][seat] for each in rounds)), **own[seat].totals} for seat in seats
        ],
        "rounds": [{"margin": list(map(_tenths, each["margin"]))} for each in rounds],
    }
    return with_luck_and_play(summary, rules)


def with_luck_and_play(summary: dict[str, Any], rules: Rules[Any]) -> dict[str, Any]:
    """Split each margin into luck and play. Play is worked out from the costs shown, so the two always agree."""
    rounds = []
    for number, reviewed in enumerate(summary["rounds"], 1):
        choices = [choice for choice in summary["choices"] if choice["round"] == number]
        splits = [_split(lead, *_costs(choices, rules, seat)) for seat, lead in enumerate(reviewed["margin"])]
        rounds.append({part: [split[part] for split in splits] for part in splits[0]})
    seats = []
    for seat, totals in enumerate(summary["seats"]):
        own, others = _costs(summary["choices"], rules, seat)
        seats.append({**totals, **_split(totals["margin"], own, others), "side_cost": own, "others_cost": others})
    return {**summary, "seats": seats, "rounds": rounds}


def with_attribution(summary: dict[str, Any], match: Match) -> dict[str, Any]:
    """The summary with each choice marked as made by the player, the clock or a stand-in bot.

    A seat's totals then count only the player's own choices. This is applied whenever a review is read, so it also
    holds for reviews that were stored earlier.
    """
    made_by = list(_makers(match))
    choices = [{**choice, "by": made_by[choice["round"] - 1][choice["move"]]} for choice in summary["choices"]]
    costliest, seats = [], []
    for seat, totals in enumerate(summary["seats"]):
        at_seat = [index for index, choice in enumerate(choices) if choice["seat"] == seat]
        own = [index for index in at_seat if choices[index]["by"] == "player"]
        counted = _tally(choices, own)
        costliest.append(counted.costliest)
        seats.append({**totals, **counted.totals, "made_for": len(at_seat) - len(own)})
    return {**summary, "choices": choices, "costliest": costliest, "seats": seats}


def _tally(choices: list[dict[str, Any]], own: list[int]) -> _Tally:
    """The totals, and the costliest mistakes, of the choices at the indexes `own`."""
    mistakes = [index for index in own if choices[index]["mistake"]]
    costliest = sorted(mistakes, key=lambda index: -choices[index]["cost"])[:_COSTLIEST_SHOWN]
    cost = _tenths(sum(choices[index]["cost"] for index in own))
    return _Tally(costliest, {"mistakes": len(mistakes), "choices": len(own), "cost": cost})


def _real_choices(finished: Match, round_number: int) -> Iterator[Analysis]:
    """The turns of a round at which the legal moves did not all have the same effect."""
    played = finished.rounds[round_number - 1]
    match = Match(finished.rules, finished.rounds[: round_number - 1]).deal(played.deal)
    for move, seat in zip(played.moves, played.movers, strict=True):
        if len(match.legal) > 1:
            tactics = tactics_for(seat_view(match, seat))
            if len(tactics.distinct_moves) > 1:
                yield analysis_of(tactics, move)
        match = match.play(move)


def _weigh(choices: list[Analysis], random: Random, steps: float) -> None:
    for choice in choices:
        choice.find_best(random, _SHARE_FOR_SEARCHING * steps / len(choices))
    disputed = [choice for choice in choices if len(choice.compared) > 1]
    for choice in disputed:
        choice.measure(random, (1 - _SHARE_FOR_SEARCHING) * steps / len(disputed), choice.compared)


def _describe(choice: Analysis) -> dict[str, Any]:
    view = choice.tactics.view
    gap = choice.gap(choice.best, choice.played)
    # This compares worth and not points, because giving up points to win the match is no mistake.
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


def _costs(choices: list[dict[str, Any]], rules: Rules[Any], seat: int) -> tuple[float, float]:
    """What the choices of a seat's side cost, and the mean of what the other sides' did."""
    costs = {side: sum(choice["cost"] for choice in choices if choice["seat"] in side) for side in rules.sides}
    own = costs.pop(rules.side_of[seat])
    return _tenths(own), _tenths(fmean(costs.values()))


def _split(lead: float, own_cost: float, others_cost: float) -> dict[str, float]:
    play = _tenths(others_cost - own_cost)
    return {"margin": lead, "luck": _tenths(lead - play), "play": play}


def _tenths(points: float) -> float:
    return round(points, 1) + 0.0  # Adding zero turns -0.0 into 0.0.


def _makers(match: Match) -> Iterator[list[Maker]]:
    """For each round, who made each move.

    A stand-in keeps its seat from round to round, whereas the clock plays only one whole turn.
    """
    # Until a latecomer arrives, their seat is a bot's.
    stood_in = {event.seat for played in match.rounds for event in played.events if event.type == "arrival"}
    for played in match.rounds:
        makers: list[Maker] = []
        timed_out = None
        # The extra step at the end handles the events that come after the round's last move.
        for number, mover in enumerate((*played.movers, None)):
            for event in (each for each in played.events if each.move == number):
                if event.type == "timeout":
                    timed_out = event.seat
                elif event.type == "takeover":
                    stood_in.add(event.seat)
                    if timed_out == event.seat:
                        timed_out = None
                else:
                    stood_in.discard(event.seat)
            if mover is None:
                break
            if mover == timed_out:
                makers.append("clock")
            else:
                timed_out = None
                makers.append("stand_in" if mover in stood_in else "player")
        yield makers
