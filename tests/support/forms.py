"""A visitor who fills in forms. It needs no Django, so the benchmark can use it too."""

from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.support.sockets import Client


class Browser:
    """Forms and cookies against a real server, without a browser."""

    def __init__(self, server):
        self.server, self.jar = server, CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar))
        self._opener.open(f"{server.url}/login", timeout=60).close()

    def cookie(self, name):
        return next(cookie.value for cookie in self.jar if cookie.name == name)

    def get(self, path):
        with self._opener.open(self.server.url + path, timeout=60) as response:
            return response.read()

    def submit(self, path, **fields):
        """Post a form, and return the page that it leads to."""
        data = urlencode({"csrfmiddlewaretoken": self.cookie("csrftoken"), **fields}).encode()
        with self._opener.open(self.server.url + path, data, timeout=60) as response:
            return response.read().decode()

    def socket(self, code, **options):
        headers = {"Cookie": f"sessionid={self.cookie('sessionid')}"}
        return Client(self.server, code, headers=headers, **{"origin": self.server.url, **options})
