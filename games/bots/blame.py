"""Keeping a review from blaming a player for moves that the clock or a stand-in made.

It is applied as a review is read, and so holds for every stored one.
"""

from collections.abc import Iterator
from typing import Any, Literal

from games.bots.review import tally
from games.engine.match import Match

Maker = Literal["player", "clock", "stand_in"]


def with_makers(summary: dict[str, Any], match: Match) -> dict[str, Any]:
    """The summary with each choice saying who made it, and each seat answering only for its player's own."""
    made_by = list(_makers(match))
    choices = [{**choice, "by": made_by[choice["round"] - 1][choice["move"]]} for choice in summary["choices"]]
    costliest, seats = [], []
    for seat, totals in enumerate(summary["seats"]):
        at_seat = [index for index, choice in enumerate(choices) if choice["seat"] == seat]
        own = [index for index in at_seat if choices[index]["by"] == "player"]
        counted = tally(choices, own)
        costliest.append(counted.costliest)
        seats.append({**totals, **counted.totals, "made_for": len(at_seat) - len(own)})
    return {**summary, "choices": choices, "costliest": costliest, "seats": seats}


def _makers(match: Match) -> Iterator[list[Maker]]:
    """For each round, who made each move. A stand-in stays from round to round; the clock plays one whole turn."""
    # Until a latecomer arrives, their seat is a bot's.
    stood_in = {event.seat for played in match.rounds for event in played.events if event.type == "arrival"}
    for played in match.rounds:
        makers: list[Maker] = []
        timed_out = None
        # Events also happen after the last move.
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
