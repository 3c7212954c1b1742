"""Games as cards, and which of them the home page keeps in front for a visitor."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import get_language

from dominoes_site.common.forms import RoomForm, SavedChoices, choices_for
from games.bots.levels import LEVELS, Level, levels_for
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
    key: str
    words: catalog.Game
    is_coloured: bool


def card(key: str) -> Card:
    preset, words = PRESETS[key], catalog.words_for(key)
    return Card(key, words, shared_rules(preset.variant, preset.seat_counts[0], preset.options).highest > 6)


def remember(request: HttpRequest, key: str) -> None:
    request.session[_EARLIER_GAMES] = [other for other in recent(request) if other != key][: GAMES_REMEMBERED - 1]
    request.session[LAST_GAME] = key
    request.session.pop(_LAST_HOUSE_RULES, None)


def remember_rules(request: HttpRequest, rules: Rules[Any], turn_seconds: int | None, name: str | None) -> None:
    preset, choices = preset_of(rules), choices_for(rules, turn_seconds, name)
    key = preset.key if preset else choices["preset"]
    # The variant that named rules were made from would later show beside them, though nobody chose it.
    remember(request, catalog.family_of(key).key if name else key)
    if name or not preset:
        request.session[_LAST_HOUSE_RULES] = choices


def house_rules(request: HttpRequest) -> dict[str, str]:
    """As the room form's choices. Empty if the last match that the visitor started had standard rules with no name."""
    choices: dict[str, str] = request.session.get(_LAST_HOUSE_RULES, {})
    return choices


def recent(request: HttpRequest) -> list[str]:
    """The presets that the visitor last started, the latest first."""
    keys = [request.session.get(LAST_GAME), *request.session.get(_EARLIER_GAMES, [])]
    return [key for key in keys if key in PRESETS]


def usual(request: HttpRequest) -> str:
    return next(iter(recent(request)), catalog.first_game())


def own_games(request: HttpRequest, saved: SavedChoices, wanted: str) -> dict[str, Mapping[str, str]]:
    """The visitor's choices other than the families: their last house rules, saved rules and recent variants."""
    house = house_rules(request)
    last = next((key for key, choices in saved.items() if _are_alike(choices, house)), HOUSE)
    variants = [key for key in (wanted, *recent(request)) if key in PRESETS and catalog.family_of(key).key != key]
    # House rules stand in for the variant that they were made from.
    variants = [key for key in variants if key == wanted or key != house.get("preset")]
    return ({last: house} if house else {}) | dict(saved) | {key: {"preset": key} for key in variants}


def usual_of(own: Mapping[str, object], request: HttpRequest) -> str:
    """Which of `own_games`, or else which preset, the visitor last started."""
    return next(iter(own)) if house_rules(request) else usual(request)


def games_by_level(own: Mapping[str, Mapping[str, str]]) -> dict[Level, list[str] | None]:
    """Which of the families and of `own_games` offer each level of the computer. None stands for all of them."""
    games = {family.key: {"preset": family.key} for family in catalog.families()} | dict(own)
    offered = {key: _levels_of(tuple(choices.items())) for key, choices in games.items()}
    having = {level: [key for key in games if level in offered[key]] for level in LEVELS}
    return {level: None if len(keys) == len(games) else keys for level, keys in having.items()}


@lru_cache(maxsize=256)
def _levels_of(choices: tuple[tuple[str, str], ...]) -> tuple[Level, ...]:
    return levels_for(RoomForm(dict(choices), existing=True).house.rules())


def _are_alike(saved: Mapping[str, str], played: Mapping[str, str]) -> bool:
    if saved["rules_name"] != played.get("rules_name"):
        return False
    one, other = RoomForm(saved, existing=True), RoomForm(played, existing=True)
    return choices_for(one.house.rules(), one.turn_seconds) == choices_for(other.house.rules(), other.turn_seconds)


def title_of(choices: Mapping[str, str]) -> str:
    """For a list of the visitor's own games, where a name needs no quotes."""
    return choices.get("rules_name") or _title_of(tuple(choices.items()), get_language())


@lru_cache(maxsize=256)
def _title_of(choices: tuple[tuple[str, str], ...], language: str) -> str:
    return RoomForm(dict(choices), existing=True).title
