import pytest

from games.engine.errors import IllegalMoveError
from games.engine.view import public_view
from tests.support.matches import arranged, arranged_deal, played

GOING_OUT = "6-6 6-3@6-6 3-2@6-3 6-4@6-6 5-4@6-4"


def test_the_lots_winner_leads_any_tile():
    match = arranged("draw", ["6-6 3-2 5-4", "6-3 6-4 1-0"], first=1, lead="lot")
    assert (match.turn, match.legal) == (1, ("6-3", "6-4", "1-0"))


def test_the_higher_number_breaks_a_tie_of_pips_for_the_lead():
    assert arranged("draw", ["5-4 1-0 2-0", "6-3 2-1 3-0"]).legal == ("6-3",)


@pytest.mark.parametrize(("winner_leads", "turn", "legal"), [(True, 0, ("1-0", "2-0", "3-0")), (False, 1, ("5-5",))])
def test_whoever_went_out_leads_only_by_option(winner_leads, turn, legal):
    match = played(arranged("draw", ["6-6 3-2 5-4", "6-3 6-4 1-0"], winner_leads=winner_leads), GOING_OUT)
    match = match.deal(arranged_deal(match, ["1-0 2-0 3-0", "5-5 2-1 3-1"]))
    assert (match.turn, match.legal) == (turn, legal)


def test_after_a_blocked_round_the_lead_goes_by_the_usual_rule():
    match = arranged("block", ["6-6 2-1 1-0", "6-1 6-2 5-4"], winner_leads=True)
    match = played(match, "6-6 6-1@6-6 2-1@6-1 6-2@2-1")
    assert match.rounds[0].position.outcome.reason == "blocked"
    assert match.deal(arranged_deal(match, ["1-0 2-0 3-0", "5-5 2-1 3-1"])).legal == ("5-5",)


@pytest.mark.parametrize(("pips", "bonus"), [("2-0", 0), ("2-1", 5), ("5-2", 5), ("5-3", 10)])
def test_fives_rounds_the_pips_to_the_nearest_five(pips, bonus):
    match = played(arranged("fives", ["6-6 3-2 5-4", f"6-3 6-4 {pips}"]), GOING_OUT)
    assert match.rounds[0].position.outcome.bonus == (bonus, 0)


def test_the_score_shown_is_the_score_paid():
    """A count of 30 with 2 pips left in the other hand scores 30, and a bonus of 0."""
    match = arranged("fives", ["9-9 7-1 6-6", "9-1 7-6 2-0"], set=9)
    match = played(match, "9-9 9-1@9-9 7-1@9-1 7-6@7-1")
    earlier = match.scores[0]
    match = match.play("6-6@7-6")
    view = public_view(match)
    assert (view["count"], view["points"][-1], view["sheet"]["pips"], view["sheet"]["bonus"]) == (
        30,
        30,
        [0, 2],
        (0, 0),
    )
    assert view["scores"][0] == view["sheet"]["play"][0] == earlier + 30


def test_no_pips_are_added_when_the_last_tiles_count_reaches_the_target():
    match = arranged("fives", ["9-9 7-1 6-6", "9-1 7-6 8-8"], set=9, target=55)
    match = played(match, "9-9 9-1@9-9 7-1@9-1 7-6@7-1 6-6@7-6")
    assert (match.phase, match.scores, match.winners) == ("finished", (55, 0), (0,))


def test_partners_share_a_score_and_do_not_score_each_other():
    match = arranged("block", ["6-6 4-3 1-0", "6-5 3-2 5-5", "5-4 2-0 4-4", "4-1 6-1 3-3"], teams=True, target=5)
    match = played(match, "6-6 6-5@6-6 5-4@6-5 6-1@6-6 4-3@5-4 3-2@4-3 2-0@3-2 4-1@6-1 1-0@2-0")
    assert (match.scores, match.winners) == ((16, 0, 16, 0), (0, 2))


def test_equal_totals_share_the_win():
    match = played(arranged("draw", ["6-6 3-2 5-4", "6-3 6-4 0-0"], rounds=1), GOING_OUT)
    assert match.winners == (0, 1)


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "3-2", "does_not_fit"),
        ("6-6", "draw", "must_play"),
        ("6-6", "pass", "must_play"),
        ("6-6", "6-5@6-6", "not_in_hand"),
        ("6-6", "6-3", "does_not_fit"),
        ("6-6 6-3@6-6 3-2@6-3", "pass", "must_draw"),
        ("6-6 6-3@6-6 3-2@6-3 draw", "draw", "cannot_draw"),
    ],
)
def test_an_illegal_move_says_why(moves, move, reason):
    match = played(arranged("fives", ["6-6 3-2 5-4", "6-3 1-1 1-0"], boneyard="0-0"), moves)
    with pytest.raises(IllegalMoveError) as refused:
        match.play(move)
    assert refused.value.reason == reason


def test_with_three_sides_the_best_of_the_rest_win_a_resignation():
    match = played(arranged("fives", ["6-6 1-0 2-0", "6-3 1-1 2-1", "5-5 4-4 3-1"]), "6-6 6-3@6-6")
    assert match.stop("resigned", 0).winners == (1,)
    assert match.stop("resigned", 1).winners == (0, 2)
    assert match.stop("called_off").winners == ()
