"""Every line of play of every lesson: each idea comes up, in order, and what the coach says then happens."""

import re
from functools import cache

import pytest

from dominoes_site.lessons import words
from dominoes_site.lessons.catalog import BOT_LEVEL, LEARNER, LESSONS, SEQUELS, lesson_under
from dominoes_site.lessons.coach import coach_of
from dominoes_site.lessons.ideas import PLAIN
from dominoes_site.lessons.questions import AIMS
from dominoes_site.play.scene import rewound
from games.bots.choice import choose_move
from games.engine.match import Match
from games.engine.tiles import PIPS, SUITS, pips_in, tile_of
from games.engine.view import seat_view
from games.words import catalog
from scripts.lesson_deals import lines_of

MOST_TURNS_A_ROUND = 9
QUESTIONS = [question.__name__ for question in AIMS]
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


def ends(match):
    return sorted({end.number for end in position(match).table.ends})


def mistakes(game, finished, turns):
    moves = finished.rounds[-1].moves
    answered = [before.play(moves[before.seq]) for before, cue in turns if cue["idea"] in QUESTIONS]
    return sum(not coach_of(LESSONS[game], match).remark["is_right"] for match in answered)


def answers_to(question):
    """For each move wherever it is asked: the match after it, whether it is called right, and the remark's values."""
    for match in {match.rounds[-1].moves: match for match, _, _ in turns_with(question)}.values():
        remarks = {move: coach_of(LESSONS["counting"], match.play(move)).remark for move in match.legal}
        assert {remark["is_right"] for remark in remarks.values()} == {True, False}
        for move, remark in remarks.items():
            values, is_right = remark["values"], remark["is_right"]
            places = [end.tile for end in position(match).table.ends if end.number == values["end"]]
            better = f"{values['better']}@{places[0]}"
            assert remarks[better]["is_right"]
            assert (move == better, ends(match.play(better))) == (is_right, values["left"])
            assert placeholders(words.remarks_of(LESSONS["counting"])[question][not is_right]) <= values.keys()
            yield match.play(move), is_right, values


def placeholders(sentence):
    return {"seat" if key == "name" else key for key in re.findall(r"%\((\w+)\)s", sentence)}


def test_each_family_has_a_first_lesson_and_a_room_tells_it_from_a_sequel():
    firsts = {words.lesson_for(family.key).key for family in catalog.FAMILIES}
    assert firsts == LESSONS.keys() - {sequel.key for sequel in SEQUELS.values()}
    assert all(lesson_under(lesson.rules()) is lesson for lesson in LESSONS.values())
    assert list(LESSONS) == list(words.ABOUT)


@every_lesson
def test_every_line_teaches_every_idea_in_order_and_only_a_wrong_answer_keeps_the_learner_from_going_out(game):
    plain, wanted = ([idea.__name__ for idea in ideas] for ideas in (PLAIN, LESSONS[game].ideas))
    assert lines(game)
    for match, turns in lines(game):
        assert [cue["idea"] for _, cue in turns if cue["idea"] not in plain] == wanted
        assert len(turns) <= MOST_TURNS_A_ROUND * len(match.rounds)
        assert position(match).outcome[:2] == ("out", LEARNER) or mistakes(game, match, turns)


@every_lesson
def test_each_cue_has_its_sentence_names_a_tile_that_fits_and_follows_from_the_moves(game):
    sayings = words.sayings_of(LESSONS[game])
    for match, cue in (turn for line in lines(game) for turn in line.turns):
        assert placeholders(sayings[cue["idea"]]) <= cue["values"].keys()
        assert "tile" not in cue["values"] or cue["values"]["tile"] in map(tile_of, match.legal)
    for match, cue in (*lines(game)[0].turns, *lines(game)[-1].turns):
        assert coach_of(LESSONS[game], match).cue(match) == cue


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


def test_what_is_said_of_passes_and_counts_is_true_of_the_hidden_hands():
    for match, values, _ in turns_with("seven_of_each"):
        others = [tile for hand in position(match).hands[1:] for tile in hand]
        assert len(SUITS[values["number"]].intersection(others)) == values["others"]
    for question, seat in (("force_a_pass", 1), ("spare_the_partner", 2)):
        for match, values, _ in turns_with(question):
            played = match.rounds[0]
            passes = [
                index for index, move in enumerate(played.moves) if (move, played.movers[index]) == ("pass", seat)
            ]
            passed_on = {number for index in passes for number in ends(rewound(match, 1, index))}
            assert values == {"seat": seat, "numbers": sorted(passed_on)}


def test_each_question_can_be_answered_either_way_and_the_remark_is_true():
    for after, is_right, values in answers_to("force_a_pass"):
        assert (after.turn, after.legal == ("pass",)) == (values["seat"], is_right)
    for after, is_right, values in answers_to("spare_the_partner"):
        hand = position(after).hands[values["seat"]]
        assert is_right or any(SUITS[number].isdisjoint(hand) for number in ends(after))
        assert not is_right or any(SUITS[number].intersection(hand) for number in ends(after))
    for after, is_right, values in answers_to("keep_an_end"):
        holders = [
            seat for seat, hand in enumerate(position(after).hands) if SUITS[values["number"]].intersection(hand)
        ]
        assert set(holders) <= {LEARNER}
        assert (values["number"] in ends(after) and bool(holders)) == is_right


def test_right_answers_score_the_most_and_wrong_ones_can_lose_the_round():
    margins = {True: set(), False: set()}
    for match, turns in lines("counting"):
        margins[not mistakes("counting", match, turns)].add(match.scores[0] - match.scores[1])
    assert min(margins[True]) > max(margins[False]) > 0 > min(margins[False])
