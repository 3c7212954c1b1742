"""Seeded nonsense at every call: the answer is never a 500, and a match in play never changes."""

import json
import random
from urllib.parse import quote

import pytest
from django.test import Client

from dominoes_site.accounts.models import Token
from games.storage import finding
from games.words.labels import OPTION_NAMES
from tests.support.tables import guest, moved, started
from tests.support.visitors import browser_of, refusal_of

ATOMS = [
    *(None, True, False, 0, 1, 2, 4, 5, 6, 9, 12, 100, -1, 2**31, 2**63, 10**40, 1.5, 2.0, 1e308, float("nan")),
    *("", " ", "\0", "\ud800", "%s", "%(a)s", "{0}", "' OR 1=1 --", "<script>", "🁣", "مرحبا", "x" * 500),
    *("fives", "draw", "block", "mexican_train", "easy", "all", "once", "lot"),
]
FIELDS = ["name", "variant", "options", "seats", "bots", "turn_seconds", "public"]
TYPES = ["application/json", "application/json", "text/plain", "multipart/form-data; boundary=x", "multipart/form-data"]


def nonsense(dice, depth=0):
    match dice.randrange(8 if depth < 3 else 6):
        case 6:
            return [nonsense(dice, depth + 1) for _ in range(dice.randrange(3))]
        case 7:
            return {str(dice.choice([*FIELDS, *ATOMS])): nonsense(dice, depth + 1) for _ in range(dice.randrange(3))}
    return dice.choice(ATOMS)


def body_for(dice, path):
    body = (
        {"name": "Ada"} if path == "guests" else {"variant": dice.choice(["fives", "draw", "block", "mexican_train"])}
    )
    if path == "rooms" and dice.random() < 0.5:
        body["options"] = {dice.choice(list(OPTION_NAMES)): nonsense(dice) for _ in range(dice.randrange(3))}
    else:
        body[dice.choice([*body, *FIELDS])] = nonsense(dice)
    text = json.dumps(body if dice.random() < 0.9 else nonsense(dice)).encode()
    if dice.random() < 0.15:
        cut = dice.randrange(len(text))
        return text[:cut] + dice.randbytes(dice.randrange(3)) + text[cut + dice.randrange(3) :]
    return text


def path_for(dice, code, public_id):
    junk = quote(str(dice.choice(ATOMS)), errors="replace")
    room, player = dice.choice([code, code, junk]), dice.choice([public_id, junk])
    return dice.choice(
        [
            *("guests", "rooms", "rooms", "rooms", junk),
            *(f"rooms/{room}{tail}" for tail in ("", "/join", "/record", "/seat-link")),
            *(f"leaderboards/{junk}", f"leaderboards/fives?page={junk}", f"leaderboards/draw?period={junk}"),
            *(f"players/{player}/block", f"players/{player}/unblock"),
        ]
    )


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(3))
def test_nonsense_is_refused_cleanly(seed, settings):
    settings.RATE_LIMITS = False
    dice, ada, bo = random.Random(seed), guest(), guest("Bo")
    before = moved(started([ada, bo]))
    callers = [
        *(Client(headers={"Authorization": f"Bearer {Token.issue(player)}"}) for player in (ada, ada, guest("Cy"))),
        Client(headers={"Authorization": "Bearer \0ñ"}),
        Client(),
        browser_of(bo),
        browser_of(bo, enforce_csrf_checks=True),
    ]
    callers[-1].get("/account")
    statuses = set()
    for _ in range(500):
        path = path_for(dice, before.code, bo.public_id)
        method = dice.choice(["POST"] * 6 + ["GET"] * 3 + ["PUT", "OPTIONS"])
        response = dice.choice(callers).generic(method, f"/api/v1/{path}", body_for(dice, path), dice.choice(TYPES))
        assert response.status_code in (200, 201) or 400 <= refusal_of(response)[0] < 500
        statuses.add(response.status_code)
    after = finding.room_state(before.code)
    assert (after.rev, after.seats, after.match.rounds) == (before.rev, before.seats, before.match.rounds)
    assert statuses >= {200, 201, 400, 401, 403, 404, 405}
