"""Checking seat requests against the database: whether the person is blocked or banned, and their present name."""

from games.models import Player, PlayerBlock
from games.rooms.seats import Person, SeatRequest
from games.rooms.state import RoomState


def is_blocked_by_host(room: RoomState, player_id: int) -> bool:
    host = room.seats[room.acting_host].person
    return host is not None and PlayerBlock.objects.filter(blocker=host.id, blocked=player_id).exists()


def with_fresh_requests(room: RoomState) -> RoomState:
    """Read each requester again, since they may have signed up, or been blocked or banned, while they waited."""
    fresh = (request if request.is_refused else _refreshed(room, request) for request in room.setup.requests)
    requests = tuple(request for request in fresh if request)
    return room if requests == room.setup.requests else room.change_setup(requests=requests)


def _refreshed(room: RoomState, request: SeatRequest) -> SeatRequest | None:
    requester = Player.objects.filter(pk=request.person.id, is_active=True).first()
    if requester is None or is_blocked_by_host(room, requester.pk):
        return None
    return request._replace(person=Person.of(requester))
