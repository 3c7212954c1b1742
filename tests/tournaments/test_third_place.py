"""A knockout's match for third place."""

from random import Random

import pytest

from dominoes_site.tournaments.pure import knockout, pairing
from dominoes_site.tournaments.services import entries, organiser
from tests.support.visitors import browser_of
from tests.tournaments.helpers import Cup
from tests.tournaments.test_pairing import begun, played_out
from tests.tournaments.test_unplayed import bye, column, history_of, nobody, walkover, won

SEMI_FINALS = [won(1, 2), won(3, 4)]


def cup_of(*rounds, **terms):
    return history_of("knockout", *rounds, has_third_place=True, **terms)


def next_sides(history):
    return [] if pairing.is_over(history) else [table.sides for table in pairing.next_round(history)]


def test_the_semi_finals_losers_play_beside_the_final():
    history = cup_of(SEMI_FINALS, is_finished=False)
    assert next_sides(history) == [(1, 3), (2, 4)]
    assert column(history, "fate") == {1: "through", 3: "through", 2: "playing", 4: "playing"}
    finished = cup_of(SEMI_FINALS, [won(3, 1), won(4, 2)])
    assert (next_sides(finished), knockout.winner(finished)) == ([], 3)
    assert column(finished, "place") == {3: 1, 1: 2, 4: 3, 2: 4}


def test_winning_it_is_never_taken_for_winning_the_final():
    final_in_play = cup_of(SEMI_FINALS, [won(1, 3)._replace(places=None), won(4, 2)], is_finished=False)
    assert (knockout.survivors(final_in_play), column(final_in_play, "place")) == ({}, {1: 1, 3: 1, 4: 3, 2: 4})
    no_final = cup_of(SEMI_FINALS, [nobody(1, 3), won(4, 2)])
    assert (knockout.winner(no_final), column(no_final, "place")) == (None, {1: 2, 3: 2, 4: 3, 2: 4})


def test_a_tie_is_played_again():
    history = cup_of(SEMI_FINALS, [won(1, 3), won(2, 4)._replace(places=(1, 1))], is_finished=False)
    [replay] = knockout.replays(history)
    assert (replay.number, replay.leg, replay.sides) == (2, 2, (2, 4))
    history = history._replace(meetings=(*history.meetings, replay._replace(places=(2, 1))), is_finished=True)
    assert (knockout.replays(history), column(history, "place")) == ([], {1: 1, 3: 2, 4: 3, 2: 4})


@pytest.mark.parametrize(("other", "left"), [(bye(3), []), (walkover(3, 4), []), (won(3, 4), [4])])
def test_a_loser_with_nobody_to_play_is_third(other, left):
    assert next_sides(cup_of([won(1, 2), other], left=left, is_finished=False)) == [(1, 3)]
    places = column(cup_of([won(1, 2), other], [won(1, 3)], left=left), "place")
    assert [side for side in places if places[side] == 3] == [2]


@pytest.mark.parametrize(("result", "places"), [(walkover(4, 2), [4, 3]), (nobody(2, 4), [3, 3])])
def test_staying_away_from_it(result, places):
    found = column(cup_of(SEMI_FINALS, [won(1, 3), result]), "place")
    assert [found[2], found[4]] == places


def test_it_is_still_played_if_a_finalist_leaves():
    assert next_sides(cup_of(SEMI_FINALS, left=[3], is_finished=False)) == [(1,), (2, 4)]
    finished = cup_of(SEMI_FINALS, [bye(1), won(2, 4)], left=[3])
    assert (next_sides(finished), column(finished, "place")) == ([], {1: 1, 3: 2, 2: 3, 4: 4})


def test_ended_early_the_losers_share_a_place_and_are_out():
    history = cup_of(SEMI_FINALS)
    assert [(column(history, "place")[side], column(history, "fate")[side]) for side in (2, 4)] == [(3, "out")] * 2


@pytest.mark.parametrize("most", [2, 3, 4])
def test_it_changes_no_other_table_and_larger_tables_have_none(most):
    matches = 0
    for count in [*range(2, 34)] * 3:
        chance = Random(f"{count} {matches}")
        start = begun("knockout", count, chance, most=most, has_third_place=True)
        for history, tables in played_out(start, chance, churn=0.3):
            if tables:
                usual = pairing.next_round(history._replace(has_third_place=False))
                assert tables[: len(usual)] == usual
                for extra in tables[len(usual) :]:
                    matches += 1
                    assert (most, len(usual), extra.round) == (2, 1, knockout.usual_rounds(count))
                    assert set(extra.sides) <= set(history.active) - knockout.survivors(history).keys()
        assert history.round <= knockout.usual_rounds(count)
        claims, places = knockout.for_third(history), column(history._replace(is_finished=True), "place")
        assert all(places[side] == 3 for side in claims if claims[side] == "won")
    assert bool(matches) == (most == 2)


@pytest.mark.django_db
@pytest.mark.usefixtures("fake_clock")
def test_online_from_the_bracket_to_a_corrected_podium():
    cup = Cup(4, "knockout", third_place=True)
    browser = browser_of(cup.organiser)
    assert browser.get(f"{cup.path}/chart").text.count("Third place") == 1
    cup.play_round()
    final, third = cup.rooms()
    page = browser.get(cup.path).text
    assert ("Final · Table 1" in page, "Third place · Table 2" in page) == (True, True)
    assert page.count("Plays for third place") == 2
    assert "You are out" not in browser_of(cup.at(third)[0]).get(cup.path).text
    cup.lose(third)
    assert cup.state()["phase"] == "playing"
    cup.lose(final)
    order = [player.public_id for player in (*cup.at(final), *cup.at(third))]
    assert [(row["id"], row["place"]) for row in cup.state()["standings"]] == list(zip(order, range(1, 5), strict=True))
    assert browser.get(cup.path).text.count("<li data-place=") == 3
    sheet = browser.get(f"{cup.path}/standings.csv").text.splitlines()
    assert [line.split(",")[3] for line in sheet[1:]] == ["Champion", "Runner-up", "Third place", "Fourth place"]

    cup.tool(organiser.correct, cup.row.tables.get(room=third.id).pk, (2, 1))
    state = cup.state()
    assert (state["phase"], [row["id"] for row in state["standings"]]) == ("finished", [*order[:2], *order[:1:-1]])


@pytest.mark.django_db
@pytest.mark.usefixtures("fake_clock")
def test_online_the_bracket_drops_it_when_a_loser_goes_home():
    cup = Cup(4, "knockout", third_place=True, break_seconds=60)
    leaver = cup.at(cup.rooms()[0])[1]
    cup.play_round()
    entries.withdraw(cup.row.pk, leaver.pk)
    assert [row["place"] for row in cup.state()["standings"]] == [1, 1, 3, 4]
    assert "for-third" not in browser_of(cup.organiser).get(f"{cup.path}/chart").text
