"""The room's socket, against the real server."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from websockets.exceptions import InvalidStatus

from games.engine.records import final_match
from games.engine.shuffle import commitment_to
from tests.support.sockets import Client, deal, on_turn, play_match, play_round, seat_guests
from tests.support.waiting import wait_until

SHORT = {
    "draw": {"rounds": 2},
    "fives": {"rounds": 2},
    "block": {"rounds": 2},
    "mexican_train": {"first_engine": 12, "last_engine": 11},
}


def refusal(client, type, **fields):
    client.send(type, **fields)
    return client.next("error")["code"]


@pytest.mark.parametrize("variant", SHORT)
def test_a_match_is_played_unseen_and_its_record_checks(server, variant):
    clients = seat_guests(server, variant, options=SHORT[variant])
    watcher = Client(server, clients[0].code)
    last = play_match(clients)
    watcher.until(lambda state: state["phase"] == "finished")
    record = server.api(f"rooms/{last['code']}/record")
    assert list(final_match(record).scores) == last["scores"]
    for client in [*clients, watcher]:
        revs = [state["rev"] for state in client.received]
        assert revs == list(range(revs[0], last["rev"] + 1))
        for state in client.received:
            if state["phase"] == "playing":
                dealt = record["rounds"][state["round"] - 1]
                assert state["commitment"] == commitment_to(dealt["secret"])
                assert state["nonce"] == (None if client is watcher else dealt["nonces"][state["seat"]])
                text = json.dumps({**state, "lot": None})
                seen = {*state["hand"], *(move.partition("@")[0] for move in state["moves"])}
                assert set(re.findall(r"\d+-\d+", text)) <= seen | {state["table"].get("engine")}
                assert dealt["secret"] not in text
    assert {(state["seat"], len(state["hand"]), len(state["legal"])) for state in watcher.received} == {(None, 0, 0)}


def test_refusals_come_in_order_and_change_nothing(server):
    clients = seat_guests(server)
    deal(clients)
    mover = on_turn(clients)
    waiter, watcher = clients[1 - mover.state["seat"]], Client(server, mover.code, server.guest())
    lead, rev = mover.state["legal"][0], mover.state["rev"]
    assert refusal(watcher, "move", seq=9, move="nonsense") == "malformed"
    assert refusal(watcher, "move", seq=9, move=lead) == "not_seated"
    assert refusal(Client(server, mover.code), "resign") == "not_seated"
    assert refusal(waiter, "move", seq=9, move=lead) == "stale"
    assert waiter.read()["rev"] == rev
    assert refusal(waiter, "move", seq=0, move="pass") == "not_your_turn"
    assert refusal(mover, "move", seq=0, move="pass") == "illegal"
    assert refusal(mover, "move", seq=True, move=lead) == "malformed"
    assert mover.move(f" {'-'.join(reversed(lead.split('-')))} ")["rev"] == rev + 1
    assert watcher.read()["moves"] == [lead]


def test_a_repeated_late_or_foreign_ready_is_ignored(server):
    one, other = seat_guests(server)
    commitment = one.state["commitment"]
    one.send("ready", commitment="0" * 64, nonce="aa")
    one.send("ready", commitment=commitment, nonce="bb")
    one.send("ready", commitment=commitment, nonce="cc")
    assert refusal(one, "ready", commitment=commitment, nonce="not hex") == "malformed"
    assert one.state["nonce"] == "bb"
    other.send("ready", commitment=commitment)
    other.send("ready", commitment=commitment, nonce="dd")
    other.send("resign")
    assert other.until(lambda state: state["winners"])["sheet"]["deal"]["nonces"] == ["bb", ""]


def test_one_move_sent_from_two_tabs_many_times_is_played_once(server):
    clients = seat_guests(server)
    deal(clients)
    mover = on_turn(clients)
    tabs = [mover, Client(server, mover.code, mover.token)]
    for tab in tabs * 5:
        tab.send("move", seq=0, move=mover.state["legal"][0])
    for tab in tabs:
        tab.send("ping")
        while tab.read()["type"] != "pong":
            pass
    assert [message["code"] for tab in tabs for message in tab.received if message["type"] == "error"] == ["stale"] * 9
    assert server.api(f"rooms/{mover.code}", token=mover.token)["seq"] == 1


def test_a_second_socket_opened_and_the_first_closed_leaves_the_player_seated_once_and_online(server):
    first, other = seat_guests(server, social=True)
    second = Client(server, first.code, first.token)
    first.close()
    with Client(server, first.code, social=True) as watcher:
        assert watcher.next("presence") == {"type": "presence", "online": [0, 1], "watching": 1}
        assert [player["name"] for player in watcher.state["players"]] == ["Player 0", "Player 1"]
        deal([second, other])
        second.close()
        assert watcher.next("presence")["online"] == [1]


def test_of_those_who_race_for_a_seat_one_gets_it_and_the_rest_may_watch(server):
    code = server.api("rooms", {"variant": "draw"}, server.guest())["code"]
    tokens = [server.guest() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        statuses = list(
            pool.map(lambda token: server.request("POST", f"/api/v1/rooms/{code}/join", {}, token)[0], tokens)
        )
    assert sorted(statuses) == [200] + [409] * 5
    assert Client(server, code, tokens[statuses.index(409)]).state["seat"] is None


def test_an_unknown_room_is_refused_in_the_handshake(server):
    with pytest.raises(InvalidStatus):
        Client(server, "NOROOM")


def test_nothing_is_kept_for_a_room_that_everyone_has_left(start_server):
    site = start_server()
    clients = seat_guests(site)
    deal(clients)
    assert site.metric("dominoes_rooms_in_memory") == 1
    for client in clients:
        client.close()
    wait_until(lambda: site.metric("dominoes_rooms_in_memory") == site.metric("dominoes_sockets") == 0)


def test_a_rematch_asked_for_by_both_at_once_seats_both_in_one_room(server):
    clients = seat_guests(server, options={"rounds": 1})
    play_match(clients)
    for client in clients:
        client.send("rematch")
    code = clients[0].until(lambda state: state["rematch"])["rematch"]["code"]
    again = [Client(server, code, client.token) for client in clients]
    for client in again:
        client.until(lambda state: all(player["taken"] for player in state["players"]))
    deal(again)
    assert (again[0].state["moves"], again[0].state["scores"], again[0].state["pad"]) == ([], [0, 0], [])


def test_fuzzed_messages_are_refused_and_change_nothing(server):
    clients = seat_guests(server)
    deal(clients)
    client, chance = clients[1 - on_turn(clients).state["seat"]], Random(11)
    values = [None, True, -1, 0, 1, 10**30, 1.5, "", "6-6", "pass", "\x00", "é" * 400, [], {}, [[[[[[[[[[0]]]]]]]]]]]
    types = [
        "move",
        "ready",
        "sit",
        "remove",
        "replace",
        "add_bot",
        "report",
        "start",
        "claim",
        "rematch",
        "x",
        None,
        [],
    ]
    fields = ["seq", "move", "commitment", "nonce", "seat", "level", "id", "text"]
    frames = ["", "{", "null", "[]", '"move"', "[" * 4000, '{"type": "\\ud800"}', b"\xff\x00", b'{"type": "ping"}']
    for _ in range(600):
        message = {name: chance.choice(values) for name in chance.sample(fields, chance.randrange(len(fields)))}
        frames.append(json.dumps({"type": chance.choice(types), **message}))
    before = {**client.state, "now": None}
    for frame in frames:
        client.socket.send(frame)
    client.send("ping")
    codes = set()
    while (message := client.read())["type"] != "pong":
        codes.add(message.get("code") if message["type"] == "error" else None)
    assert {"malformed", "illegal"} <= codes <= {"malformed", "stale", "not_your_turn", "illegal", None}
    assert {**server.api(f"rooms/{client.code}", token=client.token), "now": None} == before
    play_round(clients)
