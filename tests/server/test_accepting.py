import socket
from contextlib import ExitStack

from twisted.internet import protocol, tcp
from twisted.internet.testing import MemoryReactor

from dominoes_site.server.transport import ACCEPTS_A_TURN, accept_slowly


def test_a_crowd_is_let_in_a_few_at_each_turn_of_the_loop():
    accepted = []

    class Counting(protocol.Factory):
        def buildProtocol(self, address):
            accepted.append(address)

    port = tcp.Port(0, Counting(), interface="127.0.0.1", reactor=MemoryReactor())
    port.startListening()
    accept_slowly(port)
    with ExitStack() as opened:
        opened.enter_context(port.socket)
        for _ in range(3 * ACCEPTS_A_TURN):
            opened.enter_context(socket.create_connection(port.socket.getsockname()))
        for turn in (1, 2, 3):
            port.doRead()
            assert len(accepted) == turn * ACCEPTS_A_TURN
