"""What the end of a daily match does to the board and the streak. It runs in the room's own transaction."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from dominoes_site.daily import models
from dominoes_site.daily.kinds import DailyRoom
from dominoes_site.daily.models import Entry, MarginCount, Outcome, Streak
from games.base import clock
from games.results.writing import ADD, Upsert, lock_results
from games.rooms.events import RoomEvent
from games.rooms.state import RoomState

_add_to_counts = Upsert(MarginCount, ("deal_id", "margin"), players=ADD)


def on_match_ended(room: RoomState, event: RoomEvent) -> None:
    if room.setup.kind != DailyRoom.name:
        return
    lock_results()
    entry = Entry.objects.select_related("deal", "player").filter(room=room.id).first()
    if entry is None:
        return
    entry.outcome, entry.finished_at = _outcome(room, entry), clock.now()
    if room.match.end is None:
        entry.margin = entry.deal.margin_of(room.match.scores)
    entry.save(update_fields=["outcome", "margin", "finished_at"])
    if entry.outcome == Outcome.RANKED:
        count([entry], +1)
    if entry.outcome in (Outcome.RANKED, Outcome.BARRED):
        streak = Streak.objects.filter(player=entry.player_id).first()
        _extended(streak, entry.player_id, entry.deal.day).save()


def count(entries: Iterable[Entry], gain: int) -> None:
    """Update the counts of margins for entries that join (+1) or leave (-1) a board. Hold `lock_results` first."""
    alike = Counter((entry.deal_id, entry.margin) for entry in entries)
    _add_to_counts([(*key, gain * players) for key, players in alike.items()])


def recount_streak(player_id: int) -> None:
    in_time = Entry.objects.filter(player=player_id, outcome__in=[Outcome.RANKED, Outcome.BARRED])
    streak = None
    for day in in_time.order_by("deal__day").values_list("deal__day", flat=True):
        streak = _extended(streak, player_id, day)
    Streak.objects.filter(player=player_id).delete()
    if streak:
        streak.save()


def _outcome(room: RoomState, entry: Entry) -> Outcome:
    """Only a match that is played to its end within its day is ranked.

    Stopping early must not lock in a lead, and after midnight anyone can know the tiles.
    """
    if end := room.match.end:
        return Outcome.RESIGNED if end.reason == "resigned" else Outcome.UNFINISHED
    if not room.is_sealed:
        return Outcome.LATE
    return Outcome.RANKED if entry.player.is_active and not entry.player.is_bot else Outcome.BARRED


def _extended(streak: Streak | None, player_id: int, day: date) -> Streak:
    if streak and day <= streak.last_day:
        return streak
    length = streak.length + 1 if streak and day - streak.last_day == models.ONE_DAY else 1
    return Streak(player_id=player_id, last_day=day, length=length, best=max(length, streak.best if streak else 0))
