import pytest

from games.live.presence import seat_key
from games.models import OutboxEntry
from games.notices import outbox
from games.storage import membership
from tests.support.tables import member, moved, started

DAY = 24 * 60 * 60
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def with_mail(settings):
    settings.MAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://dominoes.example"


def table(turn_seconds=DAY, wants=True):
    players = [member(name, email=f"{name}@example.org", wants_turn_emails=wants) for name in ("ada", "bob")]
    room = started(players, turn_seconds=turn_seconds)
    return room, players[room.match.turn], players[1 - room.match.turn]


def test_a_player_who_opted_in_is_told_of_their_turn_once(mailoutbox):
    room, mover, _ = table()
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
