"""Whatever goes wrong, a bot makes the move that it would have made, and a hint is the same."""

import asyncio
import sys
from concurrent.futures import BrokenExecutor
from types import SimpleNamespace

import pytest

from games.bots.choice import choose_move, exact_move, seed_for
from games.bots.expert import search
from games.bots.review.hints import hint_for
from games.engine.view import seat_view
from games.live import bots
from games.live.workers import Background
from games.rooms import playing
from games.rooms.events import BotOverdue
from games.storage.commit import perform
from tests.support.seeds import use_seed
from tests.support.tables import dealt, guest, moved, started


@pytest.fixture
def telling(db, fake_clock):
    """A room in which the bot is to move and a hasty move would differ, and the right move."""
    use_seed(1)
    room = started([guest()], bots=["expert"], turn_seconds=30)
    while room.match.phase != "finished":
        room = dealt(room) if room.match.phase == "waiting" else moved(room)
        if room.bot_to_move:
            view, seed = seat_view(room.match, 1), seed_for(room.match)
            if (right := exact_move(view, "expert", seed)) != choose_move(view, "expert", seed, effort=0):
                return room, right
    raise AssertionError("choose another seed")


def test_having_no_workers_or_broken_or_stuck_ones_changes_no_move(telling, runtime, monkeypatch):
    room, right = telling
    assert asyncio.run(bots.BotTurns(runtime.writer, runtime.tasks, workers=0).think(room, "expert")) == right
    turns = bots.BotTurns(runtime.writer, runtime.tasks, workers=1)

    async def working(function, *arguments):
        return function(*arguments)

    async def broken(*work):
        raise BrokenExecutor

    async def stuck(*work):
        await asyncio.Event().wait()

    monkeypatch.setattr(bots, "PATIENCE_SECONDS", 0)
    for run in (working, broken, stuck):
        monkeypatch.setattr(turns.experts.workers, "run", run)
        assert asyncio.run(turns.think(room, "expert")) == right


def test_no_clock_cuts_a_search_short(telling, monkeypatch):
    room, right = telling
    monkeypatch.setattr(search, "time", SimpleNamespace(monotonic=lambda: sys.float_info.max))
    view, seed = seat_view(room.match, 1), seed_for(room.match)
    assert exact_move(view, "expert", seed) == hint_for(view, "expert", seed).move == right


def test_at_its_deadline_the_bot_is_asked_again_and_no_move_is_made_for_it(telling, runtime, fake_clock):
    room, _right = telling
    fake_clock.now = room.deadline
    (event,) = playing.meet_deadline(room).events
    assert runtime.delivery.listeners.of(event) == [runtime.bots.take_turn]
    assert event == BotOverdue()
    after = perform(room.id, playing.meet_deadline)
    assert after.match.seq == room.match.seq
    assert after.deadline > fake_clock.now


def test_background_work_answers_and_none_begins_once_it_is_stopped():
    background = Background()
    assert background.run(pow, 2, 5) == 32
    background.stop()
    with pytest.raises(BrokenExecutor):
        background.run(pow, 2, 5)
