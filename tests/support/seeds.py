"""Seeding all that goes into a deal: the server's secrets, and the nonces of sockets and pages."""

import os
from pathlib import Path

from tests.support.seeded.seeded_deals import SEED_FILE, digest, room_secret, use_seed

__all__ = ["SEED_FILE", "digest", "nonce_for", "page_script", "room_secret", "server_settings", "use_seed"]

_PAGE_SCRIPT = """(() => {
    const calls = {};
    crypto.getRandomValues = (array) => {
        // Counted for each size, since Playwright draws ids here too, and across reloads where storage allows.
        const key = `seeded:${array.byteLength}`;
        calls[key] = (calls[key] ?? 0) + 1;
        try {
            sessionStorage[key] = calls[key] = Number(sessionStorage[key] ?? 0) + 1;
        } catch {}
        let state = BROWSER * 65536 + calls[key];
        const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
        for (const at of bytes.keys()) {
            state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 1;
            bytes[at] = state >>> 24;
        }
        return array;
    };
})()"""


def nonce_for(commitment: str, seat: int | None) -> str:
    return digest("nonce", commitment, seat)[:16]


def page_script(browser_number: int) -> str:
    """An init script that gives each of a test's browsers its own fixed run of nonces."""
    return _PAGE_SCRIPT.replace("BROWSER", str(browser_number))


def server_settings() -> dict[str, str]:
    """What a server's environment needs to follow the seed. Outside tests, as in the benchmark, there is none."""
    if SEED_FILE not in os.environ:
        return {}
    path = [str(Path(__file__).with_name("seeded")), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {"DJANGO_SETTINGS_MODULE": "seeded_settings", "PYTHONPATH": os.pathsep.join(path)}
