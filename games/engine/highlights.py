"""The highlights of a finished match: its best play, and the figures for a chart of how it went."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from games.engine.match import Match, Round
from games.engine.rules import Rules, Scores
from games.engine.tiles import Tile, tile_of
from games.engine.turning_point import score_changes


class Play(NamedTuple):
    """A tile and the points that it earned its side or, where the lowest total wins, that it cost the other sides."""

    round: int
    move: int
    seat: int
    tile: Tile
    points: int
    kind: Literal["scored", "out", "blocked", "left"]


class Step(NamedTuple):
    """Each seat's total or pips after `move` moves of a round."""

    round: int
    move: int
    values: Scores


class Course(NamedTuple):
    of: Literal["totals", "pips"]
    steps: list[Step]


def best_play(match: Match) -> Play | None:
    """The tile that earned the most points. In a tie, a winner's tile is preferred, and then the latest."""
    if match.rules.scoreboard == "marks":
        return None  # A round is worth the same however it is won.
    plays = (play for number, played in enumerate(match.rounds, 1) for play in _plays(match.rules, number, played))
    return max(
        (play for play in plays if play.points > 0),
        key=lambda play: (play.points, play.seat in (match.winners or ()), play.round, play.move),
        default=None,
    )


def _plays(rules: Rules[Any], number: int, played: Round) -> Iterator[Play]:
    laid = [(index, tile) for index, move in enumerate(played.moves) if (tile := tile_of(move))]
    outcome = played.position.outcome
    # Others may still lay their opening chains after the winner's last tile.
    by_winner = [
        index for index, _ in laid if outcome and outcome.reason == "out" and played.movers[index] == outcome.winner
    ]
    for index, tile in laid:
        seat = played.movers[index]
        play = Play(number, index + 1, seat, tile, 0 if rules.low_score_wins else played.points[index], "scored")
        if outcome and index == (by_winner[-1] if by_winner else laid[-1][0]):
            went_out = outcome.reason == "out" and outcome.winner == seat
            if rules.low_score_wins:
                left = sum(outcome.bonus[side[0]] for side in rules.sides if seat not in side)
                play = play._replace(points=left if went_out else 0, kind="left")
            elif outcome.bonus[seat] and (went_out or outcome.reason == "blocked"):
                play = play._replace(points=play.points + outcome.bonus[seat], kind="out" if went_out else "blocked")
        yield play


def course(match: Match) -> Course | None:
    """How the totals changed. For a single round in which they changed at most once, how the pips in hand did."""
    totals = [Step(1, 0, match.rounds[0].opening_scores), *(Step(*change) for change in score_changes(match))]
    if len(match.rounds) > 1 or len({step.values for step in totals}) > 2:
        return Course("totals", totals)
    return Course("pips", list(_pips(match))) if match.seq > 1 else None


def _pips(match: Match) -> Iterator[Step]:
    rules, (played,) = match.rules, match.rounds
    positions = [Match(rules).deal(played.deal).rounds[0].position]
    for move in played.moves:
        positions.append(rules.play(positions[-1], move))
    for count, position in enumerate(positions):
        yield Step(1, count, tuple(rules.side_pips(position.hands, side) for side in rules.side_of))
