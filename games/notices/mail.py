"""The opt-in email that says it is your turn, in matches with no clock or a slow one."""

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from games import clock
from games.labels import clock_label, game_title
from games.links import site_url
from games.models import Player, Room
from games.notices.outbox import errand
from games.rooms.events import TurnBegan
from games.rooms.state import RoomState
from games.storage.process import this_process

# Someone who is playing right now has this long to look back at the table before they are written to.
GLANCE = 5 * clock.MINUTE


def on_turn_began(room: RoomState, event: TurnBegan) -> None:
    seat = room.seats[event.seat]
    if not settings.MAIL_CONFIGURED or room.has_live_clock or seat.bot or not seat.person or seat.person.is_guest:
        return
    if _reader(room.id, seat.person.id):
        delay = GLANCE if _is_playing_now(room, event.seat) else 0
        key = f"{room.id} {seat.person.id}"
        turn_email.post(key, delay=delay, room_id=room.id, player_id=seat.person.id, seq=room.match.seq)


def _is_playing_now(room: RoomState, seat: int) -> bool:
    """They have moved before, and the answer was quick. The room's row still has the wait that has just ended."""
    has_moved = any(seat in played.movers for played in room.match.rounds)
    return has_moved and Room.objects.filter(pk=room.id, active_at__gt=clock.now() - GLANCE).exists()


@errand("turn email", life=clock.DAY)
def turn_email(room_id: int, player_id: int, seq: int | None = None) -> None:
    """Nothing is sent if they have moved, come to the table or opted out meanwhile."""
    player, room = _reader(room_id, player_id), _waiting_for(player_id).filter(pk=room_id).first()
    if player is None or room is None or seq not in (None, room.seq):
        return
    unsubscribe = site_url() + reverse("unsubscribe", args=[player.public_id, unsubscribe_token(player)])
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    with translation.override(player.language or settings.LANGUAGE_CODE):
        values = {
            "game": game_title(room.preset, room.rules.board),
            "clock": clock_label(room.turn_seconds) if room.turn_seconds else "",
            "link": site_url() + reverse("room", args=[room.code]),
            "unsubscribe": unsubscribe,
            "others": ", ".join(_company(room, player)),
        }
        body = render_to_string("accounts/turn_email.txt", values).lstrip()
        EmailMessage(gettext("Your turn in %(game)s") % values, body, to=[player.email], headers=headers).send()


def _company(room: Room, reader: Player) -> list[str]:
    """A name is its owner's own text, so a blocked player's is left out."""
    others = Player.objects.filter(seats__room=room).exclude(pk=reader.pk).exclude(blocked_by__blocker=reader)
    return list(others.exclude(name="").order_by("seats__number").values_list("name", flat=True))


def unsubscribe_token(player: Player) -> str:
    """It never expires, and is good for one address only."""
    return salted_hmac("unsubscribe", f"{player.public_id} {player.email.lower()}", algorithm="sha256").hexdigest()[:32]


def _reader(room_id: int, player_id: int) -> Player | None:
    if this_process().is_looking(room_id, player_id):
        return None
    willing = Player.objects.filter(wants_turn_emails=True, email_is_unconfirmed=False, is_active=True)
    return willing.filter(pk=player_id).exclude(email="").first()


def _waiting_for(player_id: int) -> QuerySet[Room]:
    return Room.objects.filter(seats__player=player_id, seats__number=F("turn"), seats__bot="", paused_after=None)
