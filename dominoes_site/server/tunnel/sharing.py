"""Keeps PUBLIC_URL and ALLOWED_HOSTS in step with the tunnel's address while the site runs."""

import threading
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings

from dominoes_site.server.tunnel.outages import Outages
from dominoes_site.server.tunnel.programs import Program
from dominoes_site.server.tunnel.supervisor import Tunnel


class Sharing:
    def __init__(self, program: Program) -> None:
        self.outages = Outages()
        self.tunnel = Tunnel(program, settings.LOCAL_URL, self.follow, self._follow_link)
        self._own_hosts = list(settings.ALLOWED_HOSTS)
        self._announce: Callable[[], None] | None = None
        self._changing = threading.Lock()

    def report_to(self, announce: Callable[[], None]) -> None:
        """Once the site serves: call `announce` for the address that is open now, if any, and for each later one."""
        self.outages.start()
        with self._changing:
            self._announce = announce
            if settings.PUBLIC_URL:
                announce()

    def follow(self, address: str) -> None:
        # Forms and sockets need nothing more: both tunnels keep the Host header, so their origin is the request's own.
        with self._changing:
            if address:
                settings.ALLOWED_HOSTS = [*self._own_hosts, urlsplit(address).hostname or ""]
            if address or not self.tunnel.program.keeps_its_address:
                settings.PUBLIC_URL = address
            if address and self._announce:
                self._announce()
        if address:
            self.outages.note_up(is_new_address=not self.tunnel.program.keeps_its_address)
        else:
            self.outages.note_down()

    def _follow_link(self, is_connected: bool) -> None:
        if is_connected:
            self.outages.note_up()
        else:
            self.outages.note_down()
