"""Short messages for pages outside a room, by topic."""

from typing import Any

from games.live.bus import bus

LOBBY = "lobby"


def player_topic(player_id: int) -> str:
    return f"player:{player_id}"


def matches_topic(player_id: int) -> str:
    """Apart from the player's own topic, since it speaks at every turn and only the lobby listens."""
    return f"matches:{player_id}"


def announce(topic: str, message: dict[str, Any]) -> None:
    """Send a message to the topic's sockets in every process, once the present transaction is committed."""
    bus.share("announce", topic, message)
