"""Games as cards, and which of them the home page keeps in front for a visitor."""

from typing import Any, NamedTuple

from django.http import HttpRequest

from dominoes_site.common.forms import choices_for
from games.engine.catalog import PRESETS, preset_of, shared_rules
from games.engine.rules import Rules
from games.words import catalog

LAST_GAME = "last_game"
_EARLIER_GAMES = "earlier_games"
_LAST_HOUSE_RULES = "last_house_rules"
GAMES_REMEMBERED = 3
# Where a game is chosen, this stands for the house rules of the visitor's last match.
HOUSE = "house"


class Card(NamedTuple):
    """A title such as "Draw, one line" is also given as its `name` and its `kind`."""

    key: str
    words: catalog.Game
    name: str
    kind: str
    is_coloured: bool


def card(key: str) -> Card:
    preset, words = PRESETS[key], catalog.words_for(key)
    name, _comma, kind = str(words.title).partition(", ")
    return Card(key, words, name, kind, shared_rules(preset.variant, preset.seat_counts[0], preset.options).highest > 6)


def remember(request: HttpRequest, key: str) -> None:
    request.session[_EARLIER_GAMES] = [other for other in recent(request) if other != key][: GAMES_REMEMBERED - 1]
    request.session[LAST_GAME] = key
    request.session.pop(_LAST_HOUSE_RULES, None)


def remember_rules(request: HttpRequest, rules: Rules[Any], turn_seconds: int | None) -> None:
    preset, choices = preset_of(rules), choices_for(rules, turn_seconds)
    remember(request, preset.key if preset else choices["preset"])
    if not preset:
        request.session[_LAST_HOUSE_RULES] = choices


def house_rules(request: HttpRequest) -> dict[str, str]:
    """As the room form's choices. Empty if the last match that the visitor started had standard rules."""
    choices: dict[str, str] = request.session.get(_LAST_HOUSE_RULES, {})
    return choices


def recent(request: HttpRequest) -> list[str]:
    """The presets that the visitor last started, the latest first."""
    keys = [request.session.get(LAST_GAME), *request.session.get(_EARLIER_GAMES, [])]
    return [key for key in keys if key in PRESETS]


def usual(request: HttpRequest) -> str:
    return next(iter(recent(request)), catalog.first_game())


def in_front(wanted: list[str]) -> tuple[str, ...]:
    """The usual games keep their order. Any others that are `wanted` come first, and push out the last of the rest."""
    extra = [key for key in dict.fromkeys(wanted) if key not in catalog.IN_FRONT]
    pushed_out = [key for key in reversed(catalog.IN_FRONT) if key not in wanted][: len(extra)]
    untried = [key for key in catalog.games() if key not in catalog.GAMES and key not in extra]
    return (*extra, *(key for key in catalog.IN_FRONT if key not in pushed_out), *untried)
