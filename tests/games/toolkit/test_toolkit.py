"""The public Python API."""

import subprocess
import sys

import pytest

from games import toolkit
from games.engine.records import final_match
from games.toolkit import DominoesError, SeatView, bot_move, describe_table, new_match, play, seat_view, write_record
from tests.games.bots.positions import arranged
from tests.support.examples import examples_in, run_example
from tests.support.server import ROOT

MATCH = new_match("block", seed=1, options={"lead": "lot"})
VIEW = seat_view(MATCH, MATCH.turn)


def played_out(match, index=0):
    while match.turn is not None:
        match = play(match, match.legal[index])
    return match


def test_the_docs_ten_lines_play_a_match_with_no_django_and_no_numpy():
    (example,) = examples_in("python.md")
    assert len(example.splitlines()) <= 10
    check = "import sys; assert match.winners and not {'django', 'numpy'} & set(sys.modules)"
    done = subprocess.run([sys.executable, "-c", example + check], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[-1].startswith("Scores: (")


def test_the_docs_call_of_choose_move_works():
    assert run_example("bots.md", 0, match=MATCH)["move"] in MATCH.legal


def test_the_docs_name_all_that_is_public_and_all_that_a_view_holds():
    page = (ROOT / "docs/programming/python.md").read_text(encoding="utf-8")
    names = (*toolkit.__all__, *SeatView._fields)
    assert [name for name in names if f"`{name}`" not in page and f"`{name}(" not in page] == []


def test_a_seed_fixes_every_deal_whatever_is_played():
    def deals(seed, index):
        return [each.deal.order for each in played_out(new_match(seed=seed), index).rounds]

    assert deals(1, 0) == deals(1, -1)
    assert len({*deals(1, 0), *deals(2, 0), *deals(None, 0), *deals(None, 0)}) == 20


def test_a_match_with_house_rules_leaves_a_record_that_replays():
    match = played_out(new_match("train_chain", 3, seed=1, options={"last_engine": 11}))
    assert (len(match.pad), len(match.scores), match.rules.options["opening"]) == (2, 3, "chain")
    assert final_match(write_record(match)).rounds == match.rounds


def test_a_move_may_be_written_backwards_and_shows_on_the_table():
    tile = next(tile for tile in MATCH.legal if tile != tile[::-1])
    after = play(MATCH, f" {tile[::-1]} ")
    ends = describe_table(seat_view(after, 0))["ends"]
    assert [(end["tile"], end["number"]) for end in ends] == [(tile, int(tile[0])), (tile, int(tile[2]))]


def test_points_now_gives_the_count_that_a_move_would_score():
    view = seat_view(arranged("fives", ["6-6 6-5 4-3", "6-3 6-1 1-0"], "6-6"), 1)
    assert [toolkit.points_now(view, move) for move in ("3-6@6-6", "6-1@6-6")] == [15, 0]


def test_a_bots_move_follows_from_its_seed():
    moves = [bot_move(VIEW, "easy", seed=seed) for seed in range(9)]
    assert moves == [bot_move(VIEW, "easy", seed=seed) for seed in range(9)]
    assert len(set(moves)) > 1


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        (lambda: new_match("chess"), 'game: must be one of "draw", '),
        (lambda: new_match("draw", 5), "seats: must be a whole number from 2 to 4 in draw, not 5"),
        (lambda: new_match(seed=1.5), "seed: must be a whole number"),
        (lambda: new_match(options={"colour": 1}), "colour: is not an option of draw"),
        (lambda: new_match(options="teams"), "options: must be"),
        (lambda: play(MATCH, "pass"), f'"pass" cannot be played: a tile fits.* Legal now: {MATCH.legal[0]} '),
        (lambda: play(MATCH, 3), "3 cannot be played: a move is draw, "),
        (lambda: play(VIEW, "pass"), "play takes a match"),
        (lambda: play(played_out(MATCH), "pass"), "the match is over"),
        (lambda: seat_view(MATCH, -1), "seat: must be from 0 to 1, not -1"),
        (lambda: seat_view(MATCH, None), "seat: must be from 0 to 1, not None"),
        (lambda: bot_move(MATCH), "a view is needed"),
        (lambda: toolkit.points_now(VIEW, "pass"), "move: must be one of"),
        (lambda: describe_table(MATCH), "a view is needed"),
        (lambda: bot_move(VIEW, "wizard"), 'level: must be one of "easy", '),
        (lambda: bot_move(VIEW, effort=2), "effort: must be from 0 to 1"),
        (lambda: bot_move(seat_view(MATCH, 1 - MATCH.turn), "greedy"), "has no move to make"),
    ],
)
def test_a_bad_argument_is_named(call, problem):
    with pytest.raises(DominoesError, match=problem):
        call()
