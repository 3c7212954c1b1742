"""A player's tries at daily deals, and what a ban or a bot's mark does to them."""

from collections.abc import Iterable, Iterator
from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext

from dominoes_site.daily import listeners
from dominoes_site.daily.models import Entry, Outcome, Streak
from games.models import Player
from games.models.players import MAY_BE_PLACED
from games.player_data.registry import PlayerData, as_json, first_few, register
from games.results.writing import lock_results
from games.rooms.state import RoomState
from games.storage.commit import perform
from games.words.catalog import title_of

# A try with fewer moves than this counts as untouched, since its only move may be the bot's opening.
_UNTOUCHED_UNDER = 2


@register
class DailyDeals(PlayerData):
    models = (Entry, Streak)

    def describe(self, player: Player) -> Iterator[str]:
        if count := player.daily_entries.exclude(outcome=Outcome.PLAYING).count():
            yield ngettext("%(count)s daily deal", "%(count)s daily deals", count) % {"count": count}

    def merge(self, guest: Player, heir: Player) -> Iterable[str]:
        """If both have tried a deal, the try that got further is kept, whatever the margins were."""
        lock_results()
        if not guest.daily_entries.exists():
            return ()
        tries = Entry.objects.select_related("deal", "room")
        heirs = {each.deal_id: each for each in tries.filter(player=heir, deal__entries__player=guest)}
        spare = [
            heirs[entry.deal_id] if _progress(entry) > _progress(heirs[entry.deal_id]) else entry
            for entry in tries.filter(player=guest, deal__in=heirs).order_by("-deal__day")
        ]
        _remove(Entry.objects.filter(pk__in=[entry.pk for entry in spare]))
        guest.daily_entries.update(player=heir)
        refile(heir)
        for player in (guest, heir):
            listeners.recount_streak(player.pk)
        for entry in spare:
            if entry.outcome == Outcome.PLAYING:
                transaction.on_commit(partial(perform, entry.room_id, _called_off), robust=True)
        return first_few((_dropped(entry, guest, heir) for entry in spare), len(spare))

    def export(self, player: Player) -> dict[str, bytes]:
        deal = {"day": F("deal__day"), "variant": F("deal__variant"), "code": F("room__code")}
        held = as_json(
            tries=player.daily_entries.order_by("pk").values("outcome", "margin", "finished_at", **deal),
            streak=Streak.objects.filter(player=player).values("last_day", "length", "best"),
        )
        return {"daily.json": held}

    def delete(self, player: Player) -> None:
        _remove(Entry.objects.filter(player=player))
        Streak.objects.filter(player=player).delete()


def _progress(entry: Entry) -> tuple[bool, bool, bool]:
    """A sort key for how far a try got: whether it is on the board, was played to the end, and was begun."""
    is_on_board = entry.outcome in (Outcome.RANKED, Outcome.BARRED)
    return is_on_board, entry.margin is not None, entry.room.seq >= _UNTOUCHED_UNDER


def _called_off(room: RoomState) -> RoomState:
    return room if room.match.phase == "finished" else room.close("cancelled")


def _dropped(entry: Entry, guest: Player, heir: Player) -> str:
    text = gettext("You both tried the daily %(game)s of %(day)s. Only the try as %(name)s is kept.")
    kept_by = heir if entry.player_id == guest.pk else guest
    day = date_format(entry.deal.day, "MONTH_DAY_FORMAT")
    return text % {"game": title_of(entry.deal.variant), "day": day, "name": kept_by.name}


@transaction.atomic
def refile(player: Player, **signal: object) -> None:
    """Take the entries of a banned player or a bot account off the boards, and put anyone else's back."""
    lock_results()
    may_be_placed = Entry.objects.filter(MAY_BE_PLACED, player=player).exists()
    old, new, gain = (Outcome.BARRED, Outcome.RANKED, +1) if may_be_placed else (Outcome.RANKED, Outcome.BARRED, -1)
    entries = Entry.objects.filter(player=player, outcome=old)
    listeners.count(entries, gain)
    entries.update(outcome=new)


def _remove(entries: QuerySet[Entry]) -> None:
    listeners.count(entries.filter(outcome=Outcome.RANKED), -1)
    entries.delete()
