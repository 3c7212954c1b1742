"""What a match's game is called: by the name of its saved rules, by its preset, or as house rules."""

from functools import cache, lru_cache
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base.names import clean_name, folded, in_every_language
from games.base.refusals import Refusal
from games.engine.catalog import PRESETS, changes_to, presets_near
from games.engine.rules import Rules
from games.words.catalog import NAMED_FOR, OTHER_PRESETS, title_of

# With more changes than this, house rules are no longer a variant's, and go by their board.
_SMALL_CHANGES = 2


def game_title(preset: str | None, rules: Rules[Any], name: str | None = None) -> str:
    """A player's `name` for the rules is in quotes, so that no spelling of it can pass for one of the site's games."""
    if name:
        return gettext("“%(name)s”") % {"name": name}
    if preset:
        return str(title_of(preset))
    return gettext("%(game)s, house rules") % {"game": title_of(_basis(rules))}


def clean_rules_name(typed: str) -> str:
    name = clean_name(typed)
    if _letters(name) in _titles():
        raise Refusal("malformed", _("One of the site’s games has that name. Choose another."))
    return name


def rules_name_in(typed: str) -> str:
    """The name that a link or a form gives its rules, or "" if they could not be saved under it."""
    try:
        return clean_rules_name(typed)
    except Refusal:
        return ""


@lru_cache(maxsize=256)
def _basis(rules: Rules[Any]) -> str:
    """The nearest preset, if its title is still true of these rules, or else their board."""
    nearest = presets_near(rules)[0]
    changes = changes_to(nearest, rules)
    named_for = {name: nearest.rules.options[name] for name in NAMED_FOR.get(nearest.key, ())}
    is_true = nearest.board == rules.board and named_for.items() <= rules.options.items()
    return (
        nearest.key if nearest.key in OTHER_PRESETS and is_true and 0 < len(changes) <= _SMALL_CHANGES else rules.board
    )


@cache
def _titles() -> frozenset[str]:
    return frozenset(map(_letters, in_every_language([title_of(key) for key in PRESETS])))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, folded(text)))
