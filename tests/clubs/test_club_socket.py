"""A club's own socket, as a program uses it."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.forms import Browser


def test_a_member_hears_of_changes_until_they_leave_and_a_stranger_is_refused(server):
    code = server.api("clubs", {"name": "Bones"}, server.guest("Olga"))["code"]
    ada, url = Browser(server), f"ws://127.0.0.1:{server.port}/ws/v1/clubs/{code}"
    ada.submit(f"/c/{code}", name="Ada")
    login = {"Cookie": f"sessionid={ada.cookie('sessionid')}"}
    with pytest.raises(InvalidStatus):
        connect(url, additional_headers={"Authorization": f"Bearer {server.guest()}"}, proxy=None)
    with connect(url, additional_headers=login, origin=server.url, proxy=None) as socket:
        socket.send('{"type": "here"}')
        assert json.loads(socket.recv(30)) == {"type": "club"}
        assert "2 members" in ada.get(f"/c/{code}/live").decode()
        ada.submit(f"/c/{code}/leave")
        assert json.loads(socket.recv(30)) == {"type": "shut_out"}
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(30)
    assert closed.value.rcvd.code == 4001
