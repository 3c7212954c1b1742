"""Checking seat requests against the database: whether the person is blocked or banned, and their present name."""

from games.models import Player, PlayerBlock
from games.rooms.seats import Person
from games.rooms.state import RoomState


def is_blocked_by_host(room: RoomState, player_id: int) -> bool:
    host = room.seats[room.acting_host].person
    return host is not None and PlayerBlock.objects.filter(blocker=host.id, blocked=player_id).exists()


def with_fresh_requests(room: RoomState) -> RoomState:
    """Read each requester again, since they may have signed up, or been blocked or banned, while they waited."""
    waiting = [request.person.id for request in room.setup.requests if not request.is_refused]
    if not waiting:
        return room
    welcome = Player.objects.filter(is_active=True)
    if host := room.seats[room.acting_host].person:
        welcome = welcome.exclude(blocked_by__blocker=host.id)
    people = welcome.in_bulk(waiting)
    requests = tuple(
        request if request.is_refused else request._replace(person=Person.of(people[request.person.id]))
        for request in room.setup.requests
        if request.is_refused or request.person.id in people
    )
    return room if requests == room.setup.requests else room.change_setup(requests=requests)
