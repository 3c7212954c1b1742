from typing import Any

from django import template

from dominoes_site.lessons import words
from dominoes_site.lessons.catalog import SEQUELS
from games.words import catalog

register = template.Library()


@register.filter
def lesson_of(game: str) -> dict[str, Any] | None:
    """For a game's rules page: its family's lesson, which may be played in another game."""
    lesson = words.lesson_for(game)
    return {"game": lesson.game, "title": catalog.title_of(lesson.game)} if lesson else None


@register.filter
def sequel_of(board: str) -> dict[str, Any] | None:
    lesson = SEQUELS.get(board)
    return {"key": lesson.key, "title": words.title_of(lesson)} if lesson else None
