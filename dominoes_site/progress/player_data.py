"""A player's weeks, and the mistakes that come back to them."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F

from dominoes_site.progress import practice, tallies
from dominoes_site.progress.models import Mistake, WeekTally
from games.models import Player
from games.player_data.registry import PlayerData, as_json, register
from games.results.writing import lock_results

_WEEKS_AT_ONCE = 10


@register
class Progress(PlayerData):
    """It describes nothing, since all of it follows from the finished matches, which are described."""

    models = (WeekTally, Mistake)

    def merge(self, guest: Player, heir: Player) -> Iterable[str]:
        lock_results()
        if guest.mistakes.update(player=heir):
            practice.drop_oldest(heir.pk)
        return ()

    @transaction.atomic
    def merge_more(self, guest: Player, heir: Player) -> bool:
        lock_results()
        weeks = list(guest.week_tallies.order_by("-monday")[:_WEEKS_AT_ONCE])
        for week in weeks:
            if not heir.is_deleted:
                tallies.add(heir.pk, week)
            week.delete()
        return bool(weeks)

    def export(self, player: Player) -> dict[str, bytes]:
        week = ("board", "monday", "choices", "cost", "squares", "mistakes")
        mistake = ("round_number", "move", "streak", "due_at", "tried_at")
        held = as_json(
            weeks=player.week_tallies.order_by("monday", "board").values(*week),
            mistakes=player.mistakes.order_by("pk").values(*mistake, code=F("review__room__code")),
        )
        return {"progress.json": held}

    def delete(self, player: Player) -> None:
        player.week_tallies.all().delete()
        player.mistakes.all().delete()
