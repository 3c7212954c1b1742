"""Stored reviews with chosen costs."""

from games.live import review_queue
from games.models import Review


def choice(move, seat, cost=0.0, error=1.0, reason=None):
    figures = {"cost": cost, "error": error, "mistake": cost > error, "reason": reason and {"code": reason}}
    return {"round": 1, "move": move, "seat": seat, "played": "0-0", "best": "0-0", **figures}


def reviewed(room, choices):
    """Store a review as an earlier version did, and let the site find it."""
    seats = [{"margin": 0}] * len(room.seats)
    result = {"choices": choices, "seats": seats, "rounds": [{"margin": [0] * len(seats)}]}
    Review.objects.create(room_id=room.id, status="done", result=result)
    assert review_queue.announce_some()
