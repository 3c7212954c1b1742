"""What the slots show of the viewer's own progress."""

from typing import Any, NamedTuple

from django import template
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db.models import Max
from django.http import HttpRequest
from django.utils.formats import number_format

from dominoes_site.common.views import Tab
from dominoes_site.progress import practice, trend, words
from games.models import Player
from games.words import catalog

register = template.Library()

# So many columns fit the smallest phone.
WEEKS_SHOWN = 8


class Column(NamedTuple):
    """`height` is in hundredths of the tallest."""

    week: trend.Spell
    height: int


@register.simple_tag
def due_mistakes(viewer: Player | AnonymousUser) -> int:
    return len(practice.due_ids(viewer.pk)) if viewer.pk else 0


@register.filter
def points_lost(mean: float) -> str:
    """A round of Six Love is one point, so small figures need hundredths. Large ones must fit a column."""
    places = 2 if mean < 1 else 1 if mean < 10 else 0
    return number_format(f"{mean:.{places}f}")


@register.inclusion_tag("progress/weeks.html")
def weeks_of(player: Player, request: HttpRequest) -> dict[str, Any]:
    """The latest weeks in the game that is asked for, or else in one that was played in the latest week."""
    latest = dict(player.week_tallies.values_list("board").annotate(Max("monday")))
    if not (boards := [board for board in catalog.board_order() if board in latest]):
        return {"is_automatic": settings.IDLE_REVIEWS}
    if (board := request.GET.get("progress", "")) not in boards:
        board = max(boards, key=latest.__getitem__)
    weeks = list(player.week_tallies.filter(board=board).order_by("-monday")[:WEEKS_SHOWN])[::-1]
    spells = [trend.Spell.of([week]) for week in weeks]
    tallest = max(spell.mean for spell in spells) or 1
    habit = trend.habit_in(weeks)
    return {
        "tabs": [Tab(f"?progress={each}#progress", catalog.title_of(each), each == board) for each in boards],
        "game": catalog.title_of(board),
        "columns": [Column(spell, round(100 * spell.mean / tallest)) for spell in spells],
        "has_thin_week": not all(spell.is_enough for spell in spells),
        "enough": trend.ENOUGH_CHOICES,
        "needed": 2 * trend.ENOUGH_CHOICES,
        "overall": trend.Spell.of(weeks),
        "change": trend.change_in(weeks),
        "habit": habit,
        "habit_words": habit and words.HABITS[habit.code],
    }
