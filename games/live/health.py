"""Whether this process could serve a move right now."""

from django.db import Error as DatabaseError

from games.live.writer import writer
from games.models import Pulse


def can_serve_a_move() -> bool:
    if writer.is_started and not writer.is_healthy:
        return False
    try:
        Pulse.objects.exists()
    except DatabaseError:
        return False
    return True
