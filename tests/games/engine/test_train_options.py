"""The opening chain, free play, and doubles that wait."""

from random import Random

import pytest

from games.engine.catalog import make_rules
from games.engine.errors import IllegalMoveError
from games.engine.highlights import best_play
from games.engine.match import plain_move
from games.engine.tiles import DOUBLES, HALVES, tile_of
from games.engine.view import public_view
from tests.support.matches import arranged, played, random_match


def train(hands, moves, boneyard="", **options):
    return played(arranged("mexican_train", hands, boneyard, last_engine=12, **options), moves)


def table(match):
    return public_view(match)["table"]


def test_a_free_first_turn_may_start_the_public_train():
    assert set(train(["12-4 1-1 2-2", "3-3 4-4 5-5"], "", opening="free").legal) == {"12-4@s0", "12-4@p0"}


def test_a_drawn_tile_may_be_followed_and_done_marks_nothing():
    match = train(["4-2 1-1 3-3", "12-5 6-6 7-7"], "draw 12-4@s0", "12-4", opening="chain")
    assert (match.legal, table(match)["only"]) == (("4-2@s0", "done"), "chain")
    match = match.play("done")
    assert (match.turn, [each["id"] for each in table(match)["trains"] if each["marked"]]) == (1, [])


def test_others_cannot_tell_whether_a_chain_could_go_on():
    could, could_not = (
        train([f"12-4 {tile} 3-3", "12-5 6-6 7-7"], "12-4@s0", opening="chain") for tile in ("4-2", "2-1")
    )
    assert public_view(could) == public_view(could_not)


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [("", "done", "no_chain"), ("12-4@s0", "draw", "in_chain"), ("12-4@s0", "pass", "in_chain")],
)
def test_a_move_out_of_place_in_a_chain_is_refused_with_its_cause(moves, move, reason):
    with pytest.raises(IllegalMoveError) as refused:
        train(["12-4 2-1 3-3", "12-5 6-6 7-7"], moves, opening="chain").play(move)
    assert refused.value.reason == reason


def test_the_clock_lays_what_fits_before_it_says_done():
    assert [plain_move(legal) for legal in [("4-2@s0", "6-4@s0", "done"), ("done",)]] == ["6-4@s0", "done"]


def test_waiting_doubles_open_in_the_order_played():
    hands = ["12-4 4-4 4-1 9-9", "12-5 5-5 5-2 8-8"]
    match = train(hands, "12-4@s0 4-4@s0 done 12-5@s1 5-5@s1", opening="chain")
    assert (table(match)["open_double"], table(match)["waiting"]) == (None, ["s0", "s1"])
    match = match.play("done")
    assert (match.legal, table(match)["waiting"]) == (("4-1@s0",), ["s1"])
    assert match.play("4-1@s0").legal == ("5-2@s1",)


def test_the_first_to_lay_a_whole_hand_wins_the_round():
    match = train(["12-4 4-2 2-1", "12-5 5-3 3-3", "12-6 9-9 8-8"], "12-4@s0 4-2@s0 2-1@s0", opening="chain")
    match = played(match, "12-5@s1 5-3@s1 3-3@s1 12-6@s2 done")
    assert (public_view(match)["sheet"]["winner"], match.scores) == (0, (0, 0, 34))
    assert (best_play(match).seat, best_play(match).tile) == (0, "2-1")


def test_after_a_double_a_player_who_has_drawn_draws_again():
    match = train(["12-4 9-9 8-8", "12-5 7-7 6-6"], "12-4@s0 12-5@s1 draw 4-4@s0", "4-4 1-0", after_double="anywhere")
    assert (match.turn, match.legal) == (0, ("draw",))
    match = played(match, "draw pass")
    assert (match.turn, table(match)["open_double"], table(match)["trains"][0]["marked"]) == (1, "s0", True)


def test_the_double_blank_is_itemised():
    match = train(
        ["12-4 4-2 2-1", "0-0 1-0 3-3"], "12-4@s0 4-2@s0 2-1@s0 draw pass", "5-5", opening="chain", double_blank=25
    )
    sheet = public_view(match)["sheet"]
    assert (sheet["pips"], sheet["bonus"]) == ([0, 17], (0, 42))
    assert sheet["items"] == [{"kind": "double_blank", "seat": 1, "points": 25}]


@pytest.mark.parametrize("opening", ["one_tile", "free", "chain"])
def test_a_double_that_is_not_dead_is_covered_open_or_waiting(opening):
    options = {
        "set": 6,
        "hand": 8,
        "last_engine": 5,
        "public_trains": 1,
        "opening": opening,
        "after_double": "anywhere",
    }
    dead_ones = 0
    for seed in range(60):
        for match in random_match(Random(seed), make_rules("mexican_train", 3, options)):
            current, shown = match.rounds[-1], table(match)
            if match.phase != "playing" or not current.moves:
                continue
            last = {move.partition("@")[2]: tile_of(move) for move in current.moves if tile_of(move)}
            dead = [each for each in shown["trains"] if each["dead"]]
            bare = {name for name, tile in last.items() if tile in DOUBLES}
            assert bare == {*shown["waiting"], shown["open_double"], *(each["id"] for each in dead)} - {None}
            unplayed = [*current.position.boneyard, *(tile for hand in current.position.hands for tile in hand)]
            assert not any(each["end"] in HALVES[tile] for each in dead for tile in unplayed)
            if tile_of(current.moves[-1]) in DOUBLES and current.position.hands[current.movers[-1]]:
                assert match.turn == current.movers[-1]
            dead_ones += len(dead)
    assert dead_ones
