"""The database of commit 926d505, migrated by the latest server as it starts. Each test changes rooms of its own."""

import re

import pytest

from games.base import clock
from tests.support.forms import Browser
from tests.support.sockets import play_round
from tests.support.waiting import wait_until
from tests.upgrade import checks, corrections
from tests.upgrade.sites import SLOW_JOB, Release

RELEASE = Release("926d505")
CAST = RELEASE.cast
ANSWERS = corrections.since_926d505(RELEASE.answers)
CODES = {name: room["code"] for name, room in CAST["rooms"].items()}
IDS = {name: person["id"] for name, person in CAST["people"].items()}


def tournament(site, name):
    return site.server.api(f"tournaments/{CAST['tournaments'][name]}", token=CAST["people"]["Ada"]["token"])


def test_no_row_is_lost(site):
    checks.assert_no_row_is_lost(site)


@pytest.mark.parametrize("kind", ANSWERS)
def test_it_answers_as_the_release_did(site, kind):
    checks.assert_same_answers(ANSWERS[kind], site.answers[kind])


def test_every_cookie_and_token_is_still_its_owners(site):
    for name, person in CAST["people"].items():
        assert f"/players/{person['id']}" in site.page("/history", name).decode(), name
        code = site.server.api("rooms", {"variant": "draw"}, person["token"])["code"]
        assert site.server.api(f"rooms/{code}")["players"][0]["id"] == person["id"]


def test_an_old_password_logs_in(site):
    checks.assert_password_logs_in(site, "Íñigo 🎲")


def test_a_merged_guests_match_is_the_accounts_and_their_ways_in_stay_shut(site):
    merged = CAST["merged"]
    assert site.api("of_the_merged")["players"][0]["id"] == IDS["Bodil"]
    assert site.server.request("GET", "/api/v1/preferences", token=merged["token"])[0] == 401
    assert site.visit(f"/c/{CAST['other_club']}/members", merged["cookie"])[0] == 403


def test_the_emails_that_waited_are_sent(site):
    links = {
        (mail["To"], re.search(r"http://[^/]+/(r/\w+|\w+)", mail.get_content())[1])
        for mail in (site.mail.next_mail() for _ in range(4))
    }
    turns = {("ada@example.org", f"r/{CODES[room]}") for room in ("with_a_guest", "granted")}
    assert links == {("bodil@example.org", "confirm"), ("ada@example.org", "reset"), *turns}


def test_the_push_messages_that_waited_reach_the_old_subscriptions(site):
    def rooms_told_of(name):
        return {message["url"].rpartition("/")[2] for message in site.devices[name].messages}

    assert rooms_told_of("Íñigo 🎲") == {CODES["slow"], CODES["calling"]}
    assert rooms_told_of("Halima") == {CODES["challenge"], CODES["calling"], CAST["rematch"]}


def test_the_other_jobs_that_were_due_are_done(site):
    assert site.api("left_daily")["end"]["reason"] == "abandoned"
    offer = site.api("of_the_merged")["rematch"]
    assert (offer["code"], offer["kept"]) == (CAST["rematch"], [])
    scheduled = tournament(site, "scheduled")
    assert (scheduled["phase"], len(scheduled["tables"])) == ("playing", 1)


@pytest.mark.parametrize("room", [name for name, room in CAST["rooms"].items() if room["group"] == "ending_open"])
def test_a_match_with_rounds_to_deal_is_played_to_its_end(site, room):
    checks.assert_deals_on_to_the_end(site, room, ANSWERS["states"][f"{room}/spectator"])


def test_the_tournament_is_played_to_its_end(site):
    def moved_on():
        state = tournament(site, "in_progress")
        return (state["phase"] == "finished" or any(table["points"] is None for table in state["tables"])) and state

    names, before = {public_id: name for name, public_id in IDS.items()}, tournament(site, "in_progress")
    while (state := wait_until(moved_on))["phase"] != "finished":
        table = next(table for table in state["tables"] if table["points"] is None)
        site.play_to_the_end(table["room"], [names[player] for player in table["players"]])
    assert state["tables"][:2] == before["tables"][:2]
    assert len({frozenset(table["players"]) for table in state["tables"]}) == len(state["tables"]) == 6
    assert sum(row["points"] for row in state["standings"]) == 6


def test_an_untouched_daily_entry_is_still_the_days_one_try(site):
    assert site.server.api("daily/fives", {}, CAST["people"]["Bodil"]["token"])["code"] == CODES["untouched_daily"]
    with site.socket("untouched_daily", "Bodil") as client:
        client.ready()
        assert client.until(lambda state: state["round"])["hand"]


def test_the_seat_link_works_once(site):
    browser = Browser(site.server)
    browser.submit(CAST["seat_link"])
    with browser.socket(CODES["linked"]) as client:
        assert (client.state["seat"], client.state["hand"]) == (0, ANSWERS["states"]["linked/Rexford"]["hand"])
    assert site.visit(CAST["seat_link"], "")[0] == 404


def test_whoever_lost_a_seat_to_a_granted_claim_sees_no_hand(site):
    state = site.api("granted", by="Lorna")
    assert (state["seat"], state["hand"], state["players"][1]["id"]) == (None, [], IDS["Lorna again"])


def test_the_latecomer_can_be_answered_and_the_claim_needs_only_the_missing_yes(site):
    """A table no longer gives away a hand in play, so a bot finishes the round and the claimant sits down after it."""
    with site.socket("asked", "Ada") as host, site.socket("asked", "Bodil") as second:
        host.send("answer", id=IDS["Tardy"], yes=False)
        host.until(lambda state: any(each["id"] == IDS["Tardy"] and each["refused"] for each in state["requests"]))
        with site.socket("asked", "Gustav again") as claimant:
            second.send("answer", id=IDS["Gustav again"], yes=True)
            granted = claimant.until(lambda state: state["players"][2]["bot"])
            assert (granted["seat"], granted["hand"]) == (None, [])
            play_round([host, second])
            assert claimant.until(lambda state: state["seat"] is not None)["seat"] == 2


def test_new_players_and_rooms_fit_in_beside_the_old(site):
    checks.assert_newcomers_fit_in(site)


def test_the_jobs_that_were_not_yet_due_are_done_in_their_time(site):
    """It comes last, since a week passes."""
    wait_until(lambda: "easy" in site.server.api("daily/draw")["levels"], 300, f"the {SLOW_JOB}")
    site.server.stop()
    left = {entry: job for entry, job in site.database.waiting().items() if entry in site.stored_jobs}
    assert "daily closing" in {kind for kind, due_at in left.values()}
    site.carry_out_due_at(max(due_at for kind, due_at in left.values()) + clock.MINUTE)
    assert site.stored_jobs.keys().isdisjoint(entry for (entry,) in site.database.keys()["games_outboxentry"])
