import itertools
import re
import struct

import brotli
import pytest
from django.conf import settings
from django.template.loader import render_to_string

from games.engine.catalog import PRESETS

pytestmark = pytest.mark.django_db


def png_size(url):
    header = (settings.STATICFILES_DIRS[0] / url.partition(settings.STATIC_URL)[2]).read_bytes()[16:24]
    return "{}x{}".format(*struct.unpack(">II", header))


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_leads_to_illustrated_rules(client, preset):
    response = client.get(f"/rules/{preset}", follow=True)
    assert response.context["variant"] == PRESETS[preset].board
    assert preset == PRESETS[preset].board or f'id="{preset}"' in response.text
    assert 'class="tile' in response.text
    assert "are called <dfn>pips</dfn>" in response.text


@pytest.mark.parametrize("path", ["/rules", "/rules/block", "/rules/fair-deals"])
def test_partners_has_a_tab_of_its_own(client, path):
    assert '<a href="/rules/partners">Partners</a>' in client.get(path).text


def test_the_tiles_of_every_illustrated_line_match():
    sources = "".join(path.read_text() for path in (settings.ASSETS_DIR / "templates" / "play" / "rules").iterdir())
    lines = re.findall(r'tiles "([^"]+)" %', sources)
    assert len(lines) > 10
    for line in lines:
        assert all(one.split("-")[1] == two.split("-")[0] for one, two in itertools.pairwise(line.split())), line


def test_the_page_on_deals_says_what_a_check_cannot_show(client):
    assert "did not look at the tiles, or did not help a player" in client.get("/rules/fair-deals").text


def test_error_pages_have_the_look_of_the_site(client):
    pages = [client.get("/nowhere"), client.get("/rules/chess")]
    assert [page.status_code for page in pages] == [404, 404]
    # Under an unknown host name, a link to the home page would be refused too.
    assert "css/common/site.css" in client.get("/", headers={"Host": "evil.example"}).text
    for text in [*(page.text for page in pages), *(render_to_string(f"{status}.html") for status in (400, 403, 500))]:
        assert "css/common/bundle.css" in text
        assert "Go to the home page" in text


def test_the_language_switch_returns_to_the_page_and_brings_its_catalog(client):
    assert "/catalog/" not in client.get("/rules").text
    response = client.post("/language", {"language": "es", "next": "/rules/fives"}, follow=True)
    assert response.redirect_chain == [("/rules/fives", 302)]
    assert '<html lang="es">' in response.text
    catalog = client.get(re.search(r'src="(/catalog/\w+/es\.js)"', response.text)[1])
    assert "immutable" in catalog["Cache-Control"]
    assert '"Your turn":"Tu turno"' in catalog.text
    assert "Choose all" not in catalog.text
    packed = client.get(catalog.request["PATH_INFO"], headers={"Accept-Encoding": "gzip, br"})
    assert (packed["Content-Encoding"], brotli.decompress(packed.content)) == ("br", catalog.content)
    assert "conexión" in catalog.text


def test_only_the_current_catalog_is_cached(client):
    assert "Cache-Control" not in client.get("/catalog/old/es.js")
    assert client.get("/catalog/old/xx.js").status_code == 404


def test_the_icons_are_the_size_that_is_claimed(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {png_size(icon["src"]) for icon in icons} == {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    preview = re.search(r'og:image" content="(http[^"]+)"', client.get("/").text)[1]
    assert png_size(preview) == "1200x630"
