"""Replacing a partner who has left."""

import pytest

from dominoes_site.clubs.models import Result
from dominoes_site.tournaments import queries
from dominoes_site.tournaments.services import entries, organiser
from games.base.refusals import Refusal
from tests.support.tables import guest
from tests.support.visitors import browser_of, call, refusal_of
from tests.tournaments.hall import PARTNERS, Hall
from tests.tournaments.helpers import Cup

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]


def after_a_round(format="swiss", **terms):
    """A cup in its first break, and the seats of its first table, at which seats 0 and 2 won."""
    cup = Cup(8 if format == "swiss" else 16, format, **PARTNERS, break_seconds=60, **terms)
    seats = cup.at(cup.rooms()[0])
    cup.play_round()
    cup.state()
    return cup, seats


def tables_of(state, player):
    return [table["round"] for table in state["tables"] if player.public_id in table["players"]]


def test_a_latecomer_takes_the_place_and_the_pair_keeps_its_results():
    cup, (leaver, _rival, stayer, _other) = after_a_round(rounds=3)
    entries.withdraw(cup.row.pk, leaver.pk)
    assert "With a new partner you keep" in browser_of(stayer).get(cup.path).text
    assert "Your partner has left" in browser_of(stayer).get("/").text
    late = guest("Late")
    assert f'name="partner" value="{stayer.public_id}"' in browser_of(late).get(cup.path).text
    assert call("POST", f"tournaments/{cup.code}/join", {"partner": stayer.public_id}, late).status_code == 200
    assert "Your partner has left" not in browser_of(stayer).get("/").text
    cup.tool(organiser.end_break)
    state = cup.state()
    assert [tables_of(state, each) for each in (leaver, stayer, late)] == [[1], [1, 2], [2]]
    assert (cup.points()[late.public_id], cup.points()[stayer.public_id], cup.row.entered) == (1, 1, 8)
    assert leaver.name in browser_of(late).get(f"{cup.path}?round=1").text
    entries.enter(cup.row, leaver)
    assert {row["id"]: row["status"] for row in cup.state()["standings"]}[leaver.public_id] == "alone"


def test_the_one_who_left_can_come_back_until_then():
    cup, (leaver, _rival, stayer, _other) = after_a_round(rounds=3)
    entries.withdraw(cup.row.pk, leaver.pk)
    entries.enter(cup.row, leaver, stayer.public_id)
    assert {row["status"] for row in cup.state()["standings"]} == {"in"}
    assert not cup.row.tables.exclude(played_by=[]).exists()


def test_the_organiser_joins_two_who_were_left_behind_and_the_other_pairs_history_stays():
    cup, (leaver, rival, stayer, other) = after_a_round(rounds=3)
    for each in (leaver, rival):
        entries.withdraw(cup.row.pk, each.pk)
    path = f"{cup.path}/partner/{stayer.public_id}"
    assert path in browser_of(cup.organiser).get(cup.path).text
    assert browser_of(other).post(path, {"partner": other.public_id}).status_code == 403
    taken = next(each for each in cup.players if each not in (leaver, rival, stayer, other))
    assert browser_of(cup.organiser).post(path, {"partner": taken.public_id}).status_code == 409
    assert browser_of(cup.organiser).post(path, {"typed": "No Device"}).status_code >= 400
    assert browser_of(cup.organiser).post(path, {"partner": other.public_id}).status_code == 302
    # The last of the losing pair returns. They must stay with its results, whoever else is alone.
    for each in (leaver, rival):
        entries.enter(cup.row, each)
    cup.tool(organiser.end_break)
    state = cup.state()
    assert state["tables"][0]["players"] == [each.public_id for each in (leaver, rival, stayer, other)]
    assert (cup.points()[other.public_id] >= 1, cup.points()[rival.public_id]) == (True, 0)
    assert browser_of(other).get(f"{cup.path}/chart").status_code == 200


def test_in_a_knockout_only_a_pair_that_went_through_can_be_joined():
    cup, (winner, loser, stayer, out) = after_a_round("knockout")
    for each in (winner, loser):
        entries.withdraw(cup.row.pk, each.pk)
    late, join = guest("Late"), f"tournaments/{cup.code}/join"
    assert refusal_of(call("POST", join, {"partner": out.public_id}, late)) == (409, "closed")
    assert call("POST", join, {"partner": stayer.public_id}, late).status_code == 200
    cup.tool(organiser.end_break)
    assert tables_of(cup.state(), late) == [2]


def test_online_the_match_in_play_is_given_up_first():
    cup = Cup(8, **PARTNERS, rounds=3)
    leaver, _rival, stayer, _other = cup.at(cup.rooms()[0])
    entries.withdraw(cup.row.pk, leaver.pk)
    with pytest.raises(Refusal, check=lambda refusal: "no result yet" in refusal.message):
        entries.enter(cup.row, guest("Late"), stayer.public_id)
    assert cup.row.entered == 7


def test_at_real_tables_a_typed_partner_plays_on_and_the_club_counts_who_played():
    olga = guest("Olga")
    hall = Hall(8, rounds=2, organiser=olga, club=call("POST", "clubs", {"name": "Bones"}, olga).json()["code"])
    first = hall.state()["tables"][0]
    hall.play_round()
    leaver, stayer = (hall.row.entrants.get(player__public_id=first["players"][seat]).player for seat in (0, 2))
    entries.withdraw(hall.row.pk, leaver.pk)
    path = f"{hall.path}/partner/{stayer.public_id}"
    refused = hall.browser.post(path, {"typed": stayer.name})
    assert ("Already entered" in refused.text, f'value="{stayer.name}"' in refused.text) == (True, True)
    assert hall.browser.post(path, {"typed": "Nora"}).status_code == 302
    nora = hall.row.entrants.get(player__name="Nora").player
    assert hall.result(first, 205, 10).status_code == 200
    hall.play_round()
    state = hall.state()
    assert [tables_of(state, each) for each in (leaver, stayer, nora)] == [[1], [1, 2], [2]]
    assert [Result.objects.filter(player=each).count() for each in (leaver, stayer, nora)] == [1, 2, 1]
    assert all(len(own) == 2 for own in queries.members_by_side(hall.row, status="in").values())
