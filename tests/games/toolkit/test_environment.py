"""The PettingZoo environment."""

import runpy
import sys
from importlib.util import find_spec
from random import Random
from unittest.mock import patch

import numpy as np
import pytest

from games.bots.arena import Arena
from games.bots.margins import margin
from games.engine.catalog import PRESETS, VARIANTS, preset_rules
from games.engine.view import seat_view
from games.toolkit import DominoesError, new_match, play
from games.toolkit.encoding import Encoding
from tests.games.bots.positions import arranged, with_hidden
from tests.support.examples import run_example
from tests.support.needs import missing

# PettingZoo warns of this when a match is over.
pytestmark = pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")


@pytest.fixture
def env():
    """PettingZoo is imported late, so that only the worker that runs these tests pays for it."""
    if not find_spec("pettingzoo"):
        missing("PettingZoo", "pip install '.[pettingzoo]', on Python 3.14 or older")
    from games.toolkit.environment import env

    return env


def assert_passes_pettingzoos_tests(make, cycles):
    from pettingzoo.test import api_test, seed_test

    api_test(make(), cycles)
    seed_test(make, cycles)


def random_steps(table, seed):
    """Plays a match, stopping before each move. The table is left at its last position."""
    table.reset(seed=seed)
    random = Random(seed)
    while table.match.legal:
        yield table.match
        table.step(table.encoding.actions[random.choice(table.match.legal)])


def as_bytes(observation):
    return {name: array.tobytes() for name, array in observation.items()}


@pytest.mark.parametrize("game", PRESETS)
def test_every_preset_passes_pettingzoos_own_tests(env, game):
    assert_passes_pettingzoos_tests(lambda: env(game), cycles=15)


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [("fives_one_round", 3, {}), ("train_chain", 8, {"first_engine": 0}), ("chicken_foot", 8, {"first_engine": 0})],
)
def test_they_pass_to_the_end_of_a_match_at_other_seats(env, game, seats, options):
    assert_passes_pettingzoos_tests(lambda: env(game, seats, options=options, reward="points"), cycles=1000)


def test_a_new_game_needs_no_code_here(env):
    with patch.dict(PRESETS), patch.dict(VARIANTS):
        runpy.run_module("tests.games.catalog.toy")
        assert_passes_pettingzoos_tests(lambda: env("heap", 3, render_mode="human"), cycles=1000)


@pytest.mark.parametrize("game", ["all_fives", "partners", "cut_throat", "fives_threes", "train_chain", "chicken_foot"])
def test_the_mask_is_the_legal_moves_and_hidden_tiles_change_no_observation(env, game):
    table, random, swaps = env(game, PRESETS[game].seat_counts[-1]).unwrapped, Random(1), 0
    for match in random_steps(table, 1):
        if match.pad:
            break
        mask = table.observe(table.agent_selection)["action_mask"]
        assert {table.encoding.moves[action] for action in np.flatnonzero(mask)} == set(match.legal)
        seat, position = random.randrange(match.rules.seats), match.rounds[-1].position
        seen = as_bytes(table.observe(f"player_{seat}"))
        hidden = [tile for pile in (*position.hands, position.boneyard) for tile in pile]
        hidden = [tile for tile in random.sample(hidden, len(hidden)) if tile not in position.hands[seat]]
        hands = [own if each == seat else tuple(hidden.pop() for _ in own) for each, own in enumerate(position.hands)]
        swapped = with_hidden(match.rules, position, tuple(hands), tuple(hidden))
        table.match = match._replace(rounds=(match.rounds[-1]._replace(position=swapped, deal=None),))
        assert as_bytes(table.observe(f"player_{seat}")) == seen
        table.match, swaps = match, swaps + (swapped.hands != position.hands)
    assert swaps > 5


def test_an_observation_says_what_the_docs_say():
    match = arranged("fives", ["6-6 6-5 4-3", "6-3 2-0 1-0"], "6-6 6-3@6-6 4-3@6-3 draw pass", boneyard="1-1")
    encoding = Encoding(match.rules)
    parts = encoding.parts(encoding.observe(seat_view(match, 1))["observation"])

    def tiles(row):
        return {encoding.tiles[index] for index in np.flatnonzero(row)}

    assert tiles(parts["hand"]) == {"2-0", "1-0", "1-1"}
    assert list(map(tiles, parts["played"])) == [{"6-3"}, {"6-6", "4-3"}]
    assert [parts["order"][encoding.tiles.index(tile)] * 3 for tile in ("6-6", "6-3", "4-3")] == [1, 2, 3]
    assert list(map(tiles, [*parts["drew_after"], *parts["passed_after"]])) == [{"4-3"}, set()] * 2
    assert {(encoding.places[place], number) for place, number in np.argwhere(parts["ends"])} == {
        ("6-6", 6),
        ("4-3", 4),
    }
    amounts = [*parts["seat"], *parts["turn"], *parts["hand_sizes"], *parts["scores"], *parts["count"]]
    assert amounts == pytest.approx([0, 1, 0, 1, 0.3, 0.1, 0.15, 0, 0.16])


def test_an_encoding_serves_a_longer_match_but_not_another_set():
    view = seat_view(new_match("mexican_train", seed=1), 0)
    own, shorter, smaller = (
        Encoding(preset_rules("mexican_train", 2, options)) for options in ({}, {"first_engine": 1}, {"set": 9})
    )
    assert as_bytes(shorter.observe(view)) == as_bytes(own.observe(view))
    with pytest.raises(DominoesError, match="other tiles, seats or trains"):
        smaller.observe(view)


def test_the_actions_are_as_many_as_the_docs_say():
    encodings = [Encoding(preset_rules(game)) for game in ("draw", "cuban", "mexican_train")]
    assert [len(encoding.actions) for encoding in encodings] == [815, 3083, 822]


@pytest.mark.parametrize(("game", "seats", "loss"), [("partners", 4, -1), ("chicken_foot_short", 3, -0.5)])
def test_rewards_add_up_to_the_result_or_to_the_lead(env, game, seats, loss):
    def totals(reward):
        table = env(game, seats, reward=reward)
        steps = [list(table.rewards.values()) for _ in random_steps(table, 2)]
        return table.match, np.sum([*steps, list(table.rewards.values())], axis=0).tolist()

    match, results = totals("win")
    assert results == [1 if seat in match.winners else loss for seat in range(seats)]
    assert totals("points")[1] == pytest.approx([margin(match.rules, match.scores, seat) for seat in range(seats)])


def test_a_seed_deals_as_new_match_does_and_settles_later_resets(env):
    def deals():
        table = env()
        return [table.reset(seed) or table.match.rounds[0].deal for seed in (np.int64(7), None, None)]

    assert deals()[0] == new_match(seed=7).rounds[0].deal
    assert (deals(), len(set(deals()))) == (deals(), 3)


@pytest.mark.parametrize(
    ("action", "problem"),
    [(1, '"pass" cannot be played'), (-1, "from 0 to 814, not -1"), (None, "not null"), (np.ones(2, int), "action: ")],
)
def test_a_bad_action_is_named_and_changes_nothing(env, action, problem):
    table = env()
    table.reset(seed=1)
    before = table.match
    with pytest.raises(DominoesError, match=problem):
        table.step(action)
    assert table.match is before


def test_it_renders_what_the_seat_on_turn_sees(env):
    table = env("fives", render_mode="ansi").unwrapped
    table.match = play(arranged("fives", ["6-6 6-5 4-3", "6-3 2-0 1-0"]), "6-6")
    assert table.render().splitlines()[-5:] == [
        "moves       6-6",
        "ends        6@6-6",
        "count       12",
        "seat 1      6-3 2-0 1-0",
        "legal       6-3@6-6",
    ]


def test_the_docs_examples_play_a_match_and_enter_the_arena(env, capsys):
    assert run_example("pettingzoo.md", 0)["table"].match.winners in ((0, 2), (1, 3))
    assert capsys.readouterr().out.count("gets 1.0") == 2
    choose = run_example("pettingzoo.md", 1)["choose"]
    assert Arena(preset_rules("partners"), (choose, "easy"), seed=1).play_one(1).winners


def test_without_the_extra_the_import_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(ImportError, match=r"pip install 'dominoes-site\[pettingzoo\]'"):
        runpy.run_path(find_spec("games.toolkit.environment").origin)
