"""What a match is played for, as a forecast that is kept with the room and renewed whenever its people change."""

from games.base import clock
from games.results import ratings, standings
from games.rooms.state import RoomState


def with_forecast(room: RoomState, now: int) -> RoomState:
    """Free seats are taken to be for people with accounts. Anyone may turn out to win."""
    uncounted = standings.why_uncounted(room, range(len(room.seats)), clock.as_datetime(now))
    unrated = ratings.why_unrated(room, now) if room.is_unstarted else room.setup.unrated
    if (uncounted, unrated) == (room.setup.uncounted, room.setup.unrated):
        return room
    return room.change_setup(uncounted=uncounted, unrated=unrated)
