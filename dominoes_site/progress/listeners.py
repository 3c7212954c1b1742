"""What a finished review adds to its players' weeks and mistakes."""

from typing import Any

from django.dispatch import receiver

from dominoes_site.progress import practice, tallies
from games.base import clock
from games.live.review_queue import review_done
from games.models import Seat
from games.results.writing import lock_results
from games.rooms.state import RoomState


@receiver(review_done)
def on_review_done(room: RoomState, choices: list[dict[str, Any]], **signal: object) -> None:
    if not room.policy.shows_skill:
        return
    # Merges and deletions take this lock too, so the seats are read again under it.
    lock_results()
    for seat in Seat.objects.filter(room=room.id).select_related("player__heir", "room"):
        player, ended = seat.player and (seat.player.heir or seat.player), seat.room.finished_at
        own = [choice for choice in choices if (choice["seat"], choice["by"]) == (seat.number, "player")]
        if own and ended and player and not player.is_deleted:
            tallies.add(player.pk, tallies.tally_of(room.board, ended.date(), own))
            practice.add(player.pk, room.id, round(ended.timestamp() * clock.SECOND), own)
