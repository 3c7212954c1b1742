"""The puzzles' pages. Looking at one changes nothing; the first answer makes a newcomer a guest."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from dominoes_site.accounts.guests import named_player
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.puzzles import tasks
from dominoes_site.puzzles.progress import STEPS_A_LEVEL, next_for_practice, of_theme, progress_of, record
from dominoes_site.puzzles.verdicts import train_so_far, verdict_on
from games import catalog
from games.bots.knowledge import Knowledge
from games.links import absolute_url
from games.pages.answers import in_json, parsed_moves, posted_moves
from games.puzzles.collection import shipped
from games.puzzles.proof import LEVELS
from games.puzzles.puzzle import SETUPS, Puzzle, view_on_turn
from games.puzzles.scene import scene_for
from games.refusals import Refusal

_MISSED_SHOWN = 12


def _puzzle(name: str) -> Puzzle:
    if puzzle := shipped().get(name.lower()):
        return puzzle
    raise Refusal("not_found", _("There is no puzzle with that link."))


def _course(request: HttpRequest) -> dict[str, str]:
    """What is carried from one puzzle to the next: a theme, and whether this is only practice."""
    theme = request.GET.get("theme", "")
    course = {"theme": theme} if theme in tasks.THEME_TITLES else {}
    return course | ({"practice": "1"} if request.GET.get("practice") else {})


def _address(name: str, query: dict[str, str], *arguments: str) -> str:
    return reverse(name, args=arguments) + (f"?{urlencode(query)}" if query else "")


@never_cache
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    progress = progress_of(request.user.pk)
    themes = [
        {
            "key": theme,
            "title": title,
            "line": tasks.THEME_LINES[theme],
            "total": len(of_theme(theme)),
            "solved": sum(progress.results.get(puzzle.id, False) for puzzle in of_theme(theme)),
            "is_done": not progress.untried(theme),
        }
        for theme, title in tasks.THEME_TITLES.items()
    ]
    missed = [shipped()[name] for name, is_right in reversed(progress.results.items()) if not is_right]
    context = {
        "progress": progress,
        "total": len(shipped()),
        "is_done": not progress.untried(""),
        "levels": LEVELS,
        "steps": STEPS_A_LEVEL,
        "themes": themes,
        "missed": [{"puzzle": one, "title": tasks.THEME_TITLES[one.theme]} for one in missed[:_MISSED_SHOWN]],
    }
    return render(request, "puzzles/overview.html", context)


@never_cache
@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    course, after = _course(request), request.GET.get("after", "")
    choose = next_for_practice if "practice" in course else progress_of(request.user.pk).next_puzzle
    chosen = choose(course.get("theme", ""), after)
    return HttpResponseRedirect(_address("puzzle", course, chosen.id) if chosen else reverse("puzzles"))


@never_cache
@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    puzzle = _puzzle(name)
    match, preset = puzzle.match(), SETUPS[puzzle.setup].preset
    view = view_on_turn(match)
    knowledge = Knowledge(view, recall=False)
    address = reverse("puzzle", args=[puzzle.id])
    context = {
        "title": tasks.THEME_TITLES[puzzle.theme],
        "task": tasks.task(puzzle.goal, knowledge),
        "reminders": tasks.reminders(puzzle.goal, knowledge),
        "level": puzzle.level,
        "levels": LEVELS,
        "preset": preset,
        "game": catalog.title_of(preset),
        "turns_on_unseen": puzzle.goal not in ("score", "train"),
        "was_tried": puzzle.id in progress_of(request.user.pk).results,
        "link": absolute_url(request, address),
        "next": _address("next-puzzle", _course(request) | {"after": puzzle.id}),
        "data": {
            "state": {**scene_for(match), "players": tasks.players(view)},
            "address": address,
            "is_train": puzzle.goal == "train",
        },
    }
    return render(request, "puzzles/puzzle.html", context)


@require_safe
@in_json
def train(request: HttpRequest, name: str) -> dict[str, Any]:
    return {**train_so_far(_puzzle(name), parsed_moves(request.GET.getlist("move")))}


@require_POST
@in_json
def answer(request: HttpRequest, name: str) -> dict[str, Any]:
    puzzle = _puzzle(name)
    verdict = verdict_on(puzzle, posted_moves(request))
    return {**verdict, "standing": _count(request, puzzle, verdict["is_right"])}


@require_POST
@in_json
def solution(request: HttpRequest, name: str) -> dict[str, Any]:
    """To ask for it before answering is to miss the puzzle."""
    puzzle = _puzzle(name)
    return {**verdict_on(puzzle, puzzle.solution), "standing": _count(request, puzzle, False)}


def _count(request: HttpRequest, puzzle: Puzzle, is_right: bool) -> str:
    """Keep a first attempt, and say where the player now stands."""
    with all_or_nothing(request):
        player = named_player(request, may_be_nameless=True)
        before = progress_of(player.pk)
        is_first = record(player, puzzle, is_right)
    if not is_first:
        return gettext("Only your first try at a puzzle counts.")
    after = before._replace(results=before.results | {puzzle.id: is_right})
    if after.level > before.level:
        level = gettext("You go up to level %(level)s.")
    elif after.level < before.level:
        level = gettext("You go back to level %(level)s.")
    else:
        level = gettext("You are at level %(level)s.")
    solved = ngettext("%(count)s puzzle solved.", "%(count)s puzzles solved.", after.solved)
    return f"{level % {'level': after.level}} {solved % {'count': after.solved}}"
