"""One try a day on the same tiles, and what each way of ending it counts as."""

from hashlib import sha256

import pytest

from dominoes_site.daily import models, services
from dominoes_site.daily.models import DailyDeal, Entry, Streak
from games.base.refusals import Refusal
from games.bots.levels import LEVELS
from games.engine.shuffle import commitment_to
from games.models import CareerTally, MatchScore, Room
from games.notices import outbox
from games.protocol.seat_state import state_for
from games.rooms import playing, timing
from games.storage.commit import perform
from games.storage.loading import load_room
from tests.daily.helpers import daily_room, played_out, short_deal
from tests.support.tables import dealt, guest, moved, round_played, send
from tests.support.visitors import browser_of, call, refusal_of

pytestmark = pytest.mark.usefixtures("on_a_fake_day")


def board(variant="fives", query=""):
    return call("GET", f"daily/{variant}{query}").json()


@pytest.mark.parametrize("variant", services.GAMES)
def test_asking_again_gives_the_same_room_and_the_days_commitment(variant):
    ada, before = guest(), board(variant)
    assert not DailyDeal.objects.exists()
    first, again = (call("POST", f"daily/{variant}", {}, ada).json()["code"] for _ in range(2))
    assert browser_of(ada).post(f"/daily/{variant}").url == f"/r/{first}"
    state = call("GET", f"rooms/{first}", player=ada).json()
    assert (first, Room.objects.count()) == (again, 1)
    assert (state["seat"], state["kind"], state["players"][1]["bot"]) == (0, "daily", "expert")
    assert state["commitment"] == before["commitment"] == board(variant)["commitment"]
    assert (before["date"], before["players"]) == ("2026-12-16", [])
    assert [row.level for row in DailyDeal.objects.get().level_margins.all()] == list(LEVELS)


def test_secrets_differ_by_day_game_and_key_and_a_stored_one_outlives_the_key(settings, fake_clock):
    daily_room(guest())
    today = {variant: board(variant)["commitment"] for variant in services.GAMES}
    settings.SECRET_KEY = "another site's key " * 3
    assert board("fives")["commitment"] == today["fives"]
    elsewhere = board("draw")["commitment"]
    fake_clock.advance(days=1)
    assert len({*today.values(), elsewhere, board("draw")["commitment"], board("fives")["commitment"]}) == 6


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("daily/block", (404, "not_found")),
        ("daily/fives?date=2026-12-17", (404, "not_found")),
        ("daily/fives?date=yesterday", (400, "malformed")),
    ],
)
def test_another_game_and_tomorrow_are_refused(client, path, expected):
    assert refusal_of(call("GET", path)) == expected
    assert client.get("/" + path.replace("?date=", "/")).status_code == expected[0]


def test_nonces_are_accepted_and_every_round_has_the_same_tiles():
    short_deal(rounds=2)
    matches = []
    for nonce, choice in (("aa", 0), ("bb", -1)):
        room = daily_room(player := guest())
        room = send(room, player, "ready", commitment=commitment_to(room.next_secret), nonce=nonce)
        matches.append(played_out(room, choice).match)
    one, other = ([played.deal for played in match.rounds] for match in matches)
    assert one == other
    assert one[0].order != one[1].order


def test_there_is_no_help_and_no_way_to_a_second_try():
    short_deal(rounds=2)
    room = daily_room(ada := guest())

    def allowed(room):
        return set(state_for(room, ada.pk)["allowed"]) - {"ready", "ready_ahead", "withdraw", "take_back"}

    talk = {"chat", "report", "attention", "ping"}
    assert allowed(room) == talk
    for way_out in ("leave", "call_off", "resign"):
        with pytest.raises(Refusal):
            send(room, ada, way_out)
    room = dealt(room)
    while room.bot_to_move:
        room = moved(room)
    assert allowed(room) == talk | {"move", "resign"}
    assert room.deadline is None
    assert allowed(send(room, ada, "resign")) == talk
    assert daily_room(ada).code == room.code


def test_resigning_locks_in_no_lead():
    deal = short_deal(rounds=2)
    room = round_played(dealt(daily_room(ada := guest())))
    assert deal.margin_of(room.match.scores) != 0
    send(room, ada, "resign")
    assert (board()["players"], Entry.objects.get().margin, Streak.objects.count()) == ([], None, 0)
    assert "You resigned" in browser_of(ada).get("/daily/fives").text


@pytest.mark.parametrize(("variant", "options", "sign"), [("draw", {}, 1), ("mexican_train", {"last_engine": 12}, -1)])
def test_the_margin_is_positive_for_a_win_and_counts_nowhere_else(variant, options, sign):
    short_deal(variant, **options)
    match = played_out(daily_room(ada := guest(), variant)).match
    margin = sign * (match.scores[0] - match.scores[1])
    assert board(variant)["players"] == [{"id": ada.public_id, "name": "Ada", "margin": margin}]
    assert (margin > 0) == (match.winners == (0,))
    assert not MatchScore.objects.exists()
    assert not CareerTally.objects.exists()


def test_a_match_in_progress_at_midnight_can_be_finished_but_gets_on_no_board(fake_clock):
    deal = short_deal(rounds=2)
    ada, ben, cy = guest("Ada"), guest("Ben"), guest("Cy")
    fake_clock.now = deal.ends_at - 1
    on_time = played_out(daily_room(ada))
    running, unstarted = moved(dealt(daily_room(ben))), daily_room(cy)
    assert "secret" not in board()

    fake_clock.now = deal.ends_at
    assert timing.has_given_a_right(running, deal.ends_at - 1, deal.ends_at)
    assert "no longer counts" in browser_of(ben).get(deal.get_absolute_url()).text
    late = played_out(running)
    assert [played.deal for played in late.match.rounds] == [played.deal for played in on_time.match.rounds]
    assert perform(unstarted.id, playing.meet_deadline).setup.closed["reason"] == "expired"

    yesterday, today = board(query="?date=2026-12-16"), board()
    assert [player["name"] for player in yesterday["players"]] == ["Ada"]
    assert sha256(yesterday["secret"].encode()).hexdigest() == yesterday["commitment"] == deal.commitment
    assert (today["date"], today["players"]) == ("2026-12-17", [])
    assert today["commitment"] != deal.commitment
    assert "You finished after the deal closed" in browser_of(ben).get(f"/r/{late.code}/daily/outcome").text
    assert list(Streak.objects.values_list("player", flat=True)) == [ada.pk]
    assert daily_room(ben).code != late.code


def test_a_match_that_is_left_is_closed_a_week_after_its_day(fake_clock):
    deal = short_deal()
    room = dealt(daily_room(guest()))
    for days_after, phase in ((6, "playing"), (7, "finished")):
        fake_clock.now = models.end_of(deal.day + days_after * models.ONE_DAY)
        outbox.carry_out_due("daily")
        assert load_room(room.id).match.phase == phase
    assert Entry.objects.get().outcome == "unfinished"


def test_a_streak_counts_days_in_any_game_and_ends_with_a_day_missed(fake_clock):
    ada, seen = guest(), []
    for variants in (["fives", "draw"], ["draw"], [], [], ["fives"]):
        for variant in variants:
            short_deal(variant)
            played_out(daily_room(ada, variant))
        streak = Streak.objects.get()
        seen.append((streak.current, streak.best))
        fake_clock.advance(days=1)
    assert seen == [(1, 1), (2, 2), (2, 2), (0, 2), (1, 2)]
