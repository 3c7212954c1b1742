"""Matches that are dealt alike for everyone: each round follows from the first secret, and from nothing else."""

from hashlib import sha256

from games.engine.match import Match
from games.engine.shuffle import Deal, shuffled


def set_deal(match: Match, secret: str) -> Deal:
    """The next round's shuffle, with an empty nonce for each seat."""
    return shuffled(match.next_tiles(), secret, [""] * match.rules.seats)


def chained_secret(secret: str) -> str:
    """The next round's. It is hashed apart from the commitment, which is public."""
    return sha256(f"{secret}|next".encode()).hexdigest()
