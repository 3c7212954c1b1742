"""A bot that always plays its heaviest tile. Needs: pip install websockets

python examples/bot.py http://127.0.0.1:8000          plays Fives against the site's easy bot
python examples/bot.py http://127.0.0.1:8000 CODE     takes a seat in that room

It plays as a new guest, or as your account if DOMINOES_TOKEN holds one of your tokens.
"""

import json
import os
import re
import secrets
import sys
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import connect


def post(url: str, body: dict[str, Any], headers: dict[str, str]) -> Any:
    with urlopen(Request(url, json.dumps(body).encode(), {"Content-Type": "application/json", **headers})) as answer:
        return json.load(answer)


def weight(move: str) -> int:
    """The pips of the tile in a move such as 6-3@6-6; draw and pass have none."""
    return sum(map(int, re.findall(r"\d+", move.partition("@")[0])))


def play(site: str, code: str | None = None) -> None:
    api = f"{site.rstrip('/')}/api/v1"
    token = os.environ.get("DOMINOES_TOKEN") or post(f"{api}/guests", {"name": "Heavy Bot"}, {})["token"]
    bearer = {"Authorization": f"Bearer {token}"}
    code = code or post(f"{api}/rooms", {"variant": "fives", "bots": ["easy"]}, bearer)["code"]
    seat = post(f"{api}/rooms/{code}/join", {}, bearer)["seat"]
    print(f"Playing in seat {seat} of room {code}", flush=True)

    with connect(f"ws{site.rstrip('/').removeprefix('http')}/ws/v1/rooms/{code}", additional_headers=bearer) as socket:
        for state in map(json.loads, socket):
            if state["type"] != "state":
                print(state, file=sys.stderr)
            elif state["phase"] == "finished":
                print(f"Scores: {state['scores']}. Winners: {state['winners']}.")
                return
            elif state["phase"] == "waiting" and state["nonce"] is None:
                nonce = secrets.token_hex(16)
                socket.send(json.dumps({"type": "ready", "commitment": state["commitment"], "nonce": nonce}))
            elif state["legal"]:
                socket.send(json.dumps({"type": "move", "seq": state["seq"], "move": max(state["legal"], key=weight)}))


if __name__ == "__main__":
    play(*sys.argv[1:3]) if len(sys.argv) > 1 else sys.exit(__doc__)
