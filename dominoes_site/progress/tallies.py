"""Adding to a player's weeks. Hold `lock_results` first."""

from collections import Counter
from datetime import date, timedelta
from typing import Any

from dominoes_site.progress.models import WeekTally


def tally_of(board: str, day: date, choices: list[dict[str, Any]]) -> WeekTally:
    """One match's share of a week, which is nobody's until it is added."""
    return WeekTally(
        board=board,
        monday=day - timedelta(days=day.weekday()),
        choices=len(choices),
        cost=sum(choice["cost"] for choice in choices),
        squares=sum(choice["cost"] ** 2 for choice in choices),
        mistakes=Counter(
            choice["reason"]["code"] if choice["reason"] else "" for choice in choices if choice["mistake"]
        ),
    )


def add(player_id: int, more: WeekTally) -> None:
    week, _is_new = WeekTally.objects.get_or_create(player_id=player_id, board=more.board, monday=more.monday)
    week.choices += more.choices
    week.cost += more.cost
    week.squares += more.squares
    week.mistakes = Counter(week.mistakes) + Counter(more.mistakes)
    week.save()
