"""Debian's nginx on loopback with the documented configuration, and visitors who come through it over TLS."""

import http.client
import json
import os
import shutil
import socket
import ssl
import subprocess
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import trustme

from tests.support.needs import missing
from tests.support.server import ROOT, free_port
from tests.support.sockets import Client
from tests.support.waiting import wait_until

NAMES = ("dominoes.example", "*.trycloudflare.com", "*.tail1234.ts.net")
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def system_program(name):
    """Debian keeps servers in /usr/sbin, which is not on an ordinary user's PATH."""
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or missing(name, f"install it, for example with `apt-get install {name}`")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Nginx:
    def __init__(self, folder, site_port, changes=None):
        self.program, self.folder = system_program("nginx"), folder
        self.port, self.plain_port = free_port(), free_port()
        folder.mkdir()
        authority = trustme.CA()
        self.trust = ssl.create_default_context()
        authority.configure_trust(self.trust)
        certificate = authority.issue_cert(*NAMES)
        certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
        certificate.private_key_pem.write_to_path(folder / "privkey.pem")
        site = (ROOT / "docs" / "deploy" / "nginx.conf").read_text()
        for documented, here in {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/dominoes.example": str(folder),
            "127.0.0.1:8000": f"127.0.0.1:{site_port}",
            **(changes or {}),
        }.items():
            assert documented in site
            site = site.replace(documented, here)
        paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in _TEMPORARY)
        # Only pytest's own user may enter its folders.
        user = "user root;" if os.geteuid() == 0 else ""
        main = f"daemon off; master_process off; {user} pid {folder / 'pid'}; events {{}}"
        (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{site} }}")

    def __enter__(self):
        self.process = subprocess.Popen([self.program, "-e", "stderr", "-c", self.folder / "nginx.conf"])
        wait_until(lambda: is_listening(self.port), what="nginx")
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str


class Visitor:
    """Has cookies and an address of their own. Whatever the URL's name, they connect to `port` on loopback."""

    def __init__(self, url, port, trust=None, address="127.0.0.1"):
        self.url, self.port, self.trust, self.address = url, port, trust, address
        self.cookies = SimpleCookie()

    def _connect(self):
        return socket.create_connection(("127.0.0.1", self.port), 60, (self.address, 0))

    def _cookie_header(self):
        return {"Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())}

    def request(self, path, body=None, headers=None):
        parts = urlsplit(self.url)
        connection = http.client.HTTPConnection(parts.netloc)
        with self._connect() as plain:
            connection.sock = self.trust.wrap_socket(plain, server_hostname=parts.hostname) if self.trust else plain
            sent = {"Host": parts.netloc, **self._cookie_header(), **(headers or {})}
            connection.request("GET" if body is None else "POST", path, body, sent)
            response = connection.getresponse()
            answer = Answer(response.status, response.headers, response.read().decode())
            connection.close()
        for cookie in answer.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return answer

    def _post(self, path, body, kind):
        if "csrftoken" not in self.cookies:
            self.request("/login")
        proof = {"Origin": self.url, "X-CSRFToken": self.cookies["csrftoken"].value}
        return self.request(path, body, {"Content-Type": kind, **proof})

    def submit(self, path, **fields):
        return self._post(path, urlencode(fields), "application/x-www-form-urlencoded")

    def api(self, path, body):
        answer = self._post(f"/api/v1/{path}", json.dumps(body), "application/json")
        assert answer.status < 300, answer.text
        return json.loads(answer.text)

    def sign_up(self, name):
        assert self.submit("/signup", username=name, password="double six 66").status == 302

    def socket(self, code, origin=None):
        way = {"sock": self._connect(), "ssl": self.trust, "origin": origin or self.url}
        return Client(self, code, headers=self._cookie_header(), site=self.url, **way)
