import json
from itertools import product

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.base import limits
from games.engine.records import final_match
from tests.support.server import Server
from tests.support.sockets import Client, deal, on_turn, play_match, seat_guests
from tests.support.waiting import wait_until

# Every change must reach a player within this long with nobody moving, whatever became of the push.
HEALING_SECONDS = 3


def online(client, seats):
    """Wait until the latest presence message lists these seats."""
    while [message["online"] for message in client.received if message["type"] == "presence"][-1:] != [seats]:
        client.next("presence")


def test_processes_started_together_migrate_once_and_share_everything(start_cluster):
    servers = start_cluster(3, from_nothing=True)
    assert sum("Migrating" in server.log for server in servers) == 1
    with connect(f"ws://127.0.0.1:{servers[2].port}/ws/v1/me", proxy=None) as lobby:
        lobby.send(json.dumps({"type": "watch", "page": "home"}))
        assert json.loads(lobby.recv(30))["rows"] == {"open-rooms": [], "playing-rooms": []}
        clients = seat_guests(servers, social=True, public=True, seats=3, bots=["medium"], options={"rounds": 2})
        deal(clients)  # A full table is in neither list until it is dealt.
        assert clients[0].code in lobby.recv(30)
    online(clients[0], [0, 1])
    clients[1].send("chat", text="across")
    while not clients[0].next("chat")["lines"]:
        pass
    assert clients[0].received[-1]["lines"][0]["text"] == "across"
    last = play_match(clients)
    assert list(final_match(servers[2].api(f"rooms/{last['code']}/record")).scores) == last["scores"]
    clients[1].close()
    online(clients[0], [0])
    assert not any("Traceback" in server.log for server in servers)


def test_one_move_sent_through_two_processes_is_played_once(start_cluster):
    servers = start_cluster()
    clients = seat_guests(servers, "mexican_train")
    deal(clients)
    twins = [Client(servers[1 - seat], client.code, client.token) for seat, client in enumerate(clients)]
    for seq in range(20):
        mover = on_turn(clients)
        move = mover.state["legal"][0]
        for tab in (mover, twins[mover.state["seat"]]) * 2:
            tab.send("move", seq=seq, move=move)
        for client in clients:
            while client.state["seq"] <= seq:
                client.read()
            client.send("ping")
            while client.read()["type"] != "pong":
                pass
        assert (mover.state["seq"], mover.state["moves"][-1]) == (seq + 1, move)
    assert sum(server.metric("dominoes_moves_total") for server in servers) == 20


def test_a_deadline_fires_once(start_cluster):
    clients = seat_guests(start_cluster(), turn_seconds=5)
    deal(clients)
    states = [client.until(lambda state: len(state["events"]) == 2) for client in clients]
    first, second = states[0]["events"]
    assert (first["move"], second["move"], first["seat"] != second["seat"]) == (0, 1, True)
    assert [player["timeouts"] for player in states[1]["players"]] == [1, 1]


def test_limits_hold_across_processes(start_cluster):
    servers = start_cluster(DOMINOES_RATE_LIMITS="on")
    client, _ = seat_guests(servers)
    tabs = [Client(servers[0], client.code, client.token) for _ in range(limits.SOCKETS_A_PLAYER - 1)]
    with pytest.raises(AssertionError, match="rate_limited"):
        Client(servers[1], client.code, client.token)
    assert len(tabs) + 1 == servers[0].metric("dominoes_sockets")

    codes = ("BBB" + "".join(letters) for letters in product("BCDFG", repeat=3))

    def guess(server):
        return server.request("GET", f"/api/v1/rooms/{next(codes)}", token=client.token)[0]

    wait_until(lambda: guess(servers[0]) == 429, 60)
    assert guess(servers[1]) == 429


def test_a_live_clock_waits_for_a_player_who_comes_back_through_another_process(start_cluster):
    servers = start_cluster()
    host, friend = seat_guests(servers, social=True, turn_seconds=60)
    host.ready()
    friend.until(lambda state: state["players"][0]["ready"])
    host.close()
    online(friend, [1])
    friend.ready()
    assert friend.until(lambda state: state["players"][1]["ready"])["phase"] == "waiting"
    with Client(servers[0], host.code, host.token):
        friend.until(lambda state: state["phase"] == "playing")


def test_play_goes_on_while_redis_is_away_and_pushes_resume_after(start_cluster, redis):
    servers = start_cluster(DOMINOES_RATE_LIMITS="on")
    clients = seat_guests(servers, "mexican_train")
    deal(clients)
    redis.stop()
    for _ in range(3):
        mover = on_turn(clients)
        seq = mover.move()["seq"]
        assert clients[1 - mover.state["seat"]].read(HEALING_SECONDS)["seq"] == seq
    assert servers[1].request("GET", "/healthz")[0] == 200
    assert servers[1].guest()
    wait_until(lambda: all("Redis is out of reach" in server.log for server in servers))
    late_comers = seat_guests(servers, turn_seconds=60)
    deal(late_comers)
    assert late_comers[0].state["phase"] == "playing"
    redis.start()
    wait_until(lambda: all("Redis is back" in server.log for server in servers))
    talker = Client(servers[0], mover.code, clients[0].token)
    listener = Client(servers[1], mover.code, social=True)
    assert listener.next("chat")["lines"] == []
    talker.send("chat", text="back again")
    assert listener.next("chat")["lines"][0]["text"] == "back again"


def test_when_a_process_dies_its_players_go_offline_and_play_on_elsewhere(start_cluster):
    servers = start_cluster()
    clients = seat_guests(servers, social=True, options={"rounds": 1})
    deal(clients)
    on_turn(clients).move()
    online(clients[0], [0, 1])
    servers[1].kill()
    online(clients[0], [0])
    assert play_match([clients[0], Client(servers[0], clients[1].code, clients[1].token)])["winners"]


def test_when_the_database_goes_away_moves_are_refused_and_play_resumes_by_itself(start_cluster, postgresql):
    servers = start_cluster()
    clients = seat_guests(servers, options={"rounds": 1})
    deal(clients)
    mover = on_turn(clients)
    postgresql.stop()
    try:
        mover.send("move", seq=0, move=mover.state["legal"][0])
        assert mover.next("error")["code"] == "unavailable"
        assert servers[0].request("GET", "/healthz")[0] == 503
        status, answer = servers[0].request("POST", "/api/v1/guests", {"name": "Ada"})
        assert (status, answer["code"]) == (503, "unavailable")
    finally:
        postgresql.start()
    for server in servers:
        server.wait_until_healthy()
    assert play_match(clients)["winners"]


def test_ending_a_login_closes_sockets_in_every_process(start_cluster):
    servers = start_cluster()
    client, _ = seat_guests(servers)
    tabs = [client, Client(servers[1], client.code, client.token)]
    servers[0].shell(
        "from games.notices.revocations import end_sockets; from games.models import Player; "
        "end_sockets(Player.objects.get(name='Player 0').pk)"
    )
    for tab in tabs:
        with pytest.raises(ConnectionClosed, match="4001"):
            tab.next("never")


def test_a_process_with_another_key_is_named_at_start(start_cluster, cluster_settings, tmp_path):
    start_cluster(1)
    stranger = Server(tmp_path / "other", **{**cluster_settings, "DOMINOES_SECRET_KEY": None}).launch()
    assert stranger.process.wait(60) == 1
    assert "same DOMINOES_SECRET_KEY" in stranger.log.splitlines()[-1]


def test_without_redis_processes_see_each_others_players(start_cluster, cluster_settings):
    cluster_settings["REDIS_URL"] = None
    servers = start_cluster()
    organiser, tokens = servers[0].guest("Olga"), [servers[0].guest(str(number)) for number in range(6)]
    terms = {"name": "Cup", "format": "swiss", "variant": "fives", "turn_seconds": 60}
    path = f"tournaments/{servers[0].api('tournaments', terms, organiser)['code']}"
    for token in tokens:
        servers[0].api(f"{path}/join", {}, token)
    servers[0].api(f"{path}/start", {}, organiser)
    tables = {}
    for token in tokens:
        code = wait_until(lambda token=token: servers[0].api(path, token=token)["room"])
        clients = tables.setdefault(code, [])
        clients.append(Client(servers[len(clients)], code, token, social=True))
    *whole, (stayer, leaver) = tables.values()
    leaver.ready()
    leaver.until(lambda state: state["nonce"])
    online(stayer, [0, 1])
    leaver.close()
    online(stayer, [stayer.state["seat"]])
    for client in [stayer, *whole[0], *whole[1]]:
        client.ready()
        # Someone whose word is not yet stored when the time is up rightly gives a walkover.
        client.until(lambda state: state["nonce"] or state["round"])
    with psycopg.connect(cluster_settings["DATABASE_URL"]) as database:
        database.execute("SELECT 1 FROM games_room ORDER BY id FOR UPDATE")
        database.execute("UPDATE games_room SET deadline = 1, rev = rev + 1 WHERE started_at IS NULL")
    for client in [*whole[0], *whole[1]]:
        assert client.until(lambda state: state["phase"] != "waiting")["phase"] == "playing"
    assert stayer.until(lambda state: state["phase"] != "waiting")["closed"]["absent"] == [leaver.state["seat"]]
