"""Every line of play of every lesson: each idea comes up, in order, and what the coach says then happens."""

import re
from functools import cache

import pytest

from dominoes_site.lessons import words
from dominoes_site.lessons.catalog import BOT_LEVEL, LEARNER, LESSONS
from dominoes_site.lessons.coach import cue_for
from dominoes_site.lessons.ideas import PLAIN
from games.bots.choice import choose_move
from games.engine.match import Match
from games.engine.tiles import PIPS, pips_in, tile_of
from games.engine.view import seat_view
from games.words import catalog
from scripts.lesson_deals import lines_of

MOST_TURNS_A_ROUND = 9
every_lesson = pytest.mark.parametrize("game", list(LESSONS))


@cache
def lines(game):
    return list(lines_of(LESSONS[game]))


def turns_with(*ideas):
    """Each position at which one is said, its values, and the matches after each way of playing the tile named."""
    turns = [turn for game in LESSONS for line in lines(game) for turn in line.turns if turn[1]["idea"] in ideas]
    assert {cue["idea"] for _, cue in turns} == set(ideas)
    for match, cue in turns:
        values = cue["values"]
        yield match, values, [match.play(move) for move in match.legal if tile_of(move) == values.get("tile")]


def position(match):
    return match.rounds[-1].position


def test_each_family_has_one_lesson():
    assert {words.lesson_for(family.key).game for family in catalog.FAMILIES} == LESSONS.keys()
    assert [lesson.rules().board for lesson in LESSONS.values()] == list(LESSONS) == list(words.ABOUT)


@every_lesson
def test_every_line_teaches_every_idea_in_order_and_ends_with_the_learner_out(game):
    plain, wanted = ([idea.__name__ for idea in ideas] for ideas in (PLAIN, LESSONS[game].ideas))
    assert lines(game)
    for match, turns in lines(game):
        assert [cue["idea"] for _, cue in turns if cue["idea"] not in plain] == wanted
        assert len(turns) <= MOST_TURNS_A_ROUND * len(match.rounds)
        assert position(match).outcome[:2] == ("out", LEARNER)


@every_lesson
def test_each_cue_has_its_sentence_names_a_tile_that_fits_and_follows_from_the_moves(game):
    sayings = words.sayings_of(LESSONS[game])
    for match, cue in (turn for line in lines(game) for turn in line.turns):
        given = {"name" if key == "seat" else key for key in cue["values"]}
        assert set(re.findall(r"%\((\w+)\)s", sayings[cue["idea"]])) <= given
        assert "tile" not in given or cue["values"]["tile"] in map(tile_of, match.legal)
    for match, cue in (*lines(game)[0].turns, *lines(game)[-1].turns):
        assert cue_for(LESSONS[game], match) == cue


@every_lesson
def test_the_bots_replies_depend_on_no_seed_or_effort(game):
    finished = lines(game)[0].match
    match = Match(finished.rules)
    for played in finished.rounds:
        match = match.deal(played.deal)
        for move in played.moves:
            assert match.turn == LEARNER or choose_move(seat_view(match, match.turn), BOT_LEVEL, 77, 0) == move
            match = match.play(move)


def test_the_scores_that_are_promised_are_given():
    for match, values, afters in turns_with("make_five", "best_score"):
        assert {after.rounds[-1].points[-1] for after in afters} == {values["points"]}
        assert values.get("count", match.table_count) == match.table_count
    for _, values, (after,) in turns_with("count_the_lead"):
        assert after.table_count == values["count"]
    for _, _, afters in turns_with("go_out", "out_for_the_side"):
        for after in afters:
            assert after.scores[LEARNER] == sum(map(pips_in, position(after).hands[1::2])) > 0


def test_what_is_said_of_the_next_move_comes_true():
    for _, values, (after,) in turns_with("shut_out"):
        assert (after.turn, after.legal) == (values["seat"], ("pass",))
    for _, _, (after,) in turns_with("double_again"):
        assert after.turn == LEARNER
    for match, _, _ in turns_with("mark"):
        assert LEARNER in position(match.play("pass")).table.marked
    for _, _, (after,) in turns_with("unmark"):
        assert LEARNER not in position(after).table.marked
    for match, values, _ in turns_with("shed_pips", "lightest_hand"):
        assert PIPS[values["tile"]] == max(PIPS[tile_of(move)] for move in match.legal)
    for match, _, afters in turns_with("wipe"):
        assert match.scores == (0, 1, 0, 1)
        assert match.rounds[0].position.outcome.reason == "blocked"
        assert {after.scores for after in afters} == {(0, 0, 0, 0)}
