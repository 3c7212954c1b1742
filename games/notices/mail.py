"""The opt-in email that says it is your turn, in matches with days on the clock."""

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import F, QuerySet
from django.utils import translation
from django.utils.translation import gettext

from games import clock
from games.labels import DAY_SECONDS, clock_label, game_title
from games.links import site_url
from games.models import Player, Room
from games.notices.outbox import errand
from games.rooms.events import TurnBegan
from games.rooms.state import RoomState
from games.storage.process import this_process


def on_turn_began(room: RoomState, event: TurnBegan) -> None:
    if not settings.MAIL_CONFIGURED or (room.setup.turn_seconds or 0) < DAY_SECONDS:
        return
    seat = room.seats[event.seat]
    if seat.person and not seat.bot and _reader(room.id, seat.person.id):
        turn_email.post(f"{room.id} {seat.person.id}", room_id=room.id, player_id=seat.person.id)


@errand("turn email", life=clock.DAY)
def turn_email(room_id: int, player_id: int) -> None:
    """Nothing is sent if they have moved, come to the table or opted out meanwhile."""
    player, room = _reader(room_id, player_id), _waiting_for(player_id).filter(pk=room_id).first()
    if player is None or room is None:
        return
    with translation.override(player.language or settings.LANGUAGE_CODE):
        values = {
            "game": game_title(room.preset, room.rules.board),
            "clock": clock_label(room.turn_seconds),
            "url": f"{site_url()}/r/{room.code}",
        }
        body = gettext(
            "It is your turn in %(game)s (%(clock)s):\n\n%(url)s\n\nYou can turn these emails off on your account page."
        )
        send_mail(gettext("Your turn in %(game)s") % values, body % values, None, [player.email])


def _reader(room_id: int, player_id: int) -> Player | None:
    if this_process().is_at_table(room_id, player_id):
        return None
    return Player.objects.filter(pk=player_id, wants_turn_emails=True, is_active=True).exclude(email="").first()


def _waiting_for(player_id: int) -> QuerySet[Room]:
    return Room.objects.filter(seats__player=player_id, seats__number=F("turn"), seats__bot="", paused_after=None)
