"""A family's site after a few weeks. This runs in the server's shell."""
# The tests' helpers, which set the scenes here too, carry no annotations.
# mypy: allow-untyped-calls

import json
from typing import Any

from django.test import Client

from dominoes_site.puzzles.pure.puzzle import shipped
from dominoes_site.tournaments import hall_links
from dominoes_site.tournaments.models import Tournament
from games.engine.catalog import PRESETS
from games.models import Player, Room, RoomNews
from games.storage.loading import load_room
from tests.support.results import beat, played_out, win
from tests.support.tables import dealt, finished, guest, member, moved, seated, started

_HALL = ["Álvaro Ruiz", "Bo Neil", "Cy Young", "Di Ross", "Ed Low", "Flor Gil", "Gus Orr", "Hal Roe", "Ida Sol"]
_DOMINICAN = {"variant": "block", "options": dict(PRESETS["dominican"].options)}


def _client(player: Player) -> Client:
    client = Client(headers={"Host": "localhost"})
    client.force_login(player)
    return client


def _post(player: Player, path: str, **body: object) -> Any:
    response = _client(player).post(f"/api/v1/{path}", body, "application/json")
    assert response.status_code < 300, response.content
    return response.json()


def _matches(ada: Player, family: list[Player], club: str) -> dict[str, str]:
    ben, rosa = family[:2]
    for winner, loser in ((ada, ben), (ben, ada)):
        win(winner, loser, turn_seconds=600)

    def in_club(variant: str, **options: object) -> Any:
        code = _post(ada, "rooms", variant=variant, options=options, seats=4, club=club)["code"]
        for player in family:
            _post(player, f"rooms/{code}/join")
        return dealt(load_room(Room.objects.get(code=code).pk))

    for _ in range(2):
        pairs = played_out(in_club("block", teams=True, rounds=2))
    return {
        "pairs": pairs.code,
        "train": finished(in_club("mexican_train", first_engine=1)).code,
        "bot": beat(ada, "medium", variant="fives", options={"rounds": 1}).code,
        "slow": moved(started([ada, ben], "draw", turn_seconds=86400 * 3)).code,
        "public": seated([rosa], seats=2, public=True).code,
    }


def _tournaments(ada: Player, family: list[Player]) -> dict[str, str]:
    def create(name: str, **terms: object) -> str:
        return str(_post(ada, "tournaments", name=name, **terms)["code"])

    cup = create("Friday cup", variant="fives", format="swiss", public=True)
    for player in family:
        _post(player, f"tournaments/{cup}/join")
    halls = [create("Saturday", format="mixer", in_person=True, seats=4, rounds=n, **_DOMINICAN) for n in (3, 1)]
    for code in halls:
        _post(ada, f"tournaments/{code}/entrants", names=_HALL)
        _post(ada, f"tournaments/{code}/start")
        for table in (1, 2):
            _post(ada, f"tournaments/{code}/result", round=1, table=table, scores=[212, 53 * table])
        _post(ada, f"tournaments/{code}/next")
    hall = Tournament.objects.get(code=halls[0])
    links = {"projector": hall_links.screen_path(hall), "card": hall_links.card_path(hall, 1)}
    return {"cup": cup, "hall": halls[0], "podium": halls[1], **links}


def _pad(ada: Player, rounds: list[list[int]]) -> str:
    names = [{"name": name} for name in ("Ada", "Ben", "Abuela Carmen", "Luis")]
    code = _post(ada, "scorepads", players=names, **_DOMINICAN)["code"]
    for number, points in enumerate(rounds, 1):
        _post(ada, f"scorepads/{code}/rounds", round=number, points=points)
    return str(code)


def fill() -> str:
    """The values that the tour's addresses need, as JSON."""
    ada, family = member("Ada"), [member("Ben"), guest("Abuela Carmen"), guest("Luis")]
    club = _post(ada, "clubs", name="Sunday Bones")["code"]
    for player in family:
        _post(player, f"clubs/{club}/join")
    _client(ada).post("/house-rules/save?preset=dominican&capicua=30", {"title": "Abuela’s rules"})
    viewers = {"member": ada, "guest": family[1], "away": family[2], "owner": Player.objects.create_superuser("Olga")}
    matches = _matches(ada, family, club)
    RoomNews.objects.exclude(player=viewers["away"]).delete()
    puzzles = {f"{puzzle.goal}_puzzle": name for name, puzzle in shipped().items()}
    return json.dumps(
        {
            **matches,
            **_tournaments(ada, family),
            **puzzles,
            **{"pad": _pad(ada, [[72, 0], [0, 53]]), "ended_pad": _pad(ada, [[72, 0], [0, 53], [140, 0]])},
            **{"club": club, "me": ada.public_id, "ben": family[0].public_id},
            "sessions": {who: _client(player).cookies["sessionid"].value for who, player in viewers.items()},
        }
    )
