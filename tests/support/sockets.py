"""Players on real sockets."""

import json

from websockets.sync.client import connect

from tests.support.seeds import nonce_for

PATIENCE = 30


class Client:
    """One socket. `state` is the latest state read, and `received` every message."""

    def __init__(self, server, code, token=None, *, social=False, extras="", headers=None, site=None, **options):
        self.server, self.code, self.token = server, code, token
        sent = {**({"Authorization": f"Bearer {token}"} if token else {}), **(headers or {})}
        query = "&".join(f"{name}=1" for name in [*extras.split(), *(["social"] if social else [])])
        site = site or f"http://127.0.0.1:{server.port}"
        url = f"{site.replace('http', 'ws', 1)}/ws/v1/rooms/{code}?{query}"
        options = {"proxy": None, "open_timeout": PATIENCE, "close_timeout": 1, "max_queue": None, **options}
        self.socket = connect(url, additional_headers=sent, **options).__enter__()
        self.state = None
        self.received = []
        self.next("state")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self.socket.close()

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def read(self, seconds=PATIENCE):
        message = json.loads(self.socket.recv(seconds))
        self.received.append(message)
        if message["type"] == "state":
            self.state = message
        return message

    def next(self, type):
        """The next message of a type. An error is a failure, unless it is what was asked for."""
        while (message := self.read())["type"] != type:
            assert message["type"] != "error", message
        return message

    def until(self, condition):
        while not condition(self.state):
            self.next("state")
        return self.state

    def ready(self):
        commitment = self.state["commitment"]
        self.send("ready", commitment=commitment, nonce=nonce_for(commitment, self.state["seat"]))

    def move(self, move=None):
        """Play a move, by default the first legal one, and wait until it is committed."""
        seq = self.state["seq"]
        self.send("move", seq=seq, move=move or self.state["legal"][0])
        return self.until(lambda state: state["seq"] > seq)


def seat_guests(servers, variant="fives", people=2, social=False, **room):
    """Open a room and connect a guest to each of its first seats, spread over one server or a list of them."""
    servers = servers if isinstance(servers, list) else [servers]
    tokens = [servers[0].guest(f"Player {number}") for number in range(people)]
    code = servers[0].api("rooms", {"variant": variant, **room}, tokens[0])["code"]
    for token in tokens[1:]:
        servers[0].api(f"rooms/{code}/join", {}, token)
    return [Client(servers[seat % len(servers)], code, token, social=social) for seat, token in enumerate(tokens)]


def deal(clients):
    """Get everyone ready, and wait for the next round."""
    dealt = max(client.state["round"] for client in clients)
    for client in clients:
        client.ready()
    for client in clients:
        client.until(lambda state: state["round"] > dealt)


def on_turn(clients):
    """Bring everyone up to date until a person is to move, and return them; None if no round is in play."""
    while True:
        latest = max((client.state for client in clients), key=lambda state: state["rev"])
        for client in clients:
            client.until(lambda state, rev=latest["rev"]: state["rev"] >= rev)
        if all(client.state["rev"] == latest["rev"] for client in clients):
            mover = next((client for client in clients if client.state["legal"]), None)
            if mover or latest["phase"] != "playing":
                return mover
            clients[0].next("state")


def play_round(clients):
    while mover := on_turn(clients):
        mover.move()


def play_match(clients):
    """Play first legal moves to the end, and return the last state."""
    play_round(clients)
    while clients[0].state["phase"] != "finished":
        deal(clients)
        play_round(clients)
    return clients[0].state
