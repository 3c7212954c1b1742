"""Entries follow what becomes of a player: a guest's logging in, a ban, a deletion."""

from django.db import transaction
from django.db.models import QuerySet

from dominoes_site.daily import results
from dominoes_site.daily.models import Entry, Outcome, Streak
from games.models import Player
from games.results.writing import lock_results


@transaction.atomic
def hand_over(guest: Player, heir: Player, **signal: object) -> None:
    """Where both have tried a deal the heir's try stands, or logging in could swap a bad one for a better."""
    lock_results()
    moved = Entry.objects.filter(player=guest, room__seats__player=heir)
    if not moved.exists():
        return
    _remove(moved.filter(deal__in=Entry.objects.filter(player=heir).values("deal")))
    moved.update(player=heir)
    for player in (guest, heir):
        results.recount_streak(player.pk)


@transaction.atomic
def take_off_boards(player: Player, **signal: object) -> None:
    _change(player, Outcome.RANKED, Outcome.BARRED, -1)


def put_back_on_boards(player: Player, **signal: object) -> None:
    _change(player, Outcome.BARRED, Outcome.RANKED, +1)


def forget(player: Player, **signal: object) -> None:
    _remove(Entry.objects.filter(player=player))
    Streak.objects.filter(player=player).delete()


def _change(player: Player, old: Outcome, new: Outcome, gain: int) -> None:
    lock_results()
    entries = Entry.objects.filter(player=player, outcome=old)
    results.count(entries, gain)
    entries.update(outcome=new)


def _remove(entries: QuerySet[Entry]) -> None:
    results.count(entries.filter(outcome=Outcome.RANKED), -1)
    entries.delete()
