"""The tests' deal source. Its seed is in a file, so that it reaches servers that are running already.

This folder goes on a server's path without the rest of the checkout, which would hide an installed copy of the site.
"""

import os
from hashlib import sha256
from pathlib import Path

SEED_FILE = "TEST_SEED_FILE"


def digest(*parts: object) -> str:
    return sha256("|".join(map(str, parts)).encode()).hexdigest()


def room_secret(seed: object, number: int = 1) -> str:
    """The first secret of the `number`th room to be opened under a seed."""
    return digest("room", seed, number)


def use_seed(seed: object) -> None:
    """Rooms opened from now on, in this process or on its servers, are dealt from this seed."""
    path = Path(os.environ[SEED_FILE])
    draft = path.with_suffix(".draft")
    draft.write_bytes(f"{seed}\n".encode())
    draft.replace(path)


class SeededDeals:
    def first_secret(self) -> str:
        # Each room adds a byte to the file, so that several processes, or a restarted one, keep one count.
        with open(os.environ[SEED_FILE], "a+b", buffering=0) as file:
            file.write(b".")
            end = file.tell()
            file.seek(0)
            seed, _, rooms = file.read(end).rpartition(b"\n")
        return room_secret(seed.decode(), len(rooms))

    def secret_after(self, secret: str) -> str:
        return digest("after", secret)
