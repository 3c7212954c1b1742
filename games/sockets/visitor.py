from typing import NamedTuple


class Visitor(NamedTuple):
    """Who is at the other end of a socket. The site puts one in `scope["visitor"]`."""

    player_id: int | None
    credential: str
    address: str
    language: str
