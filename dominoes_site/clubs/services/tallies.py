"""Writing a club's results, and the running sums that follow from them. All of it is done under the club's lock."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from itertools import groupby, permutations, product
from typing import Any, cast

from django.db.models import Q

from dominoes_site.clubs import access, live
from dominoes_site.clubs.models import Club, ClubRoom, PairTally, PlayerTally, Result
from games.engine.rules import Rules
from games.models import MatchScore
from games.results.writing import ADD, Upsert
from games.rooms.setup import VOUCHED

PAUSE = timedelta(hours=6)
# A night ends after a pause in play. A club that plays round the clock never pauses for six hours, so after a day a
# shorter pause is enough.
LONG_NIGHT = timedelta(hours=24)
PAUSE_IN_A_LONG_NIGHT = timedelta(hours=1)


def is_night_still_on(club: Club, moment: datetime) -> bool:
    """Whether a result at that moment would belong to the club's latest night."""
    if club.played_at is None or club.night_began_at is None:
        return False
    is_long = moment - club.night_began_at >= LONG_NIGHT
    return moment - club.played_at < (PAUSE_IN_A_LONG_NIGHT if is_long else PAUSE)


EVER, TONIGHT, ALL_GAMES = "ever", "tonight", "all"
_MOVED_AT_ONCE = 100

_KEY = ("club_id", "period", "board", "player_id")
_add_to_players = Upsert(PlayerTally, _KEY, played=ADD, wins=ADD, points=ADD)
_add_to_pairs = Upsert(PairTally, (*_KEY, "are_partners", "other_id"), played=ADD, wins=ADD, losses=ADD)


def close(room_id: int, rules: Rules[Any], *, was_dealt: bool) -> None:
    """Record that a club's room has ended. It counts if it reached a result with people on at least two sides."""
    table = ClubRoom.objects.filter(room=room_id, is_open=True).select_related("club").first()
    if table is None:
        return
    table.is_open = False
    of_people = MatchScore.objects.filter(room=room_id, player__isnull=False).exclude(room__uncounted=VOUCHED)
    scores = list(of_people) if was_dealt else []
    results = [_result(table, score, rules) for score in scores]
    if len({result.side for result in results}) > 1:
        table.counted_at = scores[0].finished_at
        table.season, table.night = access.current_season(table.club_id), _night_of(table.club, table.counted_at)
        Result.objects.bulk_create(results)
        _add(table.club, [results])
    table.save()


def move_some_results(club: Club, guest_id: int, heir_id: int) -> bool:
    """Move a batch of the guest's results to the heir, and return whether there were any.

    Results of matches in which both played stay with the guest.
    """
    guests = Result.objects.filter(table__club=club, player=guest_id)
    movable = guests.exclude(table__results__player=heir_id)
    tables = list(movable.values_list("table", flat=True)[: _MOVED_AT_ONCE + 1])
    if not tables:
        return False
    some = tables[:_MOVED_AT_ONCE]
    guests.filter(table__in=some).update(player=heir_id)
    club.refresh_from_db(fields=["night"])
    _add(club, _matches_at(some), only=[heir_id])
    if len(some) == len(tables):
        recount(club, [guest_id])
    return True


def correct(room_id: int, rules: Rules[Any], places: Sequence[int | None] | None) -> None:
    """Set a counted match's places, by side, with None for an absent side. `places=None` undoes a correction."""
    results = list(Result.objects.filter(table=room_id).select_related("table__club"))
    if not results:
        return
    scores = list(MatchScore.objects.filter(room=room_id).order_by("seat"))
    for result in results:
        if places is None:
            # The club may have given a guest's result to another player since.
            score = next((each for each in scores if each.player_id == result.player_id), scores[result.side])
            as_played = _result(result.table, score, rules)
            result.place, result.won = as_played.place, as_played.won
        else:
            place = places[rules.sides.index(rules.side_of[result.side])]
            result.place, result.won = place or rules.seats + 1, place == 1
    Result.objects.bulk_update(results, ["place", "won"])
    recount(results[0].table.club, [result.player_id for result in results])
    live.announce_change(results[0].table.club_id)


def recount(club: Club, players: Collection[int]) -> None:
    """Recompute every tally that involves these players."""
    club.refresh_from_db(fields=["night"])
    PlayerTally.objects.filter(club=club, player__in=players).delete()
    PairTally.objects.filter(Q(player__in=players) | Q(other__in=players), club=club).delete()
    theirs = Result.objects.filter(table__club=club, player__in=players)
    _add(club, _matches_at(theirs.values("table")), only=players)


def _matches_at(tables: Iterable[Any]) -> Iterable[Sequence[Result]]:
    rows = Result.objects.filter(table__in=tables).select_related("table__season").order_by("table")
    return (list(match) for _table, match in groupby(rows, lambda row: row.table_id))


def _result(table: ClubRoom, score: MatchScore, rules: Rules[Any]) -> Result:
    return Result(
        table=table,
        player_id=cast(int, score.player_id),
        board=score.board,
        side=rules.side_of[score.seat][0],
        # A player who was replaced comes last, whatever the stand-in bot achieved.
        place=rules.seats + 1 if score.was_replaced else score.place,
        points=score.total,
        won=score.won,
    )


def _night_of(club: Club, moment: datetime) -> int:
    if not is_night_still_on(club, moment):
        club.night, club.night_began_at = club.night + 1, moment
        for tally in (PlayerTally, PairTally):
            tally.objects.filter(club=club, period=TONIGHT).delete()
    club.played_at = max(moment, club.played_at or moment)
    club.save(update_fields=["night", "night_began_at", "played_at"])
    return club.night


def _add(club: Club, matches: Iterable[Sequence[Result]], only: Collection[int] = ()) -> None:
    """Add these matches to the tallies. With `only`, add just to the tallies that involve those players."""
    players: dict[tuple[object, ...], list[tuple[int, ...]]] = defaultdict(list)
    pairs: dict[tuple[object, ...], list[tuple[int, ...]]] = defaultdict(list)
    for results in matches:
        table = results[0].table
        periods = [EVER, str(table.season.number), *([TONIGHT] if table.night == club.night else [])]
        for key in product([club.pk], periods, [results[0].board, ALL_GAMES]):
            for one in results:
                if not only or one.player_id in only:
                    players[*key, one.player_id].append((1, one.won, one.points))
            for one, other in permutations(results, 2):
                if not only or one.player_id in only or other.player_id in only:
                    pairs[*key, one.player_id, one.side == other.side, other.player_id].append(_meeting(one, other))
    for add, sums in ((_add_to_players, players), (_add_to_pairs, pairs)):
        add([(*key, *map(sum, zip(*rows, strict=True))) for key, rows in sums.items()])


def _meeting(one: Result, other: Result) -> tuple[int, bool, bool]:
    """What a match adds to a pair's played, wins and losses.

    Who won is compared before the places, since sides with equal totals do not always share the win.
    """
    if one.side == other.side:
        won = one.won and other.won
        return 1, won, not won
    mine, theirs = (not one.won, one.place), (not other.won, other.place)
    return 1, mine < theirs, mine > theirs
