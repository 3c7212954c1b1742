"""The check on the catalogs, and the Spanish that the server writes."""

import gettext
import re
from html.parser import HTMLParser

import pytest
from django.core import mail
from django.utils import translation
from django.utils.translation import to_language

from games.engine.catalog import PRESETS
from games.notices import outbox
from games.words.catalog import GAMES
from scripts import dev, translations
from tests.support.results import quick_match, win
from tests.support.tables import guest, member, seated, started

SPANISH = {"Accept-Language": "es-MX,es;q=0.9,en;q=0.5"}
CODE_TAGS = ("script", "code", "kbd")
CATALOG = r"""
msgid ""
msgstr "Language: es\nPlural-Forms: nplurals=2; plural=(n != 1);\n"

msgid "<b>%(name)s</b> passed."
msgstr "<b>%(name)s</b> pasó."

msgctxt "verb"
msgid "Draw"
msgstr "Robar"

msgid "A tile"
msgid_plural "%(count)s tiles"
msgstr[0] "Una ficha"
msgstr[1] "%(count)s fichas"
"""


class Project:
    """A tiny source tree, fully translated."""

    def __init__(self, root):
        self.root = root
        self.po = self.write("dominoes_site/locale/es/LC_MESSAGES/django.po", CATALOG)
        self.write("games/words.py", 'ngettext("A tile", "%(count)s tiles", 2)')
        self.write(
            "templates/page.html",
            '{% translate "Draw" context "verb" %}{% blocktranslate %}<b>{{ name }}</b> passed.{% endblocktranslate %}',
        )
        self.run("update")

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def edit(self, old, new):
        self.write(self.po, self.po.read_text(encoding="utf-8").replace(old, new))

    def run(self, command):
        return translations.main([command], self.root)

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    assert project.run("check") == 0
    return project


def test_the_site_is_fully_translated_and_lint_checks_it():
    assert translations.check(translations.ROOT) == []
    assert ["-m", "scripts.translations", "check"] in [step[1:] for step in dev.LINT_STEPS]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("games/new.py", "text = f\"{_('Boneyard')}\""),
        ("dominoes_site/new.py", 'translation.gettext_lazy("Bone" "yard")'),
        ("templates/new.html", "<p>Don't <a title=\"{% translate 'Boneyard' %}\">"),
        ("templates/new.txt", '{% include "x" with heading=_("Boneyard") %}'),
        ("static/js/new.js", 'gettext(\n  "Boneyard",\n);'),
        ("static/js/new.js", '`a ${`b ${gettext("Boneyard")}`}`'),
        ("static/js/new.js", 'x.replace(/["`]/g, gettext("Boneyard"))'),
        ("static/js/new.js", 'gettext("In %(place)s", { place: gettext("Boneyard") })'),
    ],
)
def test_a_missing_translation_fails_the_check_which_changes_nothing(project, capsys, name, source):
    project.write(name, source)
    before = project.files()
    assert project.run("check") == 1
    assert "missing: 'Boneyard'" in capsys.readouterr().out
    assert project.files() == before
    project.run("update")
    assert project.run("check") == 1
    assert "empty: 'Boneyard'" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"Robar"', '""', "empty: 'Draw' (verb)"),
        ('"Una ficha"', '""', "empty: 'A tile'"),
        ("msgctxt", "#, fuzzy\nmsgctxt", "fuzzy: 'Draw'"),
        ('"verb"', '"noun"', "obsolete: 'Draw' (noun)"),
        ('"Robar"', '"Robar"\n\n#~ msgid "Gone"\n#~ msgstr "Ido"', "obsolete: 'Gone'"),
        ("%(count)s fichas", "%(cuenta)s fichas", "placeholders differ: 'A tile'"),
        ('"Robar"', '"Robar 5%"', "placeholders differ: 'Draw'"),
        ("</b> pasó", " pasó", "HTML tags differ"),
        ('"Robar"', r'"\"Robar\""', "straight quotes: 'Draw'"),
        ('"%(count)s tiles"', '"%(count)s bones"', "missing: 'A tile'"),
        ('msgstr[1] "%(count)s fichas"', "", "empty: 'A tile'"),
        ('s fichas"', 's fichas"\nmsgstr[2] "%(count)s de fichas"', "django.po: msg has more translations"),
        ("Robar", "Tomar", "out of date: django.mo"),
    ],
)
def test_a_faulty_catalog_fails_the_check(project, capsys, old, new, complaint):
    project.edit(old, new)
    assert project.run("check") == 1
    assert complaint in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("static/a.js", "\ngettext(`Hi ${name}`)"),
        ("static/a.js", '\ngettext("Hi " + name)'),
        ("static/a.js", '\nngettext("One", many, 2)'),
        ("games/a.py", "\n_(text)"),
    ],
)
def test_a_call_without_a_literal_fails_the_check(project, capsys, name, source):
    project.write(name, source)
    assert project.run("check") == 1
    assert f"{name}:2:" in capsys.readouterr().out


def test_update_is_repeatable_drops_old_messages_and_reads_only_the_product(project):
    before = project.files()
    project.edit('"Robar"', '"Robar"\n\nmsgid "Gone"\nmsgstr "Ido"')
    for folder in (".venv", "node_modules", "tests"):
        project.write(f"{folder}/games/other.py", '_("Other")')
    project.run("update")
    assert {path: path.read_bytes() for path in before} == before
    assert not re.search(r"Date|\.py:\d", project.po.read_text(encoding="utf-8"))
    with project.po.with_suffix(".mo").open("rb") as binary:
        spanish = gettext.GNUTranslations(binary)
    assert spanish.pgettext("verb", "Draw") == "Robar"
    assert [spanish.ngettext("A tile", "", count) for count in (1, 2)] == ["Una ficha", "%(count)s fichas"]


class Page(HTMLParser):
    """What a reader is shown or told, and apart from it the attributes that only programs read."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.attributes, self._in_code = [], [], 0
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self._in_code += tag in CODE_TAGS
        for name, value in attributes:
            if name in ("alt", "title", "aria-label", "placeholder", "data-empty"):
                self.texts.append(value)
            elif name != "content" and value:
                self.attributes.append((name, value))

    def handle_endtag(self, tag):
        self._in_code -= tag in CODE_TAGS

    def handle_data(self, text):
        if text.strip() and not self._in_code:
            self.texts.append(" ".join(text.split()))


@pytest.fixture
def paths(client, transactional_db, settings):
    """Every page but the API's reference and the admin, with the client logged in."""
    settings.MAIL_CONFIGURED = True
    me, rival, other = member("Zzz"), member("Zzzz"), guest("Zz")
    over = quick_match([me, other])
    win(me, rival, turn_seconds=30)
    win(rival, me, turn_seconds=30)
    playing = started([me, rival], "mexican_train", bots=["easy"], public=True)
    waiting = seated([me], seats=2, options={"target": 1000})
    invitation = seated([other], seats=2, public=True, turn_seconds=86_400)
    client.force_login(me)
    return [
        *("/", "/history", "/nowhere", "/join?code=zz", "/pairing/fives", "/rules/fair-deals"),
        *("/account", "/account/password", "/account/delete", "/login", "/logout", "/reset"),
        *(f"/new?game={preset}" for preset in PRESETS),
        *("/games", "/games/ours", "/games/ours/pairs/pips/500", "/pairing", "/pairing/partners/how", "/house-rules"),
        *("/pairing/cuban", "/pairing/cuban/with/0", "/house-rules/save?preset=draw&hand=4"),
        *(f"/rules/{board}" for board in GAMES),
        *(f"/leaderboards/{board}" for board in ("fives", "fives?by=rating", "block", "block?by=rating")),
        *(f"/players/{player.public_id}" for player in (me, rival, other)),
        f"/players/{rival.public_id}/challenge",
        *(f"/r/{room.code}" for room in (over, playing, waiting, invitation)),
        f"/r/{over.code}/replay",
    ]


def test_no_page_keeps_its_english_or_localises_a_number_that_a_program_reads(client, paths):
    same_in_both = {
        "English",
        "Español",
        "Auto",
        "Chat",
        "Rating",
        "No",
        "bot",
        "Dot",
        "Six",
        "Love",
        "Zz",
        "Zzz",
        "Zzzz",
    }
    untranslated = {}
    for path in paths:
        responses = [client.get(path, headers=headers) for headers in ({}, SPANISH)]
        assert responses[1].status_code == (404 if path in ("/nowhere", "/join?code=zz") else 200), path
        english, spanish = (Page(response.text) for response in responses)
        for text in set(english.texts) & set(spanish.texts):
            if set(re.findall(r"[^\W\d][a-zñ]+", text)) - same_in_both:
                untranslated[text] = path
        numbers = [
            [pair for pair in page.attributes if re.search(r"\d[.,\s]\d", pair[1])] for page in (english, spanish)
        ]
        assert numbers[0] == numbers[1], path
    assert untranslated == {}


@pytest.mark.django_db
def test_django_s_own_messages_and_dates_are_spanish(client):
    page = client.post("/signup", {"name": "", "password": "qwerty"}, headers=SPANISH).text
    assert "Este campo es obligatorio" in page
    assert "contraseña es demasiado corta" in page
    assert "contraseña es demasiado común" in page
    profile = client.get(f"/players/{member('Ada').public_id}", headers=SPANISH).text
    assert re.search(r"Juega desde [a-z]+(bre|o|il) de 20\d\d", profile)


@pytest.mark.django_db
def test_the_reset_email_is_in_the_language_of_whoever_asked(client, settings):
    settings.MAIL_CONFIGURED = True
    member("Ada", "double six 66", email="ada@example.org")
    client.post("/reset", {"email": "ada@example.org"}, headers=SPANISH)
    outbox.carry_out_due()
    assert mail.outbox[0].subject == "Restablece tu contraseña de Dominó"
    assert "Si no fuiste tú" in mail.outbox[0].body


def test_a_game_and_the_verb_of_the_same_name_differ():
    with translation.override("es"):
        assert (translation.gettext("Draw"), translation.pgettext("take a tile", "Draw")) == ("Robo", "Robar")


def test_every_language_on_offer_has_its_catalogs(settings):
    folders = {path.name for path in settings.LOCALE_PATHS[0].iterdir() if path.is_dir()}
    assert set(map(to_language, folders)) == dict(settings.LANGUAGES).keys() - {settings.LANGUAGE_CODE}
