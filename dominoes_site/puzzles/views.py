"""The puzzles' pages. Looking at one changes nothing; the first answer makes a newcomer a guest."""

from functools import lru_cache
from itertools import accumulate
from typing import Any, TypedDict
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
from dominoes_site.common.public_pages import public_page
from dominoes_site.common.views import cannot_be_played, in_json, parsed_moves, posted, posted_moves
from dominoes_site.play.scene import Frame, frame_for, scene_for
from dominoes_site.puzzles import words
from dominoes_site.puzzles.pure.endings import EndingProof
from dominoes_site.puzzles.pure.holders import HoldersProof
from dominoes_site.puzzles.pure.proof import LEVELS, Moves, Proof
from dominoes_site.puzzles.pure.puzzle import SETUPS, Puzzle, shipped, view_on_turn
from dominoes_site.puzzles.pure.trains import TrainProof
from dominoes_site.puzzles.queries import STEPS_A_LEVEL, next_for_practice, of_theme, progress_of, record
from dominoes_site.puzzles.reasons import ending_of, reasons_for
from games.base.links import absolute_url
from games.base.refusals import Refusal
from games.bots.knowledge import Knowledge
from games.engine.match import Match
from games.engine.view import SeatView
from games.words import catalog


class Verdict(TypedDict):
    """`frames` begins with the answer on the table. If there is an `ending`, it goes on with an example of play."""

    answer: Moves
    is_right: bool
    reasons: list[str]
    frames: list[Frame]
    ending: str


@lru_cache(maxsize=32)
def _proof_of(puzzle: Puzzle) -> Proof:
    return puzzle.prove()


def verdict_on(puzzle: Puzzle, moves: Moves) -> Verdict:
    proof, match = _proof_of(puzzle), puzzle.match()
    view = view_on_turn(match)
    if isinstance(proof, TrainProof):
        frames = [train_so_far(puzzle, moves)]
    elif isinstance(proof, HoldersProof):
        frames = [frame_for(match, view.seat)]
    elif len(moves) > 1 or moves[0] not in view.legal:
        raise cannot_be_played()
    else:
        frames = [frame_for(each, view.seat) for each in _continuation(proof, match, moves)]
    return {
        "answer": moves,
        "is_right": proof.accepts(moves),
        "reasons": reasons_for(proof, moves),
        "frames": frames,
        "ending": ending_of(proof, moves[0]) if isinstance(proof, EndingProof) else "",
    }


def train_so_far(puzzle: Puzzle, chain: Moves) -> Frame:
    """The table with this chain laid. Only the solver's tiles are played, so it reveals nothing of the other hand."""
    proof, match = _proof_of(puzzle), puzzle.match()
    if not isinstance(proof, TrainProof) or chain not in proof.reach:
        raise cannot_be_played()
    return frame_for(match.play_on(chain), proof.view.seat)


def _continuation(proof: Proof, match: Match, moves: Moves) -> list[Match]:
    if isinstance(proof, EndingProof):
        # The example is played on one of the deals that fit, which need not be the one that was dealt.
        finding = proof.findings[moves[0]]
        match = match._replace(rounds=(match.rounds[-1]._replace(position=finding.world.start),))
        moves = finding.line
    return list(accumulate(moves, Match.play, initial=match))[1:]


_MISSED_SHOWN = 12


def _puzzle(name: str) -> Puzzle:
    if puzzle := shipped().get(name.lower()):
        return puzzle
    raise Refusal("not_found", _("There is no puzzle with that link."))


def _carried_query(request: HttpRequest) -> dict[str, str]:
    """The query parameters that are passed from one puzzle to the next: the theme, and whether this is practice."""
    theme = request.GET.get("theme", "")
    carried = {"theme": theme} if theme in words.THEME_TITLES else {}
    return carried | ({"practice": "1"} if request.GET.get("practice") else {})


def _address(name: str, query: dict[str, str], *arguments: str) -> str:
    return reverse(name, args=arguments) + (f"?{urlencode(query)}" if query else "")


@public_page()
@never_cache
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    progress = progress_of(request.user.pk)
    themes = [
        {
            "key": theme,
            "title": title,
            "line": words.THEME_LINES[theme],
            "total": len(of_theme(theme)),
            "solved": sum(progress.results.get(puzzle.id, False) for puzzle in of_theme(theme)),
            "is_done": not progress.untried(theme),
        }
        for theme, title in words.THEME_TITLES.items()
    ]
    missed = [shipped()[name] for name, is_right in reversed(progress.results.items()) if not is_right]
    context = {
        "progress": progress,
        "total": len(shipped()),
        "is_done": not progress.untried(""),
        "levels": LEVELS,
        "steps": STEPS_A_LEVEL,
        "themes": themes,
        "missed": [{"puzzle": one, "title": words.THEME_TITLES[one.theme]} for one in missed[:_MISSED_SHOWN]],
    }
    return render(request, "puzzles/overview.html", context)


@never_cache
@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    carried, after = _carried_query(request), request.GET.get("after", "")
    choose = next_for_practice if "practice" in carried else progress_of(request.user.pk).next_puzzle
    chosen = choose(carried.get("theme", ""), after)
    return HttpResponseRedirect(_address("puzzle", carried, chosen.id) if chosen else reverse("puzzles"))


@never_cache
@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    puzzle = _puzzle(name)
    match, preset = puzzle.match(), SETUPS[puzzle.setup].preset
    view = view_on_turn(match)
    knowledge = Knowledge(view, use_history=False)
    address = reverse("puzzle", args=[puzzle.id])
    context = {
        "title": words.THEME_TITLES[puzzle.theme],
        "task": words.task(puzzle.goal, knowledge),
        "reminders": words.reminders(puzzle.goal, knowledge),
        "level": puzzle.level,
        "levels": LEVELS,
        "preset": preset,
        "game": catalog.title_of(preset),
        "turns_on_unseen": puzzle.goal not in ("score", "train"),
        "seats": _seats_to_choose(view) if puzzle.goal == "holders" else {},
        "was_tried": puzzle.id in progress_of(request.user.pk).results,
        "link": absolute_url(request, address),
        "next": _address("next-puzzle", _carried_query(request) | {"after": puzzle.id}),
        "data": {
            "state": {**scene_for(match), "players": words.players(view)},
            "address": address,
            "is_train": puzzle.goal == "train",
        },
    }
    return render(request, "puzzles/puzzle.html", context)


def _seats_to_choose(view: SeatView) -> dict[int, str]:
    """The other seats and their names, in the order of play."""
    seats = list(enumerate(words.seat_names(view)))
    return dict(seats[view.seat + 1 :] + seats[: view.seat])


@require_safe
@in_json
def train(request: HttpRequest, name: str) -> dict[str, Any]:
    return {**train_so_far(_puzzle(name), parsed_moves(request.GET.getlist("move")))}


@require_POST
@in_json
def answer(request: HttpRequest, name: str) -> dict[str, Any]:
    puzzle = _puzzle(name)
    proof = _proof_of(puzzle)
    given = _posted_seats(request, proof) if isinstance(proof, HoldersProof) else posted_moves(request)
    verdict = verdict_on(puzzle, given)
    return {**verdict, "standing": _record_attempt(request, puzzle, verdict["is_right"])}


def _posted_seats(request: HttpRequest, proof: HoldersProof) -> Moves:
    """From a body such as `{"seats": [1, 3]}`."""
    seats = posted(request, "seats")
    if isinstance(seats, list) and seats and all(type(seat) is int and seat in proof.others for seat in seats):
        return tuple(map(str, sorted(set(seats))))
    raise Refusal("malformed", _("Choose at least one of the other players."))


@require_POST
@in_json
def solution(request: HttpRequest, name: str) -> dict[str, Any]:
    """Asking for the solution before answering counts as missing the puzzle."""
    puzzle = _puzzle(name)
    return {**verdict_on(puzzle, puzzle.solution), "standing": _record_attempt(request, puzzle, False)}


def _record_attempt(request: HttpRequest, puzzle: Puzzle, is_right: bool) -> str:
    """Store the attempt if it is the first, and return a sentence about the player's progress."""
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
