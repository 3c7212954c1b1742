"""The moment that decided a finished match, found from its scores and moves alone."""

from itertools import pairwise
from typing import Literal, NamedTuple

from games.engine.match import Match
from games.engine.rules import Scores
from games.engine.tiles import DONE, DRAW, PASS

Kind = Literal["comeback", "pulled_away", "fewest_tiles", "shared", "given_up", "called_off"]


class ScoreChange(NamedTuple):
    """The totals after `move` moves of a round."""

    round: int
    move: int
    scores: Scores


class TurningPoint(NamedTuple):
    """`seats` are those that it concerns. `points` is the deficit that a comeback made up, or else the size of the
    gain.
    """

    kind: Kind
    round: int
    move: int
    seats: tuple[int, ...] = ()
    points: int = 0


def score_changes(match: Match) -> list[ScoreChange]:
    """The totals after each move that scored, and at the end of each round."""
    changes = []
    for number, played in enumerate(match.rounds, 1):
        scores = played.opening_scores
        for move, (seat, points) in enumerate(zip(played.movers[:-1], played.points[:-1], strict=True), 1):
            if points:
                side = match.rules.side_of[seat]
                scores = tuple(score + points * (each in side) for each, score in enumerate(scores))
                changes.append(ScoreChange(number, move, scores))
        changes.append(ScoreChange(number, len(played.moves), played.position.scores))
    return changes


def turning_point(match: Match) -> TurningPoint | None:
    """Returns None if no moment stands out, because no move was made or the totals were always level."""
    if not match.seq:
        return None
    timeline = [ScoreChange(1, 0, match.rules.no_points), *score_changes(match)]
    if not match.winners:
        return _biggest_swing(timeline)
    if match.end and match.end.seat is not None and _leaders(match, match.scores) != match.winners:
        return TurningPoint("given_up", timeline[-1].round, timeline[-1].move, (match.end.seat,))
    settled = [after for before, after in pairwise(timeline) if _leaders(match, before.scores) != match.winners]
    if len(match.winners) > len(match.rules.side_of[match.winners[0]]):
        return TurningPoint("shared", settled[-1].round, settled[-1].move, match.winners) if settled else None

    leads = [_lead(match, match.winners, change.scores) for change in timeline]
    if min(leads) < 0:
        return TurningPoint("comeback", settled[-1].round, settled[-1].move, match.winners, -min(leads))
    if len(timeline) == 2 and (race := _race_to_go_out(match)):
        return race
    steps = [after - before for before, after in pairwise(leads)]
    best = timeline[1 + steps.index(max(steps))]
    return TurningPoint("pulled_away", best.round, best.move, match.winners, max(steps))


def _leaders(match: Match, scores: Scores) -> tuple[int, ...]:
    return match.rules.best_seats(scores, range(match.rules.seats))


def _lead(match: Match, side: tuple[int, ...], scores: Scores) -> int:
    """A side's lead over the best of the other sides. It is negative when the side is behind."""
    nearest = match.rules.best_seats(scores, [seat for seat in range(match.rules.seats) if seat not in side])[0]
    ahead = scores[side[0]] - scores[nearest]
    return -ahead if match.rules.low_score_wins else ahead


def _biggest_swing(timeline: list[ScoreChange]) -> TurningPoint | None:
    """The change that most altered the gap between any two seats."""
    gains = [list(map(int.__sub__, after.scores, before.scores)) for before, after in pairwise(timeline)]
    swings = [max(gain) - min(gain) for gain in gains]
    best = timeline[1 + swings.index(max(swings))]
    return TurningPoint("called_off", best.round, best.move, points=max(swings)) if max(swings) else None


def _race_to_go_out(match: Match) -> TurningPoint | None:
    """For a match of one round that scored only at its end: the move from which the winner held the fewest tiles."""
    played = match.rounds[0]
    outcome = played.position.outcome
    seat = outcome.winner if outcome and outcome.reason == "out" else None
    if seat is None or seat not in (match.winners or ()):
        return None
    opponents = [other for other in range(match.rules.seats) if other not in match.rules.side_of[seat]]
    held = [len(hand) for hand in played.position.hands]
    for move in range(len(played.moves), 0, -1):
        held[played.movers[move - 1]] += {DRAW: -1, PASS: 0, DONE: 0}.get(played.moves[move - 1], 1)
        if any(held[other] <= held[seat] for other in opponents):
            return TurningPoint("fewest_tiles", 1, move, (seat,))
    return None
