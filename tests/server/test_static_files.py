"""Static files on a real server, most of which it answers from memory."""

import gzip
import http.client
import re

import brotli
import pytest
from django.core.management import call_command

from dominoes_site.common.bundles.build import build
from tests.support.server import ROOT, Server


def fetch(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


def test_each_browser_gets_its_encoding_and_conditions_and_ranges_still_hold(server):
    (path,) = re.findall(r"/static/\w+/css/common/bundle\.css", server.request("GET", "/")[1])
    plain, text = fetch(server, path)
    assert "immutable" in plain.headers["Cache-Control"]
    assert plain.headers["Content-Type"].startswith("text/css")
    for accepted, encoding, unpack in [("gzip", "gzip", gzip.decompress), ("gzip, br", "br", brotli.decompress)] * 2:
        response, body = fetch(server, path, Accept_Encoding=accepted)
        assert (response.headers["Content-Encoding"], unpack(body)) == (encoding, text)
    assert fetch(server, path, If_None_Match=plain.headers["ETag"])[0].status == 304
    assert fetch(server, path, Range="bytes=0-9")[1] == text[:10]
    assert fetch(server, path, "POST")[0].status == 405
    assert fetch(server, f"{path}x")[0].status == 404


def assert_scripts_are_minified_and_compressed(server):
    path, name = re.search(r'(/static/\w+/(js/[^"]+\.js))', server.request("GET", "/")[1]).groups()
    built = build(ROOT / "static")[name].encode()
    assert brotli.decompress(fetch(server, path, Accept_Encoding="br")[1]) == built
    assert fetch(server, path)[1] == built
    assert b"// " not in built


@pytest.mark.parametrize("flags", [[], ["--no-post-process"]])
def test_running_collectstatic_first_changes_nothing(tmp_path, head_start, flags):
    """Without post-processing, it leaves a folder like that of a collection that was interrupted."""
    server = Server(head_start(tmp_path))
    server.manage("collectstatic", "--noinput", "--clear", *flags)
    with server:
        assert_scripts_are_minified_and_compressed(server)


def test_collecting_links_leaves_the_sources_alone(tmp_path, settings):
    script = tmp_path / "static" / "main.js"
    script.parent.mkdir()
    script.write_text(written := "// A comment.\nalert(1);\n")
    (script.parent / "bundles.toml").touch()
    settings.ASSETS_DIR, settings.STATICFILES_DIRS, settings.STATIC_ROOT = tmp_path, [script.parent], tmp_path / "root"
    call_command("collectstatic", interactive=False, link=True, verbosity=0)
    assert (script.read_text(), (tmp_path / "root" / "main.js").read_text()) == (written, "alert(1);")
