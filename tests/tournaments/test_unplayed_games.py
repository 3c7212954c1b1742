"""Resignations, absences and corrections, from the rooms to the standings."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

from dominoes_site.clubs.models import Club, PairTally, PlayerTally
from dominoes_site.tournaments.models import Table, Tournament
from dominoes_site.tournaments.overview import Overview
from dominoes_site.tournaments.services import entries, organiser
from games.notices import outbox
from tests.support.tables import dealt, finished, guest, moved, round_played, send
from tests.support.visitors import browser_of, call
from tests.tournaments.helpers import Cup, come

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]
LONG = {"variant": "fives", "options": {}}
fill_in = import_module("dominoes_site.tournaments.migrations.0003_fill_in_who_came_and_left").fill_in


def places(cup):
    return {row["id"]: row["place"] for row in cup.state()["standings"]}


def standing(cup, player):
    return Overview(cup.row).side_of(player.pk).standing


def podium(cup):
    found = re.search(r'id="podium".*?</ol>', browser_of(cup.organiser).get(cup.path).text, re.DOTALL)
    return re.findall(r"<bdi>([^<]*)</bdi>", found[0]) if found else None


def correct(cup, room, given):
    path = f"{cup.path}/tables/{Table.objects.get(room=room.id).pk}"
    assert browser_of(cup.organiser).post(path, {"places": given}).status_code == 302


def with_a_gap(room):
    """Played into its second round, and on until the totals differ."""
    room = dealt(round_played(dealt(room)))
    while len(set(room.match.scores)) == 1:
        room = moved(room)
    return room


def upgrade():
    """A new `rev` stands for the restart that follows a migration, after which nothing is remembered."""
    fill_in(apps, None)
    Tournament.objects.update(rev=F("rev") + 1)


def assert_the_upgrade_would_find_the_same(cup):
    overview = Overview(cup.row)
    Table.objects.update(came=[], totals_on_leaving=[])
    upgrade()
    upgraded = Overview(cup.row)
    assert [side.standing for side in upgraded.ranked] == [side.standing for side in overview.ranked]
    assert [each.present for each in upgraded.history.meetings] == [each.present for each in overview.history.meetings]


def test_a_latecomer_who_wins_every_match_wins_the_round_robin():
    cup = Cup(4, "round_robin")
    cup.play_round()
    assert cup.state()["round"] == 2
    cup.players.append(late := guest("Late"))
    entries.enter(cup.row, late)
    while rooms := cup.rooms():
        for room in rooms:
            cup.lose(room, 0 if cup.at(room)[1] == late else 1)
    state = cup.state()
    assert [(row["name"], row["points"]) for row in state["standings"] if row["place"] == 1] == [("Late", 4)]
    assert (state["round"], sum(cup.points().values())) == (6, 10)


def test_the_pages_say_whose_results_a_round_robin_does_not_count():
    cup = Cup(4, "round_robin", break_seconds=30)
    leaver, beaten = cup.at(cup.rooms()[0])
    cup.play_round()
    assert "half of their matches do not count" in browser_of(leaver).get(f"{cup.path}/do/withdraw").text
    entries.withdraw(cup.row.pk, leaver.pk)
    assert (cup.points()[leaver.public_id], places(cup)[leaver.public_id]) == (0, 4)
    page = browser_of(beaten).get(cup.path).text
    assert all(words in page for words in ("Results not counted", "so this match does not count", "<s>1</s>"))
    entries.enter(cup.row, leaver)
    assert cup.points()[leaver.public_id] == 1


def test_the_pages_say_who_has_a_point_because_an_opponent_left_after_half_way(fake_clock):
    cup = Cup(4, "round_robin", break_seconds=30)
    leaver, unmet = cup.players[0], set(cup.players)
    for pause in (0, 30):
        fake_clock.advance(pause)
        unmet -= next(set(cup.at(room)) for room in cup.rooms() if leaver in cup.at(room))
        cup.play_round()
        before = cup.points()
    assert "loses the matches that they have not played" in browser_of(leaver).get(f"{cup.path}/do/withdraw").text
    entries.withdraw(cup.row.pk, leaver.pk)
    [opponent] = unmet
    assert cup.points() == before | {opponent.public_id: before[opponent.public_id] + 1}
    assert browser_of(opponent).get(cup.path).text.count("+1: an opponent left") == 1


@pytest.mark.parametrize("pick", [min, max])
def test_a_resignation_gives_the_margin_of_that_moment_unless_the_leaver_led(pick):
    cup = Cup(2, **LONG)
    room = with_a_gap(cup.rooms()[0])
    scores = room.match.scores
    seat = scores.index(pick(scores))
    leaver, winner = cup.at(room)[seat], cup.at(room)[1 - seat]
    send(room, leaver, "resign")
    gap = max(scores) - scores[seat]
    assert (standing(cup, winner).margin, standing(cup, leaver).margin) == (gap, -gap)
    assert_the_upgrade_would_find_the_same(cup)


def test_nothing_that_a_bot_scores_goes_to_the_margin_of_whoever_left_or_never_came(fake_clock):
    cup = Cup(4, seats=4, rounds=1, variant="fives", options={"target": 100})
    [room] = cup.rooms()
    *present, absent = cup.at(room)
    come(room, *present)
    fake_clock.advance(60)
    room = dealt(round_played(cup.rooms()[0]))
    scores = room.match.scores
    seat = scores.index(min(scores[:3]))
    finished(send(room, present[seat], "resign"))
    behind = scores[seat] - (sum(scores) - scores[seat]) / 3
    assert behind < 0
    assert cup.state()["phase"] == "finished"
    assert (standing(cup, present[seat]).margin, standing(cup, present[seat]).place) == (pytest.approx(behind), 3)
    assert (standing(cup, absent).margin, standing(cup, absent).place) == (0, 4)
    assert_the_upgrade_would_find_the_same(cup)


def test_whoever_never_came_or_had_no_partner_is_last_and_off_the_podium(fake_clock):
    cup = Cup(9, rounds=1, options={"teams": True, "hand": 3, "rounds": 1})
    first, second = cup.rooms()
    cup.lose(first)
    fake_clock.advance(60)
    by_id = places(cup)
    assert [by_id[player.public_id] for player in cup.at(first)] == [1, 2, 1, 2]
    assert min(by_id[player.public_id] for player in (*cup.at(second), cup.players[-1])) == 3
    assert sorted(podium(cup)) == sorted(player.name for player in cup.at(first))


@pytest.mark.parametrize("has_come", [True, False])
def test_a_rivals_withdrawal_crowns_only_someone_who_came(has_come):
    cup = Cup(2, "knockout")
    [room] = cup.rooms()
    leaver, other = cup.at(room)
    if has_come:
        come(room, other)
    entries.withdraw(cup.row.pk, leaver.pk)
    assert (places(cup)[other.public_id] == 1, podium(cup)) == (has_come, [other.name] if has_come else None)
    assert_the_upgrade_would_find_the_same(cup)


def test_a_final_to_which_nobody_comes_has_no_winner(fake_clock):
    cup = Cup(4, "knockout")
    cup.play_round()
    cup.state()
    fake_clock.advance(60)
    assert list(places(cup).values()) == [2, 2, 3, 3]
    for tail in ("", "/screen"):
        page = browser_of(cup.organiser).get(cup.path + tail).text
        assert "has no winner" in page
        assert not any(words in page for words in ('id="podium"', "Champion", "Runner-up"))


def test_correcting_an_empty_semi_final_brings_the_final_back(fake_clock):
    cup = Cup(4, "knockout")
    played, empty = cup.rooms()
    cup.lose(played)
    fake_clock.advance(60)
    assert (cup.state()["phase"], podium(cup)[0]) == ("finished", cup.at(played)[0].name)
    form = browser_of(cup.organiser).get(f"{cup.path}/tables/{Table.objects.get(room=empty.id).pk}").text
    assert "the tournament goes on" in form
    correct(cup, empty, "1,2")
    [final] = cup.rooms()
    assert cup.at(final) == [cup.at(played)[0], cup.at(empty)[0]]
    assert cup.state(cup.at(empty)[0])["room"] == final.code
    cup.lose(final, 0)
    assert (list(places(cup).values()), podium(cup)[0]) == ([1, 2, 3, 3], cup.at(empty)[0].name)
    correct(cup, final, "1,2")
    assert (cup.state()["phase"], podium(cup)[0]) == ("finished", cup.at(played)[0].name)


def test_the_form_offers_every_result_and_saving_one_unchanged_corrects_nothing(fake_clock):
    cup = Cup(2, rounds=1)
    [room] = cup.rooms()
    come(room, cup.at(room)[0])
    fake_clock.advance(60)
    cup.state()
    form = browser_of(cup.organiser).get(f"{cup.path}/tables/{Table.objects.get().pk}").text
    assert re.findall(r'name="places" value="(.*?)"', form) == ["1,2", "2,1", "1,1", "1,0", "0,1", "0,0"]
    correct(cup, room, re.search(r'value="([\d,]*)" checked', form)[1])
    assert not cup.state()["tables"][0]["corrected"]
    correct(cup, room, "0,1")
    assert (cup.state()["tables"][0]["corrected"], podium(cup)) == (True, [cup.at(room)[1].name])

    # The earlier form stored this for a walkover that was saved unchanged.
    Table.objects.update(places=[1, 2], came=[], totals_on_leaving=[])
    upgrade()
    assert (cup.state()["tables"][0]["corrected"], podium(cup)) == (False, [cup.at(room)[0].name])


def test_a_clubs_standings_follow_a_correction():
    olga, ada = guest("Olga"), guest("Ada")
    code = call("POST", "clubs", {"name": "Sunday Bones"}, olga).json()["code"]
    call("POST", f"clubs/{code}/join", {}, ada)
    cup = Cup(0, start=False, organiser=olga, club=Club.objects.get(), rounds=2)
    cup.players = [olga, ada]
    for player in cup.players:
        entries.enter(cup.row, player)
    cup.tool(organiser.start)
    for _round in range(2):
        [room] = cup.rooms()
        cup.lose(room, cup.at(room).index(ada))

    def tallies(player):
        """They are the same for every period, and for this game as for all."""
        [own] = set(PlayerTally.objects.filter(player=player).values_list("played", "wins"))
        [against] = set(PairTally.objects.filter(player=player).values_list("played", "wins", "losses"))
        return own, against

    as_played, overturned = ("1,2", "2,1") if cup.at(room)[0] == olga else ("2,1", "1,2")
    correct(cup, room, overturned)
    assert tallies(olga) == tallies(ada) == ((2, 1), (2, 1, 1))
    correct(cup, room, "1,1")
    assert (tallies(olga), tallies(ada)) == (((2, 2), (2, 1, 0)), ((2, 1), (2, 0, 1)))
    correct(cup, room, as_played)
    assert (tallies(olga), tallies(ada)) == (((2, 2), (2, 2, 0)), ((2, 0), (2, 0, 2)))

    # A correction from before the upgrade, which the club was never told of.
    table = Table.objects.get(room=room.id)
    Table.objects.filter(pk=table.pk).update(places=table.places[::-1], places_as_played=table.places)
    Table.objects.update(came=[], totals_on_leaving=[])
    upgrade()
    outbox.carry_out_due()
    assert tallies(olga) == tallies(ada) == ((2, 1), (2, 1, 1))
