"""The puzzles' pages: what they give away, what counts, and what comes next."""

import io
import json
import re
import zipfile

import pytest
from asgiref.sync import async_to_sync

from dominoes_site.accounts.services.players import delete_player
from dominoes_site.puzzles.models import Attempt
from dominoes_site.puzzles.pure.puzzle import shipped
from dominoes_site.puzzles.queries import of_theme, progress_of
from games.engine.tiles import tile_of
from games.models import Player
from tests.support.tables import guest, member
from tests.support.visitors import browser_of, merged, who

pytestmark = pytest.mark.django_db

# These have been given out as links, so they must go on working.
SCORE, _, OUT, BLOCK, TRAIN = LINKS = [
    shipped()[name] for name in ("0144d7ef", "0103ac35", "0f584b47", "0083f90b", "05196ffa")
]
HOLDERS, FEED = (next(one for one in shipped().values() if one.goal == goal) for goal in ("holders", "feed"))


def wrong_answer(puzzle):
    proof = puzzle.prove()
    if puzzle.goal == "holders":
        return list(proof.suit.lacking)
    return next([move] for move in proof.view.legal if not proof.accepts((move,)))


def answer(client, puzzle, moves):
    body = {"seats": list(map(int, moves))} if puzzle.goal == "holders" else {"moves": moves}
    return client.post(f"/puzzles/{puzzle.id}/answer", body, "application/json")


def offered(client, query=""):
    return shipped()[client.get(f"/puzzles/next{query}").url.split("?")[0].rpartition("/")[2]]


def attempts(player):
    return dict(player.puzzle_attempts.values_list("puzzle", "is_right"))


def test_looking_changes_nothing_and_shows_only_what_the_seat_sees(client):
    for puzzle in (*LINKS, HOLDERS, FEED):
        page = client.get(f"/puzzles/{puzzle.id}")
        state, current = page.context["data"]["state"], puzzle.match().rounds[-1]
        seen = {*current.position.hands[state["seat"]], *map(tile_of, puzzle.moves), *state["rules"]["held_out"]}
        assert set(re.findall(r"\b\d+-\d+\b", json.dumps(page.context["data"]) + page.context["task"])) <= seen
        assert (state["moves"], state["legal"]) == (puzzle.moves, current.position.legal)
        assert f'"{puzzle.deal}"' not in page.text
    assert client.get("/puzzles").status_code == 200
    assert offered(client).level == 1
    assert client.get(f"/puzzles/{TRAIN.id}/train", {"move": TRAIN.solution[:2]}).status_code == 200
    for action in ("answer", "solution"):
        assert client.get(f"/puzzles/{SCORE.id}/{action}").status_code == 405
    assert not Player.objects.exists()
    assert "sessionid" not in client.cookies


def test_the_first_answer_makes_a_guest_and_is_the_only_one_that_counts(client):
    first = answer(client, OUT, wrong_answer(OUT)).json()
    assert (first["is_right"], first["standing"]) == (False, "You are at level 1. 0 puzzles solved.")
    second = answer(client, OUT, OUT.solution).json()
    assert (second["is_right"], second["standing"]) == (True, "Only your first try at a puzzle counts.")
    for _ in range(2):
        answer(client, TRAIN, TRAIN.solution)
    assert client.post(f"/puzzles/{BLOCK.id}/solution").json()["frames"][0]["moves"][-1] == BLOCK.solution[0]
    assert attempts(Player.objects.get()) == {OUT.id: False, TRAIN.id: True, BLOCK.id: False}
    assert who(client).is_guest
    assert "tried this one before" in client.get(f"/puzzles/{OUT.id}").text


def test_bad_answers_are_refused_and_cost_no_attempt(client):
    for body in ("", "[]", '{"moves": []}', '{"moves": "6-6"}', '{"moves": [7]}', '{"moves": ["13-1"]}', b"\xff"):
        response = client.post(f"/puzzles/{SCORE.id}/answer", body, "application/json")
        assert (response.status_code, response.json()["code"]) == (400, "malformed")
    for puzzle, moves in [(SCORE, ["pass"]), (SCORE, SCORE.solution * 2), (TRAIN, TRAIN.solution[::-1])]:
        assert answer(client, puzzle, moves).json()["message"] == "That cannot be played in this position."
    # Neither may go on to another seat's turn.
    assert client.get(f"/puzzles/{TRAIN.id}/train", {"move": [*TRAIN.solution, "done"]}).status_code == 409
    assert client.get(f"/puzzles/{BLOCK.id}/train", {"move": BLOCK.solution}).status_code == 409
    assert client.get("/puzzles/nosuch").status_code == 404
    assert not Player.objects.exists()


def test_a_question_on_passes_is_answered_with_other_seats_in_any_order(client):
    puzzle = next(one for one in of_theme("passes") if len(one.solution) == 2)
    seat, address = puzzle.prove().view.seat, f"/puzzles/{puzzle.id}/answer"
    for seats in ([], [seat], [4], [True], ["1"], [[1]], "1", None):
        response = client.post(address, {"seats": seats, "moves": ["pass"]}, "application/json")
        assert (response.status_code, response.json()["code"]) == (400, "malformed")
    assert not Player.objects.exists()
    assert answer(client, puzzle, puzzle.solution[::-1]).json()["is_right"]
    for wrong in (puzzle.solution[:1], [*puzzle.solution, *wrong_answer(puzzle)]):
        assert not answer(client, puzzle, wrong).json()["is_right"]
    assert attempts(Player.objects.get()) == {puzzle.id: True}


def test_nothing_on_the_page_tells_a_block_from_a_feed(client):
    close = next(one for one in shipped().values() if one.goal == "close")
    one, other = (client.get(f"/puzzles/{puzzle.id}").context for puzzle in (close, FEED))
    assert all(one[key] == other[key] for key in ("title", "task", "reminders", "turns_on_unseen"))


def test_they_get_harder_as_they_are_solved_and_easier_after_a_miss():
    client, levels = browser_of(guest()), []
    for is_right in [True] * 7 + [False, False, False, True]:
        puzzle = offered(client)
        levels.append(puzzle.level)
        answer(client, puzzle, puzzle.solution if is_right else wrong_answer(puzzle))
    assert levels == [1, 1, 1, 2, 2, 2, 3, 3, 2, 1, 1]
    assert Attempt.objects.count() == len(levels)


def test_a_theme_is_kept_and_skipping_moves_on(client):
    first = offered(client, "?theme=block")
    skip = client.get(f"/puzzles/{first.id}?theme=block").context["next"]
    second = offered(client, skip.removeprefix("/puzzles/next"))
    assert (first.theme, second.theme, second.level) == ("block", "block", 1)
    assert first != second
    assert offered(client, "?theme=nosuch&after=%00").level == 1


def test_when_all_are_solved_they_can_be_practised(django_assert_max_num_queries):
    client = browser_of(ada := guest())
    *most, last = shipped()
    Attempt.objects.bulk_create(Attempt(player=ada, puzzle=name, is_right=True, at=0) for name in most)
    assert offered(client).id == offered(client, f"?after={last}").id == last
    answer(client, shipped()[last], shipped()[last].solution)
    assert client.get("/puzzles/next").url == "/puzzles"
    with django_assert_max_num_queries(4):
        assert "You have solved every puzzle" in client.get("/puzzles").text
    assert offered(client, "?practice=1&theme=train") == of_theme("train")[0]
    assert progress_of(ada.pk).level == 5


def test_attempts_follow_a_guest_into_an_account_and_go_with_it():
    visitor, ada = guest(), member("Ada")
    for at, (player, puzzle, is_right) in enumerate(
        [(visitor, SCORE, False), (ada, SCORE, True), (ada, OUT, True), (visitor, OUT, False), (visitor, TRAIN, True)]
    ):
        Attempt.objects.create(player=player, puzzle=puzzle.id, is_right=is_right, at=at * 1000)
    assert "2 puzzles were tried by both" in merged(visitor, ada).left[0]
    assert (attempts(visitor), attempts(ada)) == ({}, {SCORE.id: True, OUT.id: True, TRAIN.id: True})

    response = browser_of(ada).get("/history/records.zip")

    async def body():
        return b"".join([piece async for piece in response.streaming_content])

    assert zipfile.ZipFile(io.BytesIO(async_to_sync(body)())).read("puzzles.csv").decode().splitlines() == [
        "puzzle,result,at",
        f"{SCORE.id},solved,1970-01-01T00:00:01+00:00",
        f"{OUT.id},solved,1970-01-01T00:00:02+00:00",
        f"{TRAIN.id},solved,1970-01-01T00:00:04+00:00",
    ]
    delete_player(ada)
    assert not Attempt.objects.exists()
