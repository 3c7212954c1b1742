"""Each player's record against the computer, by board and level, and the highest level that they beat unaided."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from games.bots.levels import LEVELS
from games.models import MatchScore, SoloStanding, SoloTally
from games.results.writing import ADD, REPLACE, Upsert

_TOTALS = ("played", "wins", "unaided_wins", "unrecorded_wins")

_add_to_tallies = Upsert(SoloTally, ("player_id", "board", "level"), **dict.fromkeys(_TOTALS, ADD))
_set_standings = Upsert(SoloStanding, ("board", "player_id"), strength=REPLACE, wins=REPLACE)


class _Result(NamedTuple):
    board: str
    level: str
    won: bool
    was_hinted: bool | None


def add(score: MatchScore, was_hinted: bool | None) -> None:
    """Tally a score that has a `level_faced` and is about to be stored, and note on it if it is a new best."""
    if not score.player_id:
        return
    _tally(score.player_id, [_Result(score.board, score.level_faced, score.won, was_hinted)])
    if score.won and was_hinted is False:
        best = _rank(score.player_id)[score.board]
        score.was_new_best = (best.level, best.unaided_wins) == (score.level_faced, 1)


def add_past(player_id: int, scores: QuerySet[MatchScore]) -> None:
    """Tally earlier matches that have become this player's."""
    faced = scores.exclude(level_faced="").values_list("board", "level_faced", "won", "room__was_hinted")
    if faced:
        _tally(player_id, map(_Result._make, faced))
        _rank(player_id)


def recount(player_id: int) -> None:
    SoloTally.objects.filter(player=player_id).delete()
    SoloStanding.objects.filter(player=player_id).delete()
    add_past(player_id, MatchScore.objects.filter(player=player_id))


def _tally(player_id: int, results: Iterable[_Result]) -> None:
    totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for board, level, won, was_hinted in results:
        is_unaided, is_unrecorded = won and was_hinted is False, won and was_hinted is None
        totals[board, level].update(
            played=1, wins=int(won), unaided_wins=int(is_unaided), unrecorded_wins=int(is_unrecorded)
        )
    _add_to_tallies([(player_id, *key, *(each[name] for name in _TOTALS)) for key, each in totals.items()])


def _rank(player_id: int) -> dict[str, SoloTally]:
    """Renew the player's standings, and give the tally behind each."""
    beaten = SoloTally.objects.filter(player=player_id, unaided_wins__gt=0)
    best = {tally.board: tally for tally in sorted(beaten, key=lambda tally: LEVELS.index(tally.level))}
    _set_standings([(board, player_id, LEVELS.index(each.level), each.unaided_wins) for board, each in best.items()])
    return best
