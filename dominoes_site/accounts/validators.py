"""Which names a player may take. Those who already have one keep it."""

import unicodedata
from functools import cache

from django.utils.translation import gettext_lazy as _

from games.base.names import NAME_LENGTH, NAMELESS_GUEST, clean_name, in_every_language, name_key
from games.base.refusals import Refusal
from games.models import Player

NAME_TAKEN = _("Someone already has an account with that name.")
# These are shown in place of a name, so nobody may take them.
SITE_NAMES = (
    _("Deleted player"),
    _("Easy bot"),
    _("Medium bot"),
    _("Expert bot"),
    _("Master bot"),
    _("Empty seat"),
    _("Free seat"),
    _("You"),
    # Never shown, but they would pass for the site's own words.
    "Deleted account",
    "Cuenta eliminada",
)

_LOOK_ALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK"}
_LONGEST_KEY = 150
_SHORT_NAME = 5


def guest_name(typed: str) -> str:
    """The cleaned name for a guest, who may be called "Guest". Raises Refusal."""
    name = clean_name(typed)
    if _likeness(name) in _reserved(for_account=False):
        raise _site_uses_it()
    return name


def name_in_a_list(typed: str) -> str:
    """As `guest_name`, but the refusal says which name is wrong."""
    try:
        return guest_name(typed)
    except Refusal as refusal:
        if not typed.strip():
            raise
        raise Refusal("malformed", "“%(name)s”: %(why)s", name=typed.strip()[:60], why=refusal.message) from None


def account_name(typed: str, owner: Player | None = None) -> str:
    """The name that `owner` logs in with is not taken from them. Raises Refusal."""
    name = clean_name(typed)
    key = name_key(name)
    # The length is checked again, because normalising can turn one ligature into many letters.
    if len(key) > _LONGEST_KEY:
        raise Refusal("malformed", _("A name may have at most %(most)s characters."), most=NAME_LENGTH)
    if any(map(_mixes_scripts, key.split())):
        raise Refusal("malformed", _("A word in a name may not mix Latin, Greek and Cyrillic letters."))
    if not (owner and owner.username == key) and Player.objects.filter(username=key).exists():
        raise Refusal("malformed", NAME_TAKEN)
    if _likeness(name) in _reserved(for_account=True):
        raise _site_uses_it()
    return name


def _site_uses_it() -> Refusal:
    return Refusal("malformed", _("That name is reserved. Please choose another."))


@cache
def _reserved(*, for_account: bool) -> frozenset[str]:
    names = (*SITE_NAMES, NAMELESS_GUEST) if for_account else SITE_NAMES
    return frozenset(map(_likeness, in_every_language(names)))


def _likeness(name: str) -> str:
    """The bare letters, so that "Bot facil" and "Easy-bot 2" are caught too."""
    key = name_key(name)
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", key)))
    # In a short name an accent or a digit is a real difference: "Tu" is somebody, and "Tú" is not.
    return letters if len(letters) > _SHORT_NAME else key


def _mixes_scripts(word: str) -> bool:
    """The usual way to pass for someone else is one foreign letter that looks the same."""
    return len({unicodedata.name(letter, "").partition(" ")[0] for letter in word} & _LOOK_ALIKE_SCRIPTS) > 1
