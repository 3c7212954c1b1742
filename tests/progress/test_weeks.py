"""The points that a player loses a choice: what is counted, what is claimed, and who sees it."""

import json
from datetime import date, timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dominoes_site.accounts.services.players import delete_player
from dominoes_site.lessons.kinds import LessonRoom
from dominoes_site.progress import tallies, trend, words
from dominoes_site.progress.models import Mistake, WeekTally
from dominoes_site.progress.player_data import Progress
from games.bots.review.reasons import CODES
from games.models import Room, Round
from tests.progress.helpers import choice, reviewed
from tests.support.results import quick_match
from tests.support.tables import guest, member
from tests.support.visitors import browser_of, merged

MONDAY = date(2026, 12, 14)


def week(number, costs, reason=None, board="fives"):
    choices = [choice(0, 0, cost, reason=reason) for cost in costs]
    return tallies.tally_of(board, MONDAY + timedelta(weeks=number), choices)


@pytest.mark.parametrize(
    ("costs", "verdict"),
    [
        ([[9, 0] * 100], None),
        ([[9, 0] * 100, [0] * 49], None),
        ([[9, 0] * 25, [3, 0] * 25], "better"),
        ([[3, 0] * 15, [3, 0] * 15, [9, 0] * 25], "worse"),
        ([[0] * 49 + [100], [0] * 50], "unclear"),
        ([[0] * 50, [0] * 50], "unclear"),
    ],
)
def test_a_change_is_claimed_only_beyond_its_error(costs, verdict):
    change = trend.change_in([week(number, each) for number, each in enumerate(costs)])
    assert (change and change.verdict) == verdict


def test_a_player_who_stays_the_same_is_seldom_told_otherwise():
    chance = Random(1)

    def verdict():
        costs = [[chance.expovariate(0.2) * (chance.random() < 0.3) for _ in range(30)] for _ in range(4)]
        return trend.change_in([week(number, each) for number, each in enumerate(costs)]).verdict

    assert sum(verdict() != "unclear" for _ in range(400)) <= 400 * 0.07


def test_a_habit_takes_three_of_a_kind_and_each_kind_has_words():
    weeks = [week(0, [5] * 9), week(1, [5, 5, 0.5], "kept_heavy"), week(2, [5], "gave_points")]
    assert trend.habit_in(weeks) is None
    assert trend.habit_in([*weeks, week(3, [5], "kept_heavy")]) == ("kept_heavy", 3, 13)
    assert tuple(words.HABITS) == CODES


@pytest.mark.django_db
def test_only_a_players_own_choices_count_in_the_week_that_the_match_ended(fake_clock):
    ada = guest()
    first, second, lesson = (quick_match([ada], bots=["easy"]) for _ in range(3))
    Room.objects.filter(pk=lesson.id).update(kind=LessonRoom.name)
    movers = first.match.rounds[0].movers
    own, by_clock = movers.index(0), len(movers) - 1 - movers[::-1].index(0)
    Round.objects.filter(room=first.id).update(events=json.dumps([["timeout", 0, by_clock]]))
    fake_clock.advance(days=30)
    reviewed(first, [choice(own, 0, 4, reason="kept_heavy"), choice(by_clock, 0, 50), choice(movers.index(1), 1, 70)])
    reviewed(second, [choice(0, 0, 3, reason="kept_heavy"), choice(1, 0)])
    reviewed(lesson, [choice(0, 0, 90)])
    counted = WeekTally.objects.values_list("player", "board", "monday", "choices", "cost", "squares", "mistakes")
    assert list(counted) == [(ada.pk, "fives", MONDAY, 3, 7, 25, {"kept_heavy": 2})]
    assert Mistake.objects.count() == 2


@pytest.mark.django_db
def test_the_profile_shows_it_by_game_to_its_owner_alone(client):
    ada = guest()
    browser, path = browser_of(ada), f"/players/{ada.public_id}"
    assert "Am I improving?" not in browser.get(path).text
    quick_match([ada], bots=["easy"])
    assert "ask for its review" in browser.get(path).text
    tallies.add(ada.pk, week(-1, [2, 0, 0, 0], board="draw"))
    tallies.add(ada.pk, week(0, [9, 0] * 25, "missed_points"))
    tallies.add(ada.pk, week(1, [3, 0] * 25))
    page = browser.get(f"{path}?progress=nonsense").text
    for said in (
        "Yes, you are playing better.",
        "Since December 21 you have lost 1.5 points a choice, against 4.5 before.",
        "Week of December 14: 4.5, over 50 choices.",
        "Missing points that you could score: 25 of your 50 mistakes",
    ):
        assert said in page
    page = browser.get(f"{path}?progress=draw").text
    assert ("Too few choices" in page, "0.50, over 4 choices" in page, "commonest" in page) == (True, True, False)
    assert not any("a choice" in other.get(path).text for other in (client, browser_of(guest())))


@pytest.mark.django_db
def test_the_profile_reads_no_more_for_more_weeks():
    ada, sizes = guest(), []
    browser = browser_of(ada)
    browser.get("/")
    for weeks in (range(10), range(10, 40)):
        for number in weeks:
            tallies.add(ada.pk, week(number, [1]))
        with CaptureQueriesContext(connection) as captured:
            sizes.append((browser.get(f"/players/{ada.public_id}").text.count("Week of"), len(captured)))
    assert sizes[0] == sizes[1] == (8, sizes[0][1])


@pytest.mark.django_db
def test_it_is_merged_exported_and_deleted(fake_clock):
    gran, ada = guest("Gran"), member("Ada")
    rooms = [quick_match([player], bots=["easy"]) for player in (gran, ada, gran, ada)]
    for room in rooms[:2]:
        reviewed(room, [choice(0, 0, 4, reason="kept_heavy")])
    merged(gran, ada)
    reviewed(rooms[2], [choice(0, 0, 4)])
    held = json.loads(Progress().export(ada)["progress.json"])
    assert [(each["cost"], each["mistakes"]) for each in held["weeks"]] == [(12, {"kept_heavy": 2, "": 1})]
    assert [each["code"] for each in held["mistakes"]] == [room.code for room in rooms[:3]]
    assert (WeekTally.objects.count(), Mistake.objects.count()) == (1, 3)
    delete_player(ada)
    reviewed(rooms[3], [choice(0, 0, 4)])
    assert (WeekTally.objects.count(), Mistake.objects.count()) == (0, 0)
