"""A player's attempts when they log in from being a guest, are deleted, or download what is theirs."""

from datetime import UTC, datetime

from django.db import transaction

from dominoes_site.puzzles.models import Attempt
from games import clock
from games.models import Player


def hand_over(guest: Player, heir: Player, **_signal: object) -> None:
    """Where both have tried a puzzle, the earlier attempt stands."""
    with transaction.atomic():
        both = Attempt.objects.filter(player__in=(guest, heir))
        earliest = {attempt.puzzle: attempt.pk for attempt in both.order_by("-at", "-pk")}
        both.exclude(pk__in=earliest.values()).delete()
        both.update(player=heir)


def forget(player: Player, **_signal: object) -> None:
    player.puzzle_attempts.all().delete()


def as_csv(player: Player) -> str:
    lines = [
        f"{attempt.puzzle},{'solved' if attempt.is_right else 'missed'},{_moment(attempt.at)}\n"
        for attempt in player.puzzle_attempts.order_by("at", "pk")
    ]
    return "".join(["puzzle,result,at\n", *lines]) if lines else ""


def _moment(at: int) -> str:
    return datetime.fromtimestamp(at // clock.SECOND, UTC).isoformat()
