"""Prints what `cloudflared` or `tailscale funnel` prints, and opens nothing: a test's nginx plays the service's edge.

The lines follow cloudflared's cmd/cloudflared/tunnel/quick_tunnel.go, tailscale's cmd/tailscale/cli/serve_v2.go, and
logs that users of both have published. usage: FOLDER NAME ARGUMENTS...
"""

import json
import os
import signal
import sys
import time
from pathlib import Path

folder, name, arguments = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]


def log(words, level="INF"):
    print(f"2026-01-05T19:00:00Z {level} {words}", file=sys.stderr, flush=True)


def cloudflared(start):
    assert (arguments[0], arguments[-2]) == ("tunnel", "--url")
    # The real one takes half a minute over this, for its connections' sake.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    log("Thank you for trying Cloudflare Tunnel. Terms of Use (https://www.cloudflare.com/website-terms/)")
    log("Named tunnels: https://developers.cloudflare.com/cloudflare-one/connections/connect-apps")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if (folder / "refuse").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    box = ["Your quick Tunnel has been created! Visit it at:", f"https://double-six-start-{start}.trycloudflare.com"]
    for line in ["+" + "-" * 64 + "+", *(f"|  {line:<60}  |" for line in box), "+" + "-" * 64 + "+"]:
        log(line)
    log(f"Settings: map[ha-connections:1 protocol:quic url:{arguments[-1]}]")
    log("Registered tunnel connection connIndex=0 event=0 location=lax05 protocol=quic")


def tailscale(start):
    assert (arguments[0], "--bg" in arguments) == ("funnel", False)
    if (folder / "refuse").exists():
        print("Funnel is not enabled on your tailnet.\nTo enable, visit:\n")
        print("         https://login.tailscale.com/f/funnel?node=n1234", flush=True)
    while (folder / "refuse").exists():
        time.sleep(0.05)
    print("Available on the internet:\n\nhttps://laptop.tail1234.ts.net/")
    print(f"|-- proxy {arguments[-1]}\n\nPress Ctrl+C to exit.", flush=True)


with (folder / "starts").open("a") as starts:
    print(json.dumps({"name": name, "pid": os.getpid(), "target": arguments[-1]}), file=starts)
{"cloudflared": cloudflared, "tailscale": tailscale}[name](len((folder / "starts").read_text().splitlines()))
while True:
    if (errors := folder / "errors").exists():
        lines = errors.read_text().splitlines()
        errors.unlink()
        for line in lines:
            log(line, "ERR")
    time.sleep(0.05)
