from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import WebSocketException

from tests.support.server import Server
from tests.support.sockets import Client, deal, on_turn

# The day's own secret, in two rounds, with no level set to play it.
STORE = """
from dominoes_site.daily import models, services
deal = services.deal_for("fives", models.today())
deal.options["rounds"] = 2
services.store(deal, levels=())
"""


def play(client, interrupt=lambda client: client):
    """Each round's moves and the totals, for someone who always takes the first legal move."""
    rounds = []
    while client.state["phase"] != "finished":
        deal([client])
        while on_turn([client]):
            client.move()
            client = interrupt(client)
        rounds.append(client.state["moves"])
    return rounds, client.state["scores"]


def test_two_processes_give_the_same_match_for_the_same_moves_even_if_one_dies(cluster_settings, head_start, tmp_path):
    one, other = (head_start(tmp_path / name, has_database=False) for name in ("steady", "doomed"))
    steady = Server(one, **cluster_settings, PYTHONHASHSEED="1")
    doomed = Server(other, **cluster_settings, PYTHONHASHSEED="2", DOMINOES_BOT_DELAY="0.1")

    def die_while_thinking(client):
        if client.server is steady or client.state["round"] < 2 or client.state["turn"] != 1:
            return client
        doomed.kill()
        return Client(steady, client.code, client.token)

    with steady, doomed, ThreadPoolExecutor(4) as threads:
        assert steady.api("daily/fives") == doomed.api("daily/fives")
        steady.shell(STORE)
        ada, ben = steady.guest("Ada"), steady.guest("Ben")
        (code,) = set(threads.map(lambda server: server.api("daily/fives", {}, ada)["code"], [steady, doomed] * 2))
        with pytest.raises(WebSocketException):
            Client(doomed, code, ben)

        adas = play(Client(steady, code, ada))
        bens = play(Client(doomed, doomed.api("daily/fives", {}, ben)["code"], ben), die_while_thinking)
        assert doomed.process.poll() is not None
        assert adas == bens
        margin = adas[1][0] - adas[1][1]
        players = steady.api("daily/fives")["players"]
        assert [(each["name"], each["margin"]) for each in players] == [("Ada", margin), ("Ben", margin)]
        assert steady.metric("dominoes_hasty_bot_moves_total") == 0
    assert "Traceback" not in steady.log + doomed.log
