import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from games.rooms.kinds import KINDS, RoomKind, register
from tests.support.server import ROOT


def test_the_stored_kinds_are_registered():
    assert set(KINDS) >= {"friendly", "paired", "tournament", "daily", "lesson"}


@pytest.mark.parametrize("name", ["friendly", "lesson", "", "thirteen_long"])
def test_a_kind_needs_a_name_of_its_own_that_fits_the_column(name):
    with pytest.raises(ImproperlyConfigured, match="Clash needs a name of its own"):
        register(type("Clash", (RoomKind,), {"name": name}))


def test_the_core_and_the_rooms_page_name_no_feature():
    # `daily_limit` is the stored reason why a match does not count, and has nothing to do with the daily deal.
    feature = re.compile(r"lesson|daily(?!_limit)|tournament|club|pairing|paired|puzzle", re.IGNORECASE)
    sources = [path for path in ROOT.glob("games/**/*.py") if "migrations" not in path.parts]
    sources += [ROOT / "dominoes_site/play/views/room.py", *ROOT.glob("templates/play/room/*.html")]
    assert [path for path in sources if feature.search(path.read_text(encoding="utf-8"))] == []
