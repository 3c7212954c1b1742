"""A player's attempts at puzzles."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from django.utils.translation import ngettext

from dominoes_site.puzzles.models import Attempt
from games.base import clock
from games.models import Player
from games.player_data.registry import PlayerData, register


@register
class Puzzles(PlayerData):
    models = (Attempt,)
    goes_with_records = True

    def describe(self, player: Player) -> Iterator[str]:
        if count := player.puzzle_attempts.count():
            yield ngettext("%(count)s puzzle tried", "%(count)s puzzles tried", count) % {"count": count}

    def merge(self, guest: Player, heir: Player) -> Iterable[str]:
        """If both have tried a puzzle, a solved attempt is kept in preference, and otherwise the earlier one."""
        both = Attempt.objects.filter(player__in=(guest, heir))
        best = {attempt.puzzle: attempt.pk for attempt in both.order_by("is_right", "-at", "-pk")}
        count = both.exclude(pk__in=best.values()).delete()[0]
        both.update(player=heir)
        text = ngettext(
            "%(count)s puzzle was tried by both of you. It counts once, as solved if either solved it.",
            "%(count)s puzzles were tried by both of you. Each counts once, as solved if either solved it.",
            count,
        )
        return [text % {"count": count}] if count else ()

    def export(self, player: Player) -> dict[str, bytes]:
        lines = [
            f"{attempt.puzzle},{'solved' if attempt.is_right else 'missed'},{_moment(attempt.at)}\n"
            for attempt in player.puzzle_attempts.order_by("at", "pk")
        ]
        return {"puzzles.csv": "".join(["puzzle,result,at\n", *lines]).encode()} if lines else {}

    def delete(self, player: Player) -> None:
        player.puzzle_attempts.all().delete()


def _moment(at: int) -> str:
    return datetime.fromtimestamp(at // clock.SECOND, UTC).isoformat()
