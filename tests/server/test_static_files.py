"""Static files on a real server, most of which it answers from memory."""

import gzip
import http.client
import re

import brotli


def fetch(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


def test_each_browser_gets_its_encoding_and_conditions_and_ranges_still_hold(server):
    (path,) = re.findall(r"/static/\w+/css/common/site\.css", server.request("GET", "/")[1])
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
