"""The address to listen on, and the addresses by which the site is then known."""

import ipaddress
import os
import socket
from contextlib import suppress

from dominoes_site.environment import SetupError

BACKLOG = 2048


def bind(host: str, port: int) -> socket.socket:
    """Take the port before any slow start-up work, so that a clash is reported at once."""
    try:
        family = socket.getaddrinfo(host, port)[0][0] if ":" in host else socket.AF_INET
        is_everywhere = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=is_everywhere)
    except OverflowError:
        raise SetupError(f"--port must be from 0 to 65535, not {port}.") from None
    except socket.gaierror:
        raise SetupError(f"--host {host} is not an address of this computer.") from None
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else str(error)
        raise SetupError(f"Cannot listen on {host} port {port}: {reason}. Choose another with --port.") from None
    listener.setblocking(False)
    return listener


def site_urls(bound_host: str, port: int) -> tuple[str, str]:
    """The URL for this computer, and the one for others on its network; the second is empty if there is none."""
    address = ipaddress.ip_address(bound_host)
    if address.is_unspecified:
        lan = lan_address()
        return _url("::1" if address.version == 6 else "127.0.0.1", port), _url(lan, port) if lan else ""
    return _url(bound_host, port), "" if address.is_loopback else _url(bound_host, port)


def lan_address() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Connecting a UDP socket sends nothing: it only asks which interface has the default route.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    with suppress(OSError):
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        return next((found for found in addresses if not found.startswith("127.")), None)
    return None


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
