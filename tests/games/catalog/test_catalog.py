import re

from django.template.loader import get_template

from games.bots.levels import LEVELS
from games.engine.catalog import PRESETS, VARIANTS, board_keys, make_rules
from games.words import catalog
from games.words.labels import OPTION_NAMES
from tests.support.server import ROOT


def test_the_rules_and_the_words_list_the_same_things():
    assert set(catalog.GAMES) == set(board_keys())
    assert sorted([*catalog.GAMES, *catalog.OTHER_PRESETS]) == sorted(PRESETS)
    assert tuple(catalog.BOTS) == LEVELS
    assert {name for variant in VARIANTS for name in make_rules(variant).options} == set(OPTION_NAMES)
    assert all(game.blurb and game.art for game in map(catalog.words_for, PRESETS))
    assert sorted(key for family in catalog.FAMILIES for key in family.presets) == sorted(PRESETS)
    assert all(get_template(catalog.GAMES[board].rules_page) for board in board_keys())


def test_traits_say_what_a_page_needs_to_know():
    assert make_rules("mexican_train", 2, {"last_engine": 6}).traits(3) == {
        "surface": "trains",
        "low_wins": True,
        "rounds": 7,
        "target": None,
        "count_multiples": (),
        "pips_rounded_to": 1,
        "sides": ((0,), (1,)),
        "set": 12,
        "hand": 16,
        "held_out": ("10-10",),
        "scoreboard": "points",
        "count_divided": False,
        "draws": True,
        "leftovers": "own",
        "get_in": 0,
        "pass_bonus": 0,
        "out_bonus": 0,
        "double_blank": 0,
    }
    fives = make_rules("fives", 4, {"teams": True}).traits(1)
    assert (fives["surface"], fives["target"], fives["count_multiples"], fives["held_out"]) == ("tree", 250, (5,), ())
    assert fives["sides"] == ((0, 2), (1, 3))


def test_no_script_style_or_template_tests_a_games_name():
    # "draw" is also a move and "block" a word of CSS, so those two can be caught only beside `variant`.
    names = "|".join(key for key in PRESETS if key not in ("draw", "block"))
    by_name = re.compile(rf"""["']({names})["']|variant\s*(\?|[!=]=+\s*["'])|data-variant""")
    files = [
        path for pattern in ("static/**/*.js", "static/**/*.css", "templates/**/*.html") for path in ROOT.glob(pattern)
    ]
    lines = [(path.name, line) for path in files for line in path.read_text().splitlines()]
    assert [(name, line) for name, line in lines if by_name.search(re.sub(r'id="\w+"|\{% url .*?%\}', "", line))] == []
