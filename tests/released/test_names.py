"""Each .txt file here lists a release's functions and classes: module, name, then parameters.

A parameter with = has a default, and one with * is keyword-only.
"""

import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from django.core import serializers

from games.models import PlayerBlock
from games.released import aliases, resolve
from tests.support.tables import guest, seated

RELEASED = [
    line.split() for path in sorted(Path(__file__).parent.glob("*.txt")) for line in path.read_text().splitlines()
]


def calls_that_worked(parameters):
    """Everything by position, everything by name, and only what was required."""
    by_position = [name for name in parameters if not name.startswith("*")]
    keywords = {name.strip("*="): None for name in parameters if name.startswith("*")}
    yield by_position, keywords
    yield [], {name.strip("*="): None for name in parameters}
    yield [], {name.strip("*"): None for name in parameters if not name.endswith("=")}


def test_every_released_name_imports_and_takes_the_calls_that_it_took():
    assert len(RELEASED) >= 464
    for module, name, *parameters in RELEASED:
        thing = getattr(import_module(module), name)
        assert callable(thing), (module, name)
        if not parameters:
            continue
        signature = inspect.signature(thing)
        for arguments, keywords in calls_that_worked(parameters):
            bound = signature.bind(*arguments, **keywords)
            assert [bound.arguments.get(each.rstrip("=")) for each in arguments] == arguments, (module, name)


def test_every_alias_leads_somewhere():
    for old, new in aliases.MODULES.items():
        assert import_module(old).__name__ == old
        assert import_module(new).__name__ == new
    for module, names in aliases.NAMES.items():
        for name in names:
            assert getattr(import_module(module), name) is not None


@pytest.mark.django_db
def test_a_program_written_against_the_release_plays_a_match(runtime, monkeypatch):
    from games.engine.shuffle import commitment_to
    from games.engine.variants import BOARDS
    from games.live import playing, rooms, standings
    from games.live.commit import perform
    from games.live.hub import hub
    from games.live.views import state_for
    from games.models import Block, Player, Room
    from games.results import standings as moved_standings

    ada, ben = (Player.objects.create_guest(name) for name in ("Ada", "Ben"))
    room = rooms.open_room(ada, "fives", options={"rounds": 1}, opponent=ben)
    for me in (ada.pk, ben.pk):
        room = perform(room.id, lambda now, me=me: playing.ready(now, me, commitment_to(now.next_secret), ""))
    while room.match.phase == "playing":
        room = perform(room.id, lambda now: now.with_match(now.match.play(now.match.legal[0])))
    assert state_for(room, ada.pk)["winners"]
    assert room.setup.is_paired
    assert Room.objects.get(is_paired=True).scores.count() == 2
    assert (hub, Block.objects.count(), BOARDS[:3]) == (runtime.hub, 0, ("draw", "fives", "mexican_train"))
    monkeypatch.setattr(standings, "WINS_A_DAY_OVER_GUESTS", 1)
    assert moved_standings.WINS_A_DAY_OVER_GUESTS == 1


def test_the_engines_released_names_need_no_settings():
    code = "from games.engine.variants import *; print(make_rules('draw').seats)"
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env={}, cwd=Path(__file__).parents[2]
    )
    assert done.stdout.strip() == "2", done.stderr


def test_the_project_itself_uses_no_released_name():
    root = Path(__file__).parents[2]
    sources = [path for folder in ("dominoes_site", "games", "scripts") for path in (root / folder).rglob("*.py")]
    spellings = [f"from {old} import" for old in aliases.MODULES]
    spellings += ["from {} import {}\n".format(*old.rsplit(".", 1)) for old in aliases.MODULES]
    assert [(path.name, old) for path in sources for old in spellings if old in path.read_text()] == []


@pytest.mark.django_db
def test_data_dumped_by_a_release_names_its_models_as_they_were():
    dumped = [{"model": "games.block", "pk": 1, "fields": {"blocker": guest().pk, "blocked": guest().pk}}]
    (block,) = serializers.deserialize("python", dumped)
    assert isinstance(block.object, PlayerBlock)


@pytest.mark.django_db
def test_a_rooms_setup_is_still_of_the_released_class():
    assert isinstance(seated([guest()], seats=2).setup, resolve("games.live.state", "Setup"))
