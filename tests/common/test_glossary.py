"""Players' text keeps to the glossary in docs/contributing/translating.md."""

import re

import pytest

from scripts import translations

RETIRED = {
    "en": (
        *("rooms?", "lobby", "boards?", "the pen", "keeper", "in force", "asleep", "first place is free", "byes?"),
        *("walkovers?", "operator", "staff", "deleted account", "being told", "sign(ed)? (in|out)"),
    ),
    "es": ("salas?", "cuenta eliminada", "lápiz", "ordenador", "pulsa[rn]?", "coger?", "vosotros"),
}


def retired_in(text, language):
    return re.search(rf"\b({'|'.join(RETIRED[language])})\b", re.sub(r"%\(\w+\)s|<[^>]*>", "", text), re.IGNORECASE)


@pytest.mark.parametrize("domain", translations.SOURCES)
@pytest.mark.parametrize("language", RETIRED)
def test_no_text_uses_a_retired_word(language, domain):
    catalog = translations.read(translations.ROOT / translations.LOCALE / f"es/LC_MESSAGES/{domain}.po")
    messages = translations.messages(catalog).values()
    texts = [text for each in messages for text in translations.forms(each.id if language == "en" else each.string)]
    assert len(texts) > 100
    assert [text for text in texts if retired_in(text, language)] == []


def test_only_whole_words_that_a_player_reads_are_found():
    found = [bool(retired_in(text, "en")) for text in ("Open a Room", "Leaderboards", "In %(room)s")]
    assert found == [True, False, False]
