"""The tallies behind a profile: each player's matches by board, their streak, and how they fare against each rival."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import CareerTally, MatchScore, Rivalry
from games.results.writing import ADD, Upsert
from games.rooms.setup import VOUCHED

_AFTER_EVERY_PLACE = 1000
_TOTALS = ("wins", "played", "wins_over_bots", "played_with_bots")
_LONGER_STREAK = "kept.streak + excluded.streak"

_add_to_careers = Upsert(
    CareerTally,
    ("player_id", "board"),
    **dict.fromkeys(_TOTALS, ADD),
    streak=f"CASE WHEN excluded.played > excluded.wins THEN 0 ELSE {_LONGER_STREAK} END",
    best_streak=f"CASE WHEN {_LONGER_STREAK} > kept.best_streak THEN {_LONGER_STREAK} ELSE kept.best_streak END",
)
_add_to_rivalries = Upsert(Rivalry, ("player_id", "rival_id"), ahead=ADD, level=ADD, behind=ADD)


class Table(NamedTuple):
    """One match's scores, and for each seat the seats on its side."""

    scores: Sequence[MatchScore]
    side_of: Sequence[Sequence[int]]


def add(table: Table) -> None:
    """Tally the match that has just ended."""
    player_ids = {score.player_id for score in table.scores if score.player_id}
    rows = []
    for (player_id, board), totals in _totals([table], player_ids).items():
        streak = totals["wins"] if board == CareerTally.EVERY_BOARD else 0
        rows.append((player_id, board, *(totals[name] for name in _TOTALS), streak, streak))
    _add_to_careers(rows)
    _add_rivalries([table], player_ids)


def add_past(player_id: int, scores: QuerySet[MatchScore]) -> None:
    """Tally earlier matches that have become this player's. Their streak must then be recounted."""
    tables = list(tables_of(scores))
    totals = _totals(tables, {player_id})
    _add_to_careers([(*key, *(each[name] for name in _TOTALS), 0, 0) for key, each in totals.items()])
    _add_rivalries(tables, {player_id})


def recount(player_id: int) -> None:
    CareerTally.objects.filter(player=player_id).delete()
    Rivalry.objects.filter(Q(player=player_id) | Q(rival=player_id)).delete()
    add_past(player_id, MatchScore.objects.filter(player=player_id))
    recount_streaks(player_id)


def tables_of(scores: QuerySet[MatchScore]) -> Iterator[Table]:
    at_those_tables = _tallied().filter(room__in=scores.values("room")).select_related("room")
    for room, of_room in groupby(at_those_tables.order_by("room", "seat"), lambda score: score.room):
        yield Table(list(of_room), room.rules.side_of)


def _tallied() -> QuerySet[MatchScore]:
    """Leaves out matches in which the table gave a seat to someone else, since nobody knows whose result it is."""
    return MatchScore.objects.exclude(room__uncounted=VOUCHED)


def _totals(tables: Iterable[Table], player_ids: Collection[int]) -> dict[tuple[int, str], Counter[str]]:
    totals: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for table in tables:
        of_people = {score.seat for score in table.scores if not (score.bot or score.was_bot_account)}
        for score in table.scores:
            if score.player_id and score.player_id in player_ids:
                wins, played = _TOTALS[:2] if of_people - {score.seat} else _TOTALS[2:]
                for board in (score.board, CareerTally.EVERY_BOARD):
                    totals[score.player_id, board].update({wins: int(score.won), played: 1})
    return totals


def _add_rivalries(tables: Iterable[Table], player_ids: Collection[int]) -> None:
    leads: dict[tuple[int, int], list[int]] = defaultdict(list)
    for table in tables:
        people = sorted((score.player_id, score) for score in table.scores if score.player_id)
        for (player_id, own), (rival_id, theirs) in combinations(people, 2):
            if theirs.seat not in table.side_of[own.seat] and (player_id in player_ids or rival_id in player_ids):
                leads[player_id, rival_id].append(_finish(theirs) - _finish(own))
    _add_to_rivalries(
        [
            (*pair, sum(lead > 0 for lead in each), each.count(0), sum(lead < 0 for lead in each))
            for pair, each in leads.items()
        ]
    )


def _finish(score: MatchScore) -> int:
    """Someone for whom a bot took over comes after all who played on, however well it did."""
    return _AFTER_EVERY_PLACE if score.was_replaced else score.place


def recount_streaks(player_id: int) -> None:
    people = MatchScore.objects.filter(room=OuterRef("room"), bot="", was_bot_account=False)
    other_people = people.exclude(seat=OuterRef("seat"))
    against_people = _tallied().filter(Exists(other_people), player=player_id).order_by("finished_at", "id")
    streak = best_streak = 0
    for won in against_people.values_list("won", flat=True):
        streak = streak + 1 if won else 0
        best_streak = max(best_streak, streak)
    overall = CareerTally.objects.filter(player=player_id, board=CareerTally.EVERY_BOARD)
    overall.update(streak=streak, best_streak=best_streak)
