from random import Random

from games.engine.catalog import make_rules
from games.engine.tiles import HALVES
from games.engine.view import public_view
from tests.support.matches import arranged, played, random_match


def marks(match):
    return [train["id"] for train in public_view(match)["table"]["trains"] if train["marked"]]


def test_only_the_owners_own_tile_takes_a_mark_off():
    match = arranged("mexican_train", ["12-4 12-1 4-2 9-9", "1-0 8-7 7-6 6-5"], boneyard="3-3")
    match = played(match, "12-4@s0 draw pass 12-1@s1")
    assert marks(match) == ["s1"]
    assert marks(match.play("1-0@s1")) == []


def test_playing_elsewhere_leaves_the_mark_on():
    match = arranged("mexican_train", ["12-4 12-1 4-2 9-9", "1-0 8-7 7-6 6-5"], boneyard="3-3")
    assert marks(played(match, "12-4@s0 draw pass 12-1@p0 1-0@p0")) == ["s1"]


def test_public_trains_are_started_in_order_up_to_the_limit():
    hands = ["12-4 12-1 12-2 9-9", "12-5 12-3 12-6 8-8"]
    match = played(arranged("mexican_train", hands, boneyard="0-0", public_trains=2), "12-4@s0 12-5@s1 12-1@p0")
    assert {move for move in match.legal if move.startswith("12-3")} == {"12-3@p1"}
    assert match.play("12-3@p1").legal == ("draw",)


def test_a_double_is_covered_by_its_player_and_that_ends_the_turn():
    match = played(arranged("mexican_train", ["12-5 5-5 5-3 12-1", "12-9 9-1 8-8 7-7"]), "12-5@s0 12-9@s1 5-5@s0")
    assert (match.turn, match.legal, public_view(match)["table"]["open_double"]) == (0, ("5-3@s0",), "s0")
    match = match.play("5-3@s0")
    assert (match.turn, public_view(match)["table"]["open_double"]) == (1, None)


def test_engines_count_down_and_the_lowest_total_wins():
    rules = make_rules("mexican_train", 3, {"set": 6, "first_engine": 2, "last_engine": 0})
    positions = list(random_match(Random(1), rules))
    engines = [public_view(match)["table"]["engine"] for match in positions if not match.rounds[-1].moves]
    assert engines == ["2-2", "1-1", "0-0"]
    last = positions[-1]
    assert last.winners == (last.scores.index(min(last.scores)),)


def test_a_round_is_blocked_exactly_when_nothing_could_be_played_on_any_train():
    rules = make_rules("mexican_train", 2, {"set": 6, "hand": 12, "last_engine": 6, "public_trains": 1})
    blocked = 0
    for seed in range(150):
        for match in random_match(Random(seed), rules):
            position = match.rounds[-1].position
            ends = {train["end"] for train in public_view(match)["table"]["trains"]}
            is_stuck = not position.boneyard and not any(ends & set(HALVES[t]) for h in position.hands for t in h)
            if all(position.hands):
                assert (position.outcome is not None) == is_stuck
                blocked += is_stuck
    assert blocked > 5
