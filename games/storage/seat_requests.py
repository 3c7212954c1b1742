"""What only the database knows of someone who wants a seat: whether they are welcome, and who they are by now."""

from games.models import Player, PlayerBlock
from games.rooms.seats import Person, SeatRequest
from games.rooms.state import RoomState


def is_blocked_by_host(room: RoomState, player_id: int) -> bool:
    host = room.seats[room.acting_host].person
    return host is not None and PlayerBlock.objects.filter(blocker=host.id, blocked=player_id).exists()


def with_fresh_requests(room: RoomState) -> RoomState:
    """While they waited, an asker may have signed up, or been blocked or banned."""
    fresh = (request if request.is_refused else _afresh(room, request) for request in room.setup.requests)
    requests = tuple(request for request in fresh if request)
    return room if requests == room.setup.requests else room.change_setup(requests=requests)


def _afresh(room: RoomState, request: SeatRequest) -> SeatRequest | None:
    asker = Player.objects.filter(pk=request.person.id, is_active=True).first()
    if asker is None or is_blocked_by_host(room, asker.pk):
        return None
    return request._replace(person=Person.of(asker))
