"""A deal that anyone can check: it follows from the server's secret and the players' nonces."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from games.engine.tiles import Hand

HEX_DIGITS = 64
NONCE_PATTERN = rf"[0-9a-fA-F]{{0,{HEX_DIGITS}}}"


class Deal(NamedTuple):
    """A round's shuffle. One written by hand has no secret."""

    order: Hand
    lot: Hand
    secret: str | None = None
    nonces: tuple[str, ...] = ()


def new_secret() -> str:
    return secrets.token_hex(HEX_DIGITS // 2)


def commitment_to(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def chained_secret(secret: str) -> str:
    """The next round's secret, in a match whose deals all follow from the first.

    The suffix keeps it from being equal to the commitment, which is public.
    """
    return sha256(f"{secret}|next".encode()).hexdigest()


def shuffled(tiles: Hand, secret: str, nonces: Sequence[str]) -> Deal:
    """The deal that follows from a secret and a nonce for each seat."""

    def sort_for(purpose: str) -> Hand:
        prefix = f"{secret}|{','.join(nonces)}|{purpose}|"
        return tuple(sorted(tiles, key=lambda tile: sha256((prefix + tile).encode()).digest()))

    return Deal(sort_for("order"), sort_for("lot")[: len(nonces)], secret, tuple(nonces))
