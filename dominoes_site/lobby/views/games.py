"""Every game by family, and the questions that find one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from dominoes_site.accounts.guests import current_player
from dominoes_site.common.forms import RoomForm
from dominoes_site.common.public_pages import public_page
from dominoes_site.lobby import game_cards, game_quiz, saved_rules
from games.words import catalog


@public_page()
@require_safe
def all_games(request: HttpRequest) -> HttpResponse:
    families = [(each, [game_cards.card(key) for key in each.presets]) for each in catalog.families()]
    context = {
        "families": families,
        "opened": request.GET.get("family"),
        "saved": saved_rules.of(current_player(request)),
    }
    return render(request, "lobby/games.html", context)


@require_safe
def find_game(request: HttpRequest, answers: str = "") -> HttpResponse:
    """The game quiz. The answers so far are in the address, so the page needs no script and Back undoes one."""
    keys = answers.split("/") if answers else []
    given = game_quiz.follow(keys)
    if given is None:
        raise Http404
    place = given[-1].leads_to if given else game_quiz.FIRST
    context = {"given": given, "back": _address(keys[:-1])}
    if isinstance(place, game_quiz.Question):
        links = [(_address([*keys, key]), answer) for key, answer in place.answers.items()]
        return render(request, "lobby/quiz_question.html", context | {"question": place, "answers": links})
    choices = {"preset": place}
    # Pairs who score by fives have no preset of their own.
    needs_form = any(answer.means_pairs for answer in given) and not RoomForm(choices).house.rules().has_teams
    if needs_form:
        choices |= {"seats": "4", "teams": "true"}
    found = {"card": game_cards.card(place), "rules": saved_rules.Described.of(choices), "needs_form": needs_form}
    return render(request, "lobby/quiz_result.html", context | found)


def _address(keys: list[str]) -> str:
    return reverse("game-quiz", args=["/".join(keys)] if keys else [])
