import math
import subprocess
import sys
from collections import Counter
from itertools import permutations
from random import Random

import numpy as np
import pytest

from games.bots.arena import greedy_move
from games.bots.choice import choose_move, tactics_for
from games.bots.knowledge import Knowledge
from games.bots.levels import levels_for
from games.bots.margins import margin
from games.bots.master.beliefs import History
from games.bots.master.config import RECIPES, network_name_for
from games.bots.master.evaluation import Evaluation
from games.bots.master.network import NETWORKS, trained_network
from games.bots.master.rounds import Rounds, effect_of
from games.bots.matches import play_match
from games.bots.strength import WIN_RATES
from games.engine.catalog import PRESETS, board_keys, make_rules
from games.engine.dealing import random_deal
from games.engine.match import Match
from games.engine.view import seat_view
from tests.games.bots.positions import arranged, random_play


def view_of(match):
    return seat_view(match, match.turn)


def presets_with_networks():
    return {key: preset.rules for key, preset in PRESETS.items() if network_name_for(preset.rules)}


def chance_that_it_holds(beliefs, seat, tile):
    return beliefs.weights @ [tile in position.hands[seat] for position in beliefs.rounds.positions]


def believed(view, deals, moves_read):
    knowledge = Knowledge(view)
    network = trained_network(network_name_for(knowledge.rules))
    return History(knowledge).sample(network, deals, moves_read, np.random.default_rng(1))


def by_network(view):
    knowledge = Knowledge(view)
    return Evaluation(knowledge, network_name_for(knowledge.rules)).best(Random(1), 0)


def test_each_recipe_has_a_network_of_its_own_and_no_other_is_shipped():
    for name, recipe in RECIPES.items():
        assert set(map(network_name_for, recipe.rules())) == {name}
    assert {path.stem for path in NETWORKS.iterdir()} == set(RECIPES)


def test_a_master_is_offered_only_where_one_beats_the_expert():
    for board in board_keys():
        over_expert = WIN_RATES[board][2:]
        assert ("master" in levels_for(PRESETS[board].rules)) == (over_expert > (0.5,))
    odd = make_rules("draw", 2, {"set": 9, "hand": 3})
    assert "master" not in levels_for(odd)
    for match in random_play(odd, Random(1)):
        if match.legal:
            master, expert = (choose_move(view_of(match), level, 1, 0.05) for level in ("master", "expert"))
            assert master == expert


@pytest.mark.parametrize("preset", presets_with_networks())
def test_it_moves_legally_and_its_deals_fit_the_true_position(preset):
    random = Random(preset)
    moments = [match for match in random_play(presets_with_networks()[preset], random, 3) if len(match.legal) > 1]
    for match in random.sample(moments, 3):
        view, true = view_of(match), match.rounds[-1].position
        assert choose_move(view, "master", 1, 0.1, time_cap=math.inf) in match.legal
        for position in believed(view, 10, 4).rounds.positions:
            assert list(map(len, position.hands)) == list(map(len, true.hands))
            assert sorted(sum(position.hands, position.boneyard)) == sorted(sum(true.hands, true.boneyard))
            assert (set(position.hands[view.seat]), set(position.legal)) == (set(view.hand), set(view.legal))
            assert position[2:6] == true[2:6]


def test_unread_deals_are_all_as_likely_as_each_other():
    """The sampled deals are compared with every way of dealing the last few tiles that agrees with the passes."""
    for seed in range(40):
        for match in random_play(PRESETS["partners"].rules, Random(seed)):
            if match.legal and len((knowledge := tactics_for(view_of(match)).knowledge).unseen) == 7:
                slots = [(seat, allowed) for seat, hand in enumerate(knowledge.slots) for allowed in hand]
                if len({allowed for _, allowed in slots}) == 3:
                    break
        else:
            continue
        break
    held, ways = Counter(), 0
    for order in permutations(knowledge.unseen):
        if all(tile in allowed for tile, (_, allowed) in zip(order, slots, strict=True)):
            ways += 1
            held.update((seat, tile) for tile, (seat, _) in zip(order, slots, strict=True))
    beliefs = believed(view_of(match), 4000, 0)
    for seat in range(4):
        for tile in knowledge.unseen:
            assert chance_that_it_holds(beliefs, seat, tile) == pytest.approx(held[seat, tile] / ways, abs=0.04)


def test_a_rival_who_passed_up_twenty_points_is_unlikely_to_have_had_them():
    match = arranged("fives", ["6-4 4-1 2-0 3-0 1-0 3-1 2-1", "6-6 4-2 5-0 5-1 3-2 5-3 1-1"], "6-6 6-4@6-6 4-2@6-4")
    unread, read = (chance_that_it_holds(believed(view_of(match), 1000, moves), 1, "4-4") for moves in (0, 9))
    assert read < unread / 3


def test_a_partners_choices_tell_where_the_tiles_are():
    """Over seeded rounds, the partner's true tiles seem likelier once its choices are read."""
    rules, gains = make_rules("block", 4, {"teams": True, "rounds": 1}), []
    for seed in range(8):
        views = []

        def noted(view, views=views):
            views.append(view)
            return by_network(view)

        played = play_match(rules, noted, Random(seed)).rounds[0]
        view = next(view for view in views if len(view.moves) >= 10)
        partner = (view.seat + 2) % 4
        hand = [tile for tile in played.deal.order[7 * partner :][:7] if not any(m[:3] == tile for m in view.moves)]
        unread, read = (believed(view, 200, moves) for moves in (0, 24))
        gains += [
            chance_that_it_holds(read, partner, each) - chance_that_it_holds(unread, partner, each) for each in hand
        ]
    assert np.mean(gains) > 0.02


@pytest.mark.parametrize("name", RECIPES)
def test_each_network_outscores_greedy(name):
    rules, lead = RECIPES[name].rules()[0], 0
    for deal in range(12 if rules.surface == "tree" else 3):
        for side in rules.sides[:2]:
            match = Match(rules).deal(random_deal(Match(rules), Random(deal)))
            while match.legal:
                view = view_of(match)
                match = match.play((by_network if view.seat in side and view.legal[1:] else greedy_move)(view))
            lead += margin(rules, match.scores, side[0])
    assert lead > 0


def test_the_work_is_counted(monkeypatch):
    weighed, after = [], Rounds.after
    monkeypatch.setattr(
        Rounds, "after", lambda self, which, moves: weighed.append(len(moves)) or after(self, which, moves)
    )
    for match in random_play(PRESETS["partners"].rules, Random(1)):
        if len(set(map(effect_of, match.legal))) > 1:
            weighed.clear()
            Evaluation(Knowledge(view_of(match)), "partners").measure(list(match.legal[:4]), Random(1), 3000)
            assert 500 < sum(weighed) < 6000


def test_numpy_is_imported_only_once_a_master_thinks():
    program = (
        "import sys; from tests.games.bots.positions import *; from games.bots.review import hints;"
        "from games.engine.view import seat_view;"
        "match = arranged('draw', ['6-5 4-3 2-1', '1-0 2-0 3-0'], lead='lot');"
        "hints.hint_for(seat_view(match, 0), 'master', 1, effort=0); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.call([sys.executable, "-c", program]) == 0
