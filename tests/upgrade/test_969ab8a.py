"""The database of commit 969ab8a, migrated by the latest server as it starts."""

import pytest
from django.utils.html import escape

from tests.upgrade import checks, corrections
from tests.upgrade.checks import assert_plays_out
from tests.upgrade.sites import Release

RELEASE = Release("969ab8a")
CAST = RELEASE.cast
ANSWERS = corrections.since_969ab8a(RELEASE.answers, CAST)


def test_no_row_is_lost(site):
    checks.assert_no_row_is_lost(site)


@pytest.mark.parametrize("kind", ANSWERS)
def test_it_answers_as_the_release_did(site, kind):
    checks.assert_same_answers(ANSWERS[kind], site.answers[kind])


@pytest.mark.parametrize("room", [name for name, room in CAST["rooms"].items() if room["group"] == "ending_open"])
def test_a_match_with_rounds_to_deal_is_played_to_its_end(site, room):
    checks.assert_deals_on_to_the_end(site, room, ANSWERS["states"][f"{room}/spectator"])


@pytest.mark.parametrize("name", ["Ada", "Íñigo 🎲"])
def test_an_old_password_logs_in(site, name):
    checks.assert_password_logs_in(site, name)


@pytest.mark.parametrize("name", ["Ada", "Gus"])
def test_an_old_cookie_leads_to_its_owners_matches(site, name):
    history = site.page("/history", name).decode()
    over = [room for room in CAST["rooms"].values() if room["group"] == "over"]
    assert [room["code"] in history for room in over] == [name in room["people"] for room in over]


def test_every_page_of_the_old_data_opens(site):
    shown = {"/": "Ada", "/account": "ada@example.org", "/leaderboards/fives?by=rating": CAST["people"]["Bo"]["id"]}
    shown |= {f"/players/{person['id']}": name for name, person in CAST["people"].items()}
    shown |= {f"/r/{room['code']}": room["code"] for room in CAST["rooms"].values()}
    for room in map(CAST["rooms"].get, ("house_partners", "stand_in", "deleted_rival")):
        shown[f"/r/{room['code']}/replay"] = room["people"][0]
    for path, words in shown.items():
        assert words in site.page(path, "Ada").decode(), path


def test_a_stored_address_goes_on_getting_turn_emails_without_being_confirmed(site):
    code = (
        "from games.notices.mail import Player, reader; print(reader(0, Player.objects.get(username='ada').pk).email)"
    )
    assert site.server.shell(code) == "ada@example.org"


def test_stored_rooms_say_what_they_counted_for_and_keep_their_verdicts(site):
    def stakes(room):
        state = site.answers["states"][f"{room}/spectator"]
        return state["counted"], state["uncounted"], state["unrated"]

    expected = {
        "rated": (True, None, None),
        "house_partners": (False, "earlier", "house_rules"),
        "against_a_bot": (False, "one_side", "bot"),
        "called_off": (False, "called_off", "no_clock"),
        "draw": (True, None, "no_clock"),
        "paired": (True, None, None),
    }
    assert {room: stakes(room) for room in expected} == expected
    offer = site.answers["states"]["rated/spectator"]["rematch"]
    assert (offer["code"], offer["kept"], offer["begun"]) == (CAST["rooms"]["rematch"]["code"], [0], False)


def test_the_report_still_waits_for_the_operator(site):
    [line] = [line for line in ANSWERS["chat"]["Ada"] if line["name"] == "Gus"]
    assert escape(line["text"]) in site.page("/admin/games/report/?is_handled__exact=0", "Operator").decode()


@pytest.mark.parametrize(("room", "invited"), [("challenge", "Íñigo 🎲"), ("rematch", "Ada")])
def test_an_invitation_keeps_its_seat_and_can_be_taken_up(site, room, invited):
    code = CAST["rooms"][room]["code"]
    assert code in site.page("/invitations", invited).decode()
    assert site.server.request("POST", f"/api/v1/rooms/{code}/join", {}, CAST["people"]["Hal"]["token"])[0] == 409
    site.api(room, "/join", {}, invited)
    assert_plays_out(site, room)


def test_a_paired_room_is_dealt_and_rated(site):
    assert_plays_out(site, "paired")
    state = site.api("paired")
    assert (state["paired"], state["rated"]) == (True, True)


def test_an_open_vote_is_carried_by_the_other_player(site):
    with site.socket("vote", "Bo") as client:
        client.send("call_off")
        assert client.until(lambda state: state["end"])["end"]["reason"] == "called_off"


def test_new_players_and_rooms_fit_in_beside_the_old(site):
    checks.assert_newcomers_fit_in(site)
