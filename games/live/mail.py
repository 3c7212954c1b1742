"""The opt-in email that says it is your turn, in matches with days on the clock."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.core.mail import send_mail
from django.db import connection
from django.utils import translation
from django.utils.translation import gettext

from games.labels import DAY_SECONDS, clock_label, game_title
from games.links import site_url
from games.live.presence import presence, seat_key
from games.live.state import RoomState
from games.models import Player

logger = logging.getLogger(__name__)

# A thread of its own, so that a slow mail server holds up nothing else.
_postbox = ThreadPoolExecutor(max_workers=1, thread_name_prefix="mail")


def remind_of_turn(room: RoomState) -> None:
    turn = room.match.turn
    if settings.MAIL_CONFIGURED and turn is not None and (room.setup.turn_seconds or 0) >= DAY_SECONDS:
        person = room.seats[turn].person
        if person and not person.is_guest and not presence.count(seat_key(room.id, person.id)):
            _postbox.submit(_send, room, person.id)


def _send(room: RoomState, player_id: int) -> None:
    try:
        wanting = Player.objects.filter(pk=player_id, wants_turn_emails=True, is_active=True).exclude(email="")
        if player := wanting.first():
            with translation.override(player.language or settings.LANGUAGE_CODE):
                values = {
                    "game": game_title(room.setup.preset, room.match.rules.variant),
                    "clock": clock_label(room.setup.turn_seconds),
                    "url": f"{site_url()}/r/{room.code}",
                }
                body = gettext(
                    "It is your turn in %(game)s (%(clock)s):\n\n%(url)s\n\n"
                    "You can turn these emails off on your account page."
                )
                send_mail(gettext("Your turn in %(game)s") % values, body % values, None, [player.email])
    except Exception as error:
        logger.warning("Could not send a turn email: %r", error)
    finally:
        connection.close()
