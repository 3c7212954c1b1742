import pytest

from games.live import mail
from games.live.presence import presence, seat_key
from tests.support.tables import member, started

DAY = 24 * 60 * 60
pytestmark = pytest.mark.django_db(transaction=True)


def reminded(room):
    mail.remind_of_turn(room)
    mail._postbox.submit(lambda: None).result()


def table(turn_seconds=DAY, wants=True):
    players = [member(name, email=f"{name}@example.org", wants_turn_emails=wants) for name in ("ada", "bob")]
    room = started(players, turn_seconds=turn_seconds)
    return room, players[room.match.turn]


def test_a_player_who_opted_in_is_told_of_their_turn_unless_they_are_at_the_table(settings, mailoutbox):
    settings.MAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://dominoes.example"
    room, mover = table()
    presence.adjust([seat_key(room.id, mover.pk)], +1)
    reminded(room)
    presence.adjust([seat_key(room.id, mover.pk)], -1)
    reminded(room)
    (sent,) = mailoutbox
    assert (sent.to, sent.subject) == ([mover.email], "Your turn in Fives")
    assert f"https://dominoes.example/r/{room.code}" in sent.body


@pytest.mark.parametrize(
    ("configured", "choices"), [(False, {}), (True, {"wants": False}), (True, {"turn_seconds": 60})]
)
def test_nobody_else_is_emailed(settings, mailoutbox, configured, choices):
    settings.MAIL_CONFIGURED = configured
    reminded(table(**choices)[0])
    assert mailoutbox == []
