import pytest
from django.test import Client

from games.base import clock
from games.live.presence import hidden_key, seat_key
from games.models import OutboxEntry, Player
from games.notices import mail, outbox
from games.storage import membership
from tests.support.tables import member, moved, send, started
from tests.support.visitors import browser_of

DAY = 24 * 60 * 60
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def with_mail(settings):
    settings.MAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://dominoes.example"


def table(turn_seconds=DAY, wants=True):
    players = [member(name, email=f"{name}@example.org", wants_turn_emails=wants) for name in ("ada", "bob")]
    room = started(players, turn_seconds=turn_seconds)
    return room, players[room.match.turn], players[1 - room.match.turn]


def turn_played(room):
    turn = room.match.turn
    while room.match.turn == turn:
        room = moved(room)
    return room


def sent_to(mailoutbox):
    outbox.carry_out_due()
    addresses = [address for sent in mailoutbox for address in sent.to]
    mailoutbox.clear()
    return addresses


@pytest.mark.parametrize("turn_seconds", [DAY, None])
def test_a_player_who_opted_in_is_told_of_their_turn_once(mailoutbox, turn_seconds):
    room, mover, _ = table(turn_seconds)
    assert room.code not in str(list(OutboxEntry.objects.values()))
    outbox.carry_out_due()
    membership.refresh_player(mover)
    outbox.carry_out_due()
    (sent,) = mailoutbox
    assert (sent.to, sent.subject) == ([mover.email], "Your turn in Fives")
    assert f"https://dominoes.example/r/{room.code}" in sent.body


def test_a_move_writes_no_row_for_someone_who_is_at_the_table(runtime, mailoutbox):
    room, mover, other = table()
    runtime.presence.adjust([seat_key(room.id, player.pk) for player in (mover, other)], +1)
    outbox.carry_out_due()
    moved(room)
    assert (mailoutbox, OutboxEntry.objects.count()) == ([], 0)


def test_a_tab_that_was_left_in_the_background_does_not_keep_the_email_away(runtime, mailoutbox):
    room, mover, _ = table()
    runtime.presence.adjust([seat_key(room.id, mover.pk), hidden_key(room.id, mover.pk)], +1)
    assert sent_to(mailoutbox) == [mover.email]


def test_a_turn_that_is_over_is_not_mailed(mailoutbox):
    room, _, other = table()
    moved(room)
    outbox.carry_out_due()
    assert [sent.to for sent in mailoutbox] == [[other.email]]


@pytest.mark.parametrize(
    ("configured", "choices"), [(False, {}), (True, {"wants": False}), (True, {"turn_seconds": 60})]
)
def test_nobody_else_is_emailed(settings, configured, choices):
    settings.MAIL_CONFIGURED = configured
    moved(table(**choices)[0])
    assert not OutboxEntry.objects.exists()


@pytest.mark.parametrize("turn_seconds", [DAY, None])
def test_two_who_play_now_and_glance_away_are_written_to_only_when_one_stays_away(fake_clock, mailoutbox, turn_seconds):
    room, first, _ = table(turn_seconds)
    room = turn_played(turn_played(room))
    for _turn in range(6):
        fake_clock.advance(seconds=100)
        assert sent_to(mailoutbox) == []
        room = turn_played(room)
    fake_clock.advance(seconds=mail.GLANCE / clock.SECOND)
    assert sent_to(mailoutbox) == [first.email]
    fake_clock.advance(seconds=3600)
    assert sent_to(mailoutbox) == []


def test_an_answer_after_hours_is_told_at_once(fake_clock, mailoutbox):
    room, first, second = table(None)
    for waiting in (second, first, second, first):
        fake_clock.advance(seconds=3 * 3600)
        room = turn_played(room)
        assert sent_to(mailoutbox) == [waiting.email]


def test_a_mail_held_back_for_one_turn_is_not_sent_for_a_later_one(runtime, fake_clock, mailoutbox):
    room, first, second = table(None)
    room = turn_played(turn_played(room))
    keys = [seat_key(room.id, player.pk) for player in (first, second)]
    runtime.presence.adjust(keys, +1)
    fake_clock.advance(seconds=mail.GLANCE / clock.SECOND - 1)
    turn_played(turn_played(room))
    runtime.presence.adjust(keys, -1)
    fake_clock.advance(seconds=2)
    assert sent_to(mailoutbox) == []


def test_a_turn_that_began_in_view_is_mailed_once_its_player_has_gone_and_stays_away(runtime, fake_clock, mailoutbox):
    room, _, other = table()
    looked_since, key = fake_clock.now, seat_key(room.id, other.pk)
    runtime.presence.adjust([key], +1)
    room = turn_played(room)
    fake_clock.advance(seconds=3600)
    assert mail.is_owed(room, other.pk, looked_since)
    mail.tell_of_turn_left_behind(room)
    # They are back for a while, as after a reload. Going again owes nothing more.
    assert not mail.is_owed(room, other.pk, fake_clock.now)
    for step, expected in ((0, []), (-1, [other.email]), (0, [])):
        runtime.presence.adjust([key], step)
        fake_clock.advance(seconds=mail.GLANCE / clock.SECOND)
        assert sent_to(mailoutbox) == expected


def test_the_turn_at_which_a_match_resumes_is_mailed(mailoutbox):
    room, mover, other = table(None)
    assert sent_to(mailoutbox) == [mover.email]
    for vote in ("adjourn", "resume"):
        for player in (mover, other):
            send(room, player, vote)
    assert sent_to(mailoutbox) == [mover.email]


def unsubscribe_path(mailoutbox):
    outbox.carry_out_due()
    sent = mailoutbox.pop()
    link = sent.extra_headers["List-Unsubscribe"].strip("<>")
    assert link in sent.body
    return link.removeprefix("https://dominoes.example")


def wants_emails(player):
    player.refresh_from_db()
    return player.wants_turn_emails


def test_only_a_post_unsubscribes_and_it_needs_no_login(mailoutbox):
    room, first, second = table()
    path, stranger = unsubscribe_path(mailoutbox), Client(enforce_csrf_checks=True)
    assert "Stop these emails" in stranger.get(path).text
    stranger.head(path)
    stranger.get(path, {"List-Unsubscribe": "One-Click"})
    browser_of(first).get(path)
    assert wants_emails(first)
    for _click in range(2):
        assert "The emails are stopped" in stranger.post(path, {"List-Unsubscribe": "One-Click"}).text
    turn_played(turn_played(room))
    assert (wants_emails(first), wants_emails(second), OutboxEntry.objects.count()) == (False, True, 1)


def test_a_link_unsubscribes_only_its_own_player_and_address(client, mailoutbox):
    _, first, second = table()
    path = unsubscribe_path(mailoutbox)
    assert client.post(path.replace(first.public_id, second.public_id)).status_code == 404
    assert client.post(path[:-1]).status_code == 404
    Player.objects.filter(pk=first.pk).update(email="new@example.org")
    assert client.post(path).status_code == 404
    assert (wants_emails(first), wants_emails(second)) == (True, True)
