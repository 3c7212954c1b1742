"""Which of a player's mistakes come back, and when."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from dominoes_site.progress.models import Mistake
from games.base import clock
from games.queries.prepared import Prepared
from games.storage.expiry import cleared_each_day

# The days that a mistake waits, by how many times in a row it has been solved. After the last it is learnt.
DAYS_TO_WAIT = (1, 3, 7)
MOST_A_MATCH = 3
MOST_A_DAY = 5
MOST_UNTRIED = 100
# A mistake is clear if its cost is this many times its error. Near the error, the "right" answer might be wrong.
_CLEAR = 1.5


def add(player_id: int, room_id: int, ended_at: int, choices: Iterable[dict[str, Any]]) -> None:
    """Keep the costliest of a match's clear mistakes."""
    clear = [choice for choice in choices if choice["mistake"] and choice["cost"] >= _CLEAR * choice["error"]]
    due_at = ended_at + DAYS_TO_WAIT[0] * clock.DAY
    Mistake.objects.bulk_create(
        Mistake(player_id=player_id, review_id=room_id, round_number=each["round"], move=each["move"], due_at=due_at)
        for each in sorted(clear, key=lambda choice: -choice["cost"])[:MOST_A_MATCH]
    )
    drop_oldest(player_id)


def drop_oldest(player_id: int) -> None:
    untried = Mistake.objects.filter(player=player_id, tried_at=0)
    if oldest := list(untried.order_by("-due_at", "pk").values_list("pk", flat=True)[MOST_UNTRIED:]):
        untried.filter(pk__in=oldest).delete()


def due_ids(player_id: int) -> list[int]:
    """Those to try now, in order. The ones that were tried in the last day use up its places."""
    now = clock.now()
    return [pk for pk, tried_at in _days_share(player_id, now, now - clock.DAY) if tried_at <= now - clock.DAY]


@Prepared
def _days_share(player_id: int, now: int, a_day_ago: int) -> QuerySet[Mistake, Any]:
    """Mistakes that have been begun come first, so that they keep their intervals. Then come the newest."""
    mistakes = Mistake.objects.filter(Q(due_at__lte=now) | Q(tried_at__gt=a_day_ago), player=player_id)
    return mistakes.order_by("-tried_at", "-due_at", "pk").values_list("pk", "tried_at")[:MOST_A_DAY]


def note_try(mistake: Mistake, is_right: bool) -> bool:
    """Whether it counted, which only the first try at a due mistake does. If so, `mistake` is brought up to date."""
    now = clock.now()
    streak = mistake.streak + 1 if is_right else 0
    due_at = now + DAYS_TO_WAIT[streak] * clock.DAY if streak < len(DAYS_TO_WAIT) else None
    if not Mistake.objects.filter(pk=mistake.pk, due_at__lte=now).update(streak=streak, due_at=due_at, tried_at=now):
        return False
    mistake.streak, mistake.due_at, mistake.tried_at = streak, due_at, now
    return True


@cleared_each_day
def _learnt() -> QuerySet[Mistake]:
    return Mistake.objects.filter(due_at=None, tried_at__lt=clock.now() - clock.DAY)
