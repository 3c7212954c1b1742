import pytest

from games.engine.catalog import PRESETS, make_rules, preset_of
from games.engine.errors import OptionError

LINE = {"set": 6, "hand": 7, "lead": "highest_double", "winner_leads": False, "teams": False}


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
    assert make_rules(variant).options == LINE | expected


def test_train_defaults():
    expected = {"set": 12, "hand": 16, "first_engine": 12, "last_engine": 1, "public_trains": 6}
    assert make_rules("mexican_train").options == expected


@pytest.mark.parametrize(
    ("variant", "highest", "hands"),
    [
        ("draw", 6, [7, 5, 5]),
        ("fives", 9, [7, 7, 7]),
        ("block", 6, [7, 7, 7]),
        ("mexican_train", 12, [16, 16, 15, 12, 12, 10, 10]),
        ("mexican_train", 9, [12, 10, 10]),
        ("mexican_train", 6, [7, 5, 5]),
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
