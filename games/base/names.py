"""Text that players type: names, chat lines and room codes."""

import secrets
import unicodedata
from collections.abc import Sequence
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal

NAMELESS_GUEST = _("Guest")
NAME_LENGTH = 32
CHAT_LENGTH = 280
CHAT_KEY_LENGTH = 40
CODE_LENGTH = 6
# No vowels, so a code spells no word; and nothing that is easily taken for something else.
CODE_ALPHABET = "23456789BCDFGHJKMNPQRTVWXZ"

_MOST_LISTED = 10
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
# Unicode keeps these for characters that show nothing, or for no character at all.
_NEVER_VISIBLE = (range(0x2065, 0x2066), range(0xFDD0, 0xFDF0), range(0xFFF0, 0xFFF9), range(0xE0000, 0xE1000))


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _position in range(CODE_LENGTH))


def short_number(row_id: int) -> int:
    """Four digits by which people tell two requests apart. No two of 9,000 ids in a row share them."""
    return 1000 + row_id * 7919 % 9000


def clean_code(typed: str) -> str:
    """A code as it is stored, forgiving case, spaces and hyphens."""
    return "".join(character for character in typed if character.isascii() and character.isalnum()).upper()


def clean_name(typed: str) -> str:
    return clean_text(typed, NAME_LENGTH, _("Please give a name."), _("A name may have at most %(most)s characters."))


def clean_chat(typed: str) -> str:
    return clean_text(
        typed, CHAT_LENGTH, _("The message is empty."), _("A message may have at most %(most)s characters.")
    )


def name_key(name: str) -> str:
    """What two names share when they differ only in case, spacing or invisible characters."""
    # No character of the category Cf is printable, and that is far quicker to ask of a whole name.
    visible = name if name.isprintable() else "".join(each for each in name if unicodedata.category(each) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def is_nameless(name: str) -> bool:
    """Whether this is what the site calls a guest who gave no name, in any of its languages."""
    return name.casefold() in _nameless_names()


@cache
def _nameless_names() -> frozenset[str]:
    return frozenset(name.casefold() for name in in_every_language([NAMELESS_GUEST]))


def in_every_language(texts: Sequence[object]) -> list[str]:
    """Each of these lazy texts, in each of the site's languages."""
    said: list[str] = []
    for language, _title in settings.LANGUAGES:
        with translation.override(language):
            said += map(str, texts)
    return said


def folded(text: str) -> str:
    """Without case or accents, so that Álvaro comes among the As and not after Zoe."""
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))


def listing(items: Sequence[object]) -> str:
    """The first few, for a message."""
    return ", ".join(map(str, items[:_MOST_LISTED])) + ("…" if items[_MOST_LISTED:] else "")


def whole_number(typed: str) -> int | None:
    """None for anything else, and for a number too long for the database."""
    return int(typed) if typed.isdecimal() and len(typed) < 16 else None


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    if category != "Cn":
        return category[0] in "LNPS" and character not in _BLANK_LETTERS
    # Unassigned in this Python's tables, which are older than the emoji on a phone.
    point = ord(character)
    ends_a_plane = point & 0xFFFF >= 0xFFFE
    return not ends_a_plane and not any(point in span for span in _NEVER_VISIBLE)


def clean_text(typed: str, longest: int, if_empty: Promise, if_long: Promise) -> str:
    if any(unicodedata.category(character) in ("Cc", "Cs") or character in _DIRECTION_CONTROLS for character in typed):
        raise Refusal("malformed", _("Write it on one line, with no tabs or hidden characters."))
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    if not any(map(_is_visible, text)):
        raise Refusal("malformed", if_empty)
    if len(text) > longest:
        raise Refusal("malformed", if_long, most=longest)
    return text
