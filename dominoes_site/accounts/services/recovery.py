"""A guest's recovery code: a few plain words that log them in at any address."""

import secrets
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.credentials import banned
from dominoes_site.accounts.models import digest_of
from games.base import limits
from games.base.names import folded
from games.base.refusals import Refusal
from games.models import Player

# Each word is one of 512, so a code has 54 bits.
WORDS = 6
_LISTS = Path(__file__).with_name("words")


@cache
def word_list(language: str) -> list[str]:
    return (_LISTS / f"{language}.txt").read_text(encoding="utf-8").split()


def issue_code(guest: Player) -> str:
    """Make a code in the guest's language. Only its digest is stored, and any earlier code stops working."""
    if not guest.is_guest:
        raise Refusal("forbidden", _("An account has a password, and needs no recovery code."))
    limits.RECOVERY_CODES.spend(guest.pk)
    code = " ".join(secrets.choice(word_list(get_language())) for _place in range(WORDS))
    guest.recovery_digest = digest_of("".join(_words_in(code)))
    guest.save(update_fields=["recovery_digest"])
    return code


def guest_with(typed: str, address: str) -> Player:
    limits.RECOVERIES.spend(limits.address_key(address))
    words = _words_in(typed)
    guest = Player.objects.filter(recovery_digest=digest_of("".join(words)), is_guest=True).first()
    if guest is None:
        raise _why_wrong(words)
    if not guest.is_active:
        raise banned()
    return guest


def _words_in(typed: str) -> list[str]:
    """Forgives case, accents, numbering and any punctuation."""
    return "".join(each if each.isalpha() else " " for each in folded(typed)).split()


def _why_wrong(words: list[str]) -> Refusal:
    if len(words) != WORDS:
        return Refusal("not_found", _("A recovery code has %(count)s words."), count=WORDS)
    known = {word for language, _name in settings.LANGUAGES for word in word_list(language)}
    if unknown := [word for word in words if word not in known]:
        return Refusal("not_found", _("No code has the word “%(word)s”. Check its spelling."), word=unknown[0][:40])
    return Refusal("not_found", _("That code does not work. Check the order of the words, and use your newest code."))
