"""Anyone's function as a player in the arena."""

import re
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError

from games.bots.arena import Arena, greedy_move
from games.engine.catalog import preset_rules
from games.engine.records import write_record
from tests.games.bots.arena_command import printed
from tests.support.examples import examples_in


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


def complaint(*arguments):
    with pytest.raises(CommandError) as raised:
        printed(*arguments)
    return str(raised.value)


def records(*players):
    return [write_record(match) for match in Arena(preset_rules("fives_one_round"), players, seed=3).play(4)]


def test_the_docs_bot_is_found_in_the_working_folder_as_either_player():
    Path("mine.py").write_text(examples_in("bots.md")[1])
    first, second = printed("mine:choose", "greedy", "--matches=4"), printed("greedy", "mine:choose", "--matches=4")
    assert first[1] == "mine:choose"
    assert (first[1:4], first[4:]) == (second[4:], second[1:4])


def test_a_move_may_be_written_as_people_write_it():
    def backwards(view):
        return re.sub(r"(\d+)-(\d+)", r" \2-\1 ", greedy_move(view)).upper()

    assert records(backwards, "easy") == records("greedy", "easy")


def test_a_function_cannot_change_the_match_through_its_view():
    def meddler(view):
        move = greedy_move(view)
        view.options.update(rounds=9, spinners="none")
        # Only what is immutable all the way down has a hash.
        hash(view._replace(options=None))
        return move

    assert records(meddler, "medium") == records("greedy", "medium")


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ("return 'pass'", "returned 'pass', which is an illegal move"),
        ("return 'six-four'", "returned 'six-four', which is an illegal move"),
        ("return None", "returned None, which is of type NoneType and not a string"),
        ("return 1 / 0", "raised ZeroDivisionError: division by zero"),
        ("raise SystemExit", "raised SystemExit"),
    ],
)
def test_a_fault_is_named_with_a_command_that_repeats_it(fault, named):
    Path("mine.py").write_text(
        "import random, numpy\n"
        "def choose(view):\n"
        "    if numpy.random.random() < 0.99: return random.choice(view.legal)\n"
        f"    {fault}\n"
    )
    message = complaint("easy", "mine:choose", "--game=fives_one_round", "--seats=3", "--seed=4", "--effort=0.5")
    lines = message.splitlines()
    assert lines[0] == f"mine:choose {named}"
    assert ('mine.py", line 4, in choose' in message) == ("raised" in named)
    command = "dominoes arena easy mine:choose --game fives_one_round --seats 3 --effort 0.5 --seed 4 --only "
    assert int(lines[-1].removeprefix(command)) > 1
    assert complaint(*lines[-1].split()[2:]) == message


@pytest.mark.parametrize(
    ("source", "named"),
    [
        (None, "cannot be imported: ModuleNotFoundError: No module named 'mine'$"),
        ("def choose(:", r"cannot be imported: SyntaxError: .*mine.py, line 1\)$"),
        ("import no_such_library", "No module named 'no_such_library'\nTraceback.*\n.*mine.py\", line 1"),
        ("choose = 3", "there is no function choose in .*mine.py"),
    ],
)
def test_a_failed_import_is_named(source, named):
    if source:
        Path("mine.py").write_text(source)
    assert re.search(f"^mine:choose.*{named}", complaint("mine:choose"))
