"""What other systems and hosts need, as far as Linux can show it."""

import os
import re
import signal
import subprocess
import sys

import pytest
from django.db import connection

from dominoes_site.environment import SetupError
from dominoes_site.server import serve
from tests.support.server import ROOT, Server
from tests.support.sockets import seat_guests
from tests.support.stand_ins.proxy import Visitor
from tests.support.waiting import wait_until

# The clone's launcher as it runs on Windows, and under it the server on asyncio's own loop, as Windows has no uvloop.
AS_ON_WINDOWS = """
import sys
from scripts import dev
server = "from dominoes_site import cli; from dominoes_site.server import serve; serve._tune_process = int; cli.main()"
sys.exit(dev.run_to_its_end([sys.executable, "-c", server, *sys.argv[1:]]))
"""


def launch(site, *command, **environment):
    with site.log_path.open("a") as log:
        options = {"stdout": log, "stderr": log, "cwd": ROOT, "start_new_session": True}
        site.process = subprocess.Popen(command, env=site.environment | environment, **options)
    return site.wait_until_healthy()


@pytest.mark.long
def test_ctrl_c_stops_the_launcher_and_the_server_in_order(tmp_path, head_start):
    site = Server(head_start(tmp_path))
    try:
        launch(site, sys.executable, "-c", AS_ON_WINDOWS, "serve", "--port", str(site.port))
        client, _ = seat_guests(site)
    finally:
        os.killpg(site.process.pid, signal.SIGINT)
    assert (site.process.wait(60), "Traceback" in site.log) == (0, False)
    assert wait_until(lambda: client.socket.close_code) == 4012


@pytest.mark.django_db
@pytest.mark.sqlite_only("PostgreSQL has its own settings for this")
def test_sqlite_is_told_to_flush_the_drives_cache():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.long
def test_with_the_dockerfiles_settings_it_takes_its_port_and_links_to_the_browsed_address(tmp_path, head_start):
    dockerfile = (ROOT / "docs" / "deploy" / "Dockerfile").read_text()
    declared = dict(re.findall(r"^ENV (\w+)=(\S+)$", dockerfile, re.MULTILINE))
    assert f"VOLUME {declared.pop('DOMINOES_DATA_DIR')}\n" in dockerfile
    site = Server(head_start(tmp_path), **declared)
    # A container's own address, without listening anywhere but on loopback.
    contained = (
        "from dominoes_site import cli; from dominoes_site.server import network;"
        "network.site_urls = lambda host, port: (f'http://{host}:{port}', f'http://172.17.0.2:{port}'); cli.main()"
    )
    try:
        launch(site, sys.executable, "-c", contained, "serve", PORT=str(site.port))
        for browsed in ("http://localhost:9000", "http://192.168.1.2:9000"):
            visitor = Visitor(browsed, site.port)
            visitor.sign_up(f"Ada {len(browsed)}")
            room = visitor.api("rooms", {"variant": "draw"})
            assert room["url"].startswith(f"{browsed}/r/")
            assert ("address on your network" in visitor.request(f"/r/{room['code']}").text) == ("localhost" in browsed)
    finally:
        site.stop()
    assert ("172.17" in site.log, "Only this computer" in site.log) == (False, False)


@pytest.mark.parametrize("port", ["http", "65536", "-1"])
def test_a_wrong_port_in_the_environment_is_named(monkeypatch, port):
    monkeypatch.setenv("PORT", port)
    with pytest.raises(SetupError, match="PORT must be a number"):
        serve.main([])
