"""A table comes with the translations that play needs, and fetches the others later."""

import re

import pytest

from dominoes_site.common.assets import catalog_version
from scripts.translations import ROOT, calls_in

SCRIPTS = ROOT / "static/js"
AT_EVERY_TABLE = ["room/effects/*.js", "room/social/waiting.js", "board/words.js", "room/status.js", "board/advice.js"]


def catalog(client, query=""):
    return client.get(f"/catalog/{catalog_version()}/es.js{query}").text


@pytest.mark.parametrize(
    ("surface", "own", "of_another"),
    [
        ("tree", ["board/scoreboard.js", "board/surface/plane.js"], "Chicken foot!"),
        ("trains", ["room/play/chain.js", "board/surface/train.js"], "Chicken foot!"),
        ("feet", ["board/surface/feet.js", "room/play/tips/shedding.js"], "End my chain"),
    ],
)
def test_a_tables_catalog_has_every_text_of_its_play_and_no_more(client, surface, own, of_another):
    whole, part = catalog(client), catalog(client, f"?part={surface}")
    scripts = [path for name in (*AT_EVERY_TABLE, *own, f"room/play/tips/{surface}.js") for path in SCRIPTS.glob(name)]
    texts = [call.literals[0] for path in scripts for call in calls_in(path) if call.literals[0].isascii()]
    assert len(texts) > 100
    assert [text for text in texts if f'"{text}"' not in part] == []
    for later in ("The deal was fair", "Costliest choices", "Share a picture", of_another):
        assert (later in whole, later in part) == (True, False)


def test_an_unknown_part_is_the_whole(client):
    assert catalog(client, "?part=nothing") == catalog(client)


def test_no_later_part_translates_as_it_loads():
    """Its words may come after it."""
    at_top_level = re.compile(r"^(export )?const \w+ = [^=;]*gettext\(", re.MULTILINE)
    scripts = [path for folder in ("room", "board") for path in (SCRIPTS / folder).rglob("*.js")]
    assert [path.name for path in scripts if at_top_level.search(path.read_text())] == []
