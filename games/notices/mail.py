"""The opt-in email that says it is your turn, or that it is over, in matches with no clock or a slow one."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from games.base import clock
from games.base.links import site_url
from games.models import Player, Room
from games.notices.outbox import job
from games.notices.push.tables import leaves_turn_behind
from games.queries.news import others_in
from games.rooms.events import RoomEvent
from games.rooms.state import RoomState
from games.storage.process import this_process
from games.words.labels import clock_label

# Someone who is playing right now has this long to look back at the table before they are written to.
GLANCE = 5 * clock.MINUTE


def on_turn_began(room: RoomState, event: RoomEvent) -> None:
    if (seat := room.match.turn) is not None and may_write_to(room, seat):
        _post_turn(room, seat, delay_for(room, seat))


def is_owed(room: RoomState, player_id: int, looked_since: int) -> bool:
    """Whether a player who stops looking got no email for this turn because they were there. It makes no query."""
    seat = room.match.turn
    return seat is not None and _is_slow_account(room, seat) and leaves_turn_behind(room, player_id, looked_since)


def tell_of_turn_left_behind(room: RoomState) -> None:
    _post_turn(room, room.match.rounds[-1].position.turn, GLANCE, waits_for_absence=True)


def _post_turn(room: RoomState, seat: int, delay: int, **details: bool) -> None:
    if person := room.seats[seat].person:
        _post(room.id, person.id, room.match.seq, delay, **details)


def _post(room_id: int, player_id: int, seq: int | None, delay: int, **details: bool) -> None:
    turn_email.post(f"{room_id} {player_id}", delay=delay, room_id=room_id, player_id=player_id, seq=seq, **details)


def may_write_to(room: RoomState, seat: int) -> bool:
    person = room.seats[seat].person
    return bool(person and _is_slow_account(room, seat) and reader(room.id, person.id))


def _is_slow_account(room: RoomState, number: int) -> bool:
    seat = room.seats[number]
    has_account = seat.person is not None and not seat.person.is_guest
    return settings.MAIL_CONFIGURED and has_account and not seat.bot and not room.has_live_clock


def delay_for(room: RoomState, seat: int) -> int:
    return GLANCE if _is_playing_now(room, seat) else 0


def _is_playing_now(room: RoomState, seat: int) -> bool:
    """Whether they have moved before and got a quick reply. The row still has the old `active_at` at this point."""
    has_moved = any(seat in played.movers for played in room.match.rounds)
    return has_moved and Room.objects.filter(pk=room.id, active_at__gt=clock.now() - GLANCE).exists()


@job("turn email", life=clock.DAY)
def turn_email(room_id: int, player_id: int, seq: int | None = None, waits_for_absence: bool = False) -> None:
    """Nothing is sent if they have moved or opted out meanwhile, or are looking at the table.

    With `waits_for_absence`, a player who is looking is checked again later.
    """
    room = _waiting_for(player_id).filter(pk=room_id).first()
    if room is None or seq not in (None, room.seq):
        return
    if player := reader(room_id, player_id):
        with in_language_of(player):
            values = {
                "game": room.title,
                "clock": clock_label(room.turn_seconds) if room.turn_seconds else "",
                "others": ", ".join(others_in([room_id], player_id)[room_id]),
            }
            subject = gettext("Your turn in %(game)s") % values
            send(player, reverse("room", args=[room.code]), subject, "accounts/turn_email.txt", **values)
    elif waits_for_absence and willing().filter(pk=player_id).exists():
        _post(room_id, player_id, seq, GLANCE, waits_for_absence=True)


def in_language_of(player: Player) -> AbstractContextManager[None]:
    return translation.override(player.language or settings.LANGUAGE_CODE)


def send(player: Player, path: str, subject: str, template: str, **values: object) -> None:
    unsubscribe = site_url() + reverse("unsubscribe", args=[player.public_id, unsubscribe_token(player)])
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    link = site_url() + path
    body = render_to_string(template, {**values, "subject": subject, "link": link, "unsubscribe": unsubscribe})
    EmailMessage(subject, body.lstrip(), to=[player.email], headers=headers).send()


def unsubscribe_token(player: Player) -> str:
    """It never expires, and is good for one address only."""
    return salted_hmac("unsubscribe", f"{player.public_id} {player.email.lower()}", algorithm="sha256").hexdigest()[:32]


def reader(room_id: int, player_id: int) -> Player | None:
    return None if this_process().is_looking(room_id, player_id) else willing().filter(pk=player_id).first()


def willing() -> QuerySet[Player]:
    return Player.objects.filter(wants_turn_emails=True, email_is_unconfirmed=False, is_active=True).exclude(email="")


def _waiting_for(player_id: int) -> QuerySet[Room]:
    return Room.objects.filter(seats__player=player_id, seats__number=F("turn"), seats__bot="", paused_after=None)
