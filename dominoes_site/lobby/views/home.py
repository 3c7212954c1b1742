"""The home page: the quick ways into a match, and the live lobby."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from dominoes_site.accounts.guests import current_player, name_context
from dominoes_site.common.forms import RoomForm
from dominoes_site.common.public_pages import public_page
from dominoes_site.common.views import page_number
from dominoes_site.lobby import game_cards, queries, saved_rules, services
from dominoes_site.lobby.live_page import HomePage
from games.base import guessing
from games.base.names import clean_code
from games.base.refusals import Refusal
from games.engine.catalog import PRESETS
from games.storage import finding
from games.words import catalog

# Features add their own ways to start: the name of a button in the slot "home_people", and its view of the chosen game.
START_BUTTONS: dict[str, Callable[[HttpRequest, str], HttpResponse]] = {}


@public_page()
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _home_page(request)
    try:
        return _start(request)
    except Refusal as refusal:
        return _home_page(request, refusal.status, error=refusal.message)


@require_safe
@never_cache
def my_matches(request: HttpRequest) -> HttpResponse:
    """The visitor's own part of the home page, which an open page reads again when it is told to."""
    return render(request, "lobby/my_home.html", _mine(request))


@require_safe
@never_cache
def all_matches(request: HttpRequest) -> HttpResponse:
    """The home page lists only the first few."""
    page = queries.page_of_matches(current_player(request), page_number(request))
    return render(request, "lobby/all_matches.html", {"page": page})


@require_safe
def find_room(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    # People paste a whole link as often as they type a code, and it need not be a room's.
    path, _mark, query = typed.strip().partition("?")
    *_site, kind, last = ["", *path.rstrip().rstrip("/").split("/")]
    code = clean_code(last)
    if kind != "r" and (other := is_valid_path(f"/{kind}/{code}")) and other.kwargs == {"code": code}:
        return redirect(other.view_name, code)
    if guessing.has_key(QueryDict(query).get("k", ""), code):
        return redirect(guessing.invitation_path(code))
    try:
        return redirect("room", finding.requested_room(request, code).code)
    except Refusal as refusal:
        return _home_page(request, refusal.status, code=typed, code_error=refusal.message)


def _start(request: HttpRequest) -> HttpResponse:
    game = request.POST.get("game", "")
    if game == game_cards.HOUSE:
        # The page sends the rules that it showed, since another tab may have started other ones.
        own = QueryDict(request.POST.get("house_rules", "")).dict()
    else:
        own = {} if game in PRESETS else saved_rules.saved_choices(current_player(request)).get(game, {})
    if own.get("preset", game) not in PRESETS:
        raise Refusal("malformed", gettext("Choose one of the games."))
    for button, view in START_BUTTONS.items():
        if button in request.POST:
            return view(request, game)
    level = request.POST.get("level", "")
    form = _form_for(own, level) if own else _quick_form(game, level, request.POST.get("seats", ""), get_language())
    if form.errors:
        raise Refusal("malformed", form.errors[0])
    return redirect("room", services.open_room(request, form))


@lru_cache(maxsize=256)
def _quick_form(game: str, level: str, seats: str, language: str) -> RoomForm:
    return _form_for({"preset": game, "seats": seats}, level)


def _form_for(rules: Mapping[str, Any], level: str) -> RoomForm:
    """A private room. With a `level`, bots have all the other seats."""
    bots = RoomForm(rules).house.seats - 1 if level else 0
    return RoomForm({**rules, "level": level, "bots": bots, "public": ""}, for_friends=True)


def _home_page(request: HttpRequest, status: int = 200, **context: str) -> HttpResponse:
    game = request.POST.get("game") or request.GET.get("game", "")
    saved = saved_rules.saved_choices(current_player(request))
    own = game_cards.own_games(request, saved, game)
    if game not in PRESETS and game not in own:
        game = game_cards.usual_of(own, request)
    preset = game if game in PRESETS else ""
    choices: dict[str, Any] = {
        "game": game,
        "own_games": [(key, game_cards.title_of(each), game_cards.card(each["preset"])) for key, each in own.items()],
        "saved_keys": " ".join(saved),
        "is_saved": game in saved,
        "game_cards": _game_cards(preset, get_language()),
        "game_lines": _game_lines(tuple(key for key in own if key in PRESETS), preset, get_language()),
        "levels": game_cards.games_by_level(own),
    }
    if house := own.get(game_cards.HOUSE):
        choices |= {"house": saved_rules.Described.of(house), "house_query": urlencode(house)}
    everything = choices | name_context(request) | _lists(request) | context
    return render(request, "lobby/home.html", everything, status=status)


@lru_cache(maxsize=128)
def _game_cards(chosen: str, language: str) -> str:
    cards = [game_cards.card(family.key) for family in catalog.families()]
    return render_to_string("lobby/game_cards.html", {"games": cards, "game": chosen})


@lru_cache(maxsize=512)
def _game_lines(variants: tuple[str, ...], chosen: str, language: str) -> str:
    keys = [*(family.key for family in catalog.families()), *variants]
    games = [(key, catalog.words_for(key), catalog.family_of(key)) for key in keys]
    return render_to_string("lobby/game_lines.html", {"games": games, "game": chosen})


def _mine(request: HttpRequest) -> dict[str, Any]:
    return queries.context_for(current_player(request))


def _lists(request: HttpRequest) -> dict[str, Any]:
    return _mine(request) | {"live": HomePage().first_parts(request)}
