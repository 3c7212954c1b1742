import pytest

from games.engine.catalog import PRESETS, make_rules, preset_of
from games.engine.errors import OptionError

LINE = {"set": 6, "hand": 7, "lead": "highest_double", "winner_leads": False, "later_lead": "as_first", "teams": False}
OWN = {
    "draw": {"pips_of": "opponents"},
    "block": {"pips_of": "opponents", "capicua": 0, "chuchazo": 0, "pass_bonus": 0, "early_bonus": False},
    "fives": {"get_in": 0},
}


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("draw", {"spinners": "all", "drawing": "until_playable", "blocked": "lightest", "rounds": 5, "target": None}),
        ("block", {"spinners": "none", "drawing": "never", "blocked": "lightest", "rounds": None, "target": 100}),
        (
            "fives",
            {"spinners": "all", "drawing": "once", "blocked": "last_player", "rounds": None, "target": 250}
            | {"lead_scores": False},
        ),
    ],
)
def test_line_defaults(variant, expected):
    assert make_rules(variant).options == LINE | OWN[variant] | expected


def test_train_defaults():
    expected = {"set": 12, "hand": 16, "first_engine": 12, "last_engine": 1, "public_trains": 6}
    expected |= {"opening": "one_tile", "after_double": "cover", "double_blank": 0}
    assert make_rules("mexican_train").options == expected


def test_the_other_games_defaults():
    assert make_rules("six_love").options == {"target": 6, "love": True, "teams": False}
    assert make_rules("fives_threes").options == {"hand": 7, "target": 61, "teams": False}
    expected = {"set": 9, "hand": 7, "first_engine": 9, "last_engine": 0, "toes": 4, "double_blank": 50}
    assert make_rules("chicken_foot").options == expected
    assert [make_rules("six_love", seats).hand_size for seats in (2, 3, 4)] == [14, 9, 7]
    assert [make_rules("fives_threes", seats).hand_size for seats in (2, 3, 4)] == [7, 5, 5]


@pytest.mark.parametrize(
    ("variant", "highest", "hands"),
    [
        ("draw", 6, [7, 5, 5]),
        ("fives", 9, [7, 7, 7]),
        ("block", 6, [7, 7, 7]),
        ("mexican_train", 12, [16, 16, 15, 12, 12, 10, 10]),
        ("mexican_train", 9, [12, 10, 10]),
        ("mexican_train", 6, [7, 5, 5]),
        ("chicken_foot", 12, [7, 7, 7, 7, 7, 7, 7]),
        ("chicken_foot", 9, [7, 7, 7, 7, 7, 7, 6]),
        ("chicken_foot", 6, [7, 5, 5]),
    ],
)
def test_the_hand_follows_the_seats(variant, highest, hands):
    assert [make_rules(variant, 2 + extra, {"set": highest}).hand_size for extra in range(len(hands))] == hands


@pytest.mark.parametrize(
    ("variant", "seats", "options", "named"),
    [
        ("chess", 2, {}, "variant"),
        ("draw", 5, {}, "seats"),
        ("draw", True, {}, "seats"),
        ("mexican_train", 9, {}, "seats"),
        ("draw", 2, [], "options"),
        ("draw", 2, {"spiners": "all"}, "spiners"),
        ("draw", 2, {"lead_scores": False}, "lead_scores"),
        ("mexican_train", 2, {"rounds": 3}, "rounds"),
        ("draw", 2, {"set": 12}, "set"),
        ("draw", 2, {"set": 6.0}, "set"),
        ("draw", 2, {"hand": "7"}, "hand"),
        ("draw", 2, {"hand": None}, "hand"),
        ("draw", 4, {"hand": 8}, "hand"),
        ("draw", 2, {"rounds": True}, "rounds"),
        ("draw", 2, {"winner_leads": 1}, "winner_leads"),
        ("draw", 2, {"rounds": 3, "target": 50}, "rounds and target"),
        ("draw", 2, {"rounds": None}, "rounds and target"),
        ("fives", 2, {"target": 4}, "target"),
        ("block", 3, {"teams": True}, "teams"),
        ("mexican_train", 5, {"set": 9}, "set"),
        ("mexican_train", 4, {"set": 6, "hand": 7}, "hand"),
        ("mexican_train", 2, {"set": 9, "first_engine": 10}, "first_engine"),
        ("mexican_train", 2, {"first_engine": 3, "last_engine": 4}, "last_engine"),
        ("mexican_train", 8, {"public_trains": 2}, "public_trains"),
        ("draw", 2, {"hand": 15, "set": 9}, "hand"),
        ("block", 2, {"winner_leads": True, "later_lead": "next_seat"}, "later_lead"),
        ("fives", 2, {"pips_of": "everyone"}, "pips_of"),
        ("draw", 2, {"capicua": 25}, "capicua"),
        ("block", 2, {"chuchazo": 101}, "chuchazo"),
        ("block", 2, {"get_in": 10}, "get_in"),
        ("fives", 2, {"get_in": 5}, "get_in"),
        ("fives_threes", 2, {"rounds": 3}, "rounds"),
        ("fives_threes", 2, {"teams": True}, "teams"),
        ("fives_threes", 3, {"hand": 10}, "hand"),
        ("six_love", 4, {"hand": 7}, "hand"),
        ("six_love", 4, {"target": 7}, "target"),
        ("mexican_train", 2, {"double_blank": 10}, "double_blank"),
        ("mexican_train", 2, {"toes": 4}, "toes"),
        ("chicken_foot", 5, {"set": 6}, "set"),
        ("chicken_foot", 8, {"hand": 7}, "hand"),
        ("chicken_foot", 2, {"toes": 5}, "toes"),
    ],
)
def test_an_impossible_option_is_refused_by_name(variant, seats, options, named):
    with pytest.raises(OptionError) as refused:
        make_rules(variant, seats, options)
    assert str(refused.value).startswith(f"{named}: ")


def test_giving_one_length_makes_the_other_null():
    assert make_rules("fives", 2, {"rounds": 1}).options["target"] is None
    assert make_rules("draw", 2, {"target": 50}).options["rounds"] is None


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_preset_is_recognised_when_written_out(preset):
    for seats in preset.seat_counts:
        written_out = make_rules(preset.variant, seats, preset.options).options
        assert preset_of(make_rules(preset.variant, seats, written_out)) == preset


def test_house_rules_are_no_preset():
    assert preset_of(make_rules("fives", 2, {"target": 100})) is None


def test_each_preset_counts_on_its_board():
    boards = {}
    for preset in PRESETS.values():
        boards.setdefault(preset.board, []).append(preset.key)
    assert boards == {
        "draw": ["draw", "draw_nine", "draw_one_line"],
        "fives": ["fives", "fives_one_round", "all_fives", "all_fives_150"],
        "block": ["block"],
        "partners": ["partners", "venezuelan", "partners_200", "dominican", "puerto_rican"],
        "cuban": ["cuban"],
        "mexican_train": ["mexican_train", "train_box", "train_12_to_6", "train_6_to_1", "train_chain", "train_free"],
        "six_love": ["six_love", "first_to_six", "cut_throat"],
        "fives_threes": ["fives_threes", "fives_threes_pairs"],
        "chicken_foot": ["chicken_foot", "chicken_foot_short"],
    }


def test_partners_on_double_nine_stay_on_the_partners_board():
    assert make_rules("block", 4, {"teams": True, "set": 9, "hand": 10, "lead": "lot"}).board == "partners"
