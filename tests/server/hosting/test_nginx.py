"""The site behind nginx, configured by docs/deploy/nginx.conf."""

import pytest

from tests.support.sockets import play_match
from tests.support.stand_ins.proxy import Nginx, Visitor

pytestmark = pytest.mark.long
PUBLIC = "https://dominoes.example"


def test_a_match_is_played_through_nginx_while_the_host_stays_on_localhost(start_server, tmp_path):
    site = start_server("--public-url", PUBLIC, DOMINOES_TRUSTED_PROXIES="1")
    with Nginx(tmp_path / "nginx", site.port) as nginx:
        host, friend = Visitor(site.url, site.port), Visitor(PUBLIC, nginx.port, nginx.trust)
        host.sign_up("Ada")
        code = host.api("rooms", {"variant": "draw", "options": {"rounds": 1}})["code"]
        assert f'id="room-url" value="{PUBLIC}/r/{code}' in host.request(f"/r/{code}").text
        friend.submit(f"/r/{code}/join", name="Bea")
        assert play_match([host.socket(code), friend.socket(code)])["winners"]

        assert {cookie["secure"] for cookie in host.cookies.values()} == {""}
        assert {cookie["secure"] for cookie in friend.cookies.values()} == {True}
        assert friend.request("/").headers["Strict-Transport-Security"] == "max-age=3600"
        assert "Strict-Transport-Security" not in host.request("/").headers
        moved = Visitor("http://dominoes.example", nginx.plain_port).request("/rules?x=1")
        assert (moved.status, moved.headers["Location"]) == (301, f"{PUBLIC}/rules?x=1")
    assert "WARNING" not in site.log


def test_hsts_claims_the_whole_domain_only_when_asked(start_server):
    asked = {"DOMINOES_HSTS_SUBDOMAINS": "on", "DOMINOES_HSTS_PRELOAD": "on", "DOMINOES_HSTS_SECONDS": "31536000"}
    site = start_server("--public-url", PUBLIC, **asked)
    claim = Visitor(PUBLIC, site.port).request("/").headers["Strict-Transport-Security"]
    assert claim == "max-age=31536000; includeSubDomains; preload"
