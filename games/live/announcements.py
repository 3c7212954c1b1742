"""Short messages for pages outside a room, by topic."""

from typing import Any

from games.live.bus import bus

LOBBY = "lobby"


def player_topic(player_id: int) -> str:
    return f"player:{player_id}"


def announce(topic: str, message: dict[str, Any]) -> None:
    """Send a message to the topic's sockets in every process, once the present transaction is committed."""
    bus.share("announce", topic, message)
