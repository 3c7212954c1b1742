import pytest
from django.db import transaction

from games.base import clock
from games.models import OutboxEntry, Player
from games.notices import outbox
from tests.support.visitors import browser_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]


class Crash(BaseException):
    pass


@pytest.fixture
def parcel(monkeypatch):
    """A job that lives an hour, with the list of its attempts. It raises whatever is in `parcel.faults`."""

    class Parcel:
        attempts, faults = [], []

    def deliver(text):
        Parcel.attempts.append(text)
        if Parcel.faults:
            raise Parcel.faults.pop()

    monkeypatch.setattr(outbox, "_JOBS", {})
    Parcel.post = outbox.job("parcel", life=60 * clock.MINUTE)(deliver).post
    return Parcel


def test_an_entry_stands_or_falls_with_its_transaction(parcel):
    parcel.post(text="kept")
    with transaction.atomic():
        parcel.post(text="undone")
        transaction.set_rollback(True)
    outbox.carry_out_due()
    outbox.carry_out_due()
    assert (parcel.attempts, OutboxEntry.objects.count()) == (["kept"], 0)


def test_a_later_entry_replaces_one_of_the_same_key(parcel):
    for key, text in [("a", "old"), ("b", "other"), ("a", "new")]:
        parcel.post(key, text=text)
    outbox.carry_out_due()
    assert sorted(parcel.attempts) == ["new", "other"]


def test_a_failure_is_tried_again_after_longer_and_longer(parcel, fake_clock):
    parcel.faults += [OSError("no route")] * 3
    parcel.post(text="late")
    tried_at = []
    for second in range(200):
        outbox.carry_out_due()
        tried_at += [second] * (len(parcel.attempts) - len(tried_at))
        fake_clock.advance(1)
    assert (tried_at, OutboxEntry.objects.count()) == ([0, 15, 45, 105], 0)


def test_an_entry_whose_process_died_is_held_and_then_taken_over(parcel, fake_clock):
    parcel.faults.append(Crash())
    parcel.post(text="once more")
    with pytest.raises(Crash):
        outbox.carry_out_due()
    outbox.carry_out_due()
    assert len(parcel.attempts) == 1
    fake_clock.advance(outbox.HOLD / 1000)
    outbox.carry_out_due()
    assert (len(parcel.attempts), OutboxEntry.objects.count()) == (2, 0)


def test_what_expires_is_given_up_and_shown_to_the_operator_for_a_while(parcel, fake_clock):
    parcel.faults.append(OSError("no route"))
    parcel.post(text="private words")
    outbox.carry_out_due()
    fake_clock.advance(3600)
    outbox.carry_out_due()
    page = browser_of(Player.objects.create_superuser("Operator")).get("/admin/games/outboxentry/").text
    assert (len(parcel.attempts), "OSError: no route" in page, "Given up" in page) == (1, True, True)
    assert "private words" not in page
    fake_clock.advance(days=15)
    parcel.post(text="another")
    outbox.carry_out_due()
    assert not OutboxEntry.objects.exists()


def test_a_kind_from_a_newer_version_is_left_alone(parcel):
    OutboxEntry.objects.create(kind="pigeon", details={}, due_at=0, expires_at=0)
    outbox.carry_out_due()
    assert OutboxEntry.objects.get().due_at == 0
