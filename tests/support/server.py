"""The real server, as a subprocess on a loopback port. The benchmark uses it too, so it is typed."""

import json
import os
import signal
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil

from tests.support.seeds import server_settings
from tests.support.waiting import wait_until

ROOT = Path(__file__).resolve().parents[2]
COMMAND = (sys.executable, "-m", "dominoes_site")
_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def clean_environment(data_dir: Path | str, **settings: str | None) -> dict[str, str]:
    """The environment of an operator who has set nothing but these. A value of None leaves a setting out."""
    ours = ("DOMINOES_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    environment = {**inherited, "DOMINOES_DATA_DIR": str(data_dir), **settings}
    return {name: value for name, value in environment.items() if value is not None}


class Server:
    """Limits, backups and idle reviews are off, bots do not wait and deals are seeded, unless `settings` differ."""

    process: subprocess.Popen[bytes]

    def __init__(
        self, data_dir: Path | str, *arguments: str, command: Sequence[str] = COMMAND, **settings: str | None
    ) -> None:
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = list(command)
        self.arguments = arguments
        defaults = {"DOMINOES_RATE_LIMITS": "off", "DOMINOES_BOT_DELAY": "0", "DOMINOES_METRICS_TOKEN": "metrics"}
        defaults |= {"DOMINOES_BACKUPS": "off", "DOMINOES_IDLE_REVIEWS": "off"}
        self.environment = clean_environment(data_dir, **{**defaults, **server_settings(), **settings})
        self.log_path = self.data_dir / f"server-{self.port}.log"

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @property
    def log(self) -> str:
        return self.log_path.read_text()

    def launch(self) -> Self:
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.arguments],
                env=self.environment,
                cwd=self.data_dir,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        return self

    def start(self) -> Self:
        return self.launch().wait_until_healthy()

    def wait_until_healthy(self) -> Self:
        def is_healthy() -> bool:
            assert self.process.poll() is None, self.log
            try:
                return self.request("GET", "/healthz")[0] == 200
            except OSError:
                return False

        wait_until(is_healthy, 120, "the server to be healthy")
        return self

    def stop(self, how: int = signal.SIGTERM) -> None:
        if hasattr(self, "process") and self.process.poll() is None:
            self.process.send_signal(how)
            try:
                self.process.wait(30)
            finally:
                self.process.kill()

    def workers(self) -> list[psutil.Process]:
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                found += [child] if "spawn_main" in " ".join(child.cmdline()) else []
        return found

    def kill(self) -> None:
        """Workers that have begun are left to notice by themselves.

        One that is still starting, and so has one thread, dies too: Python would log that its pipe was empty.
        """
        if self.process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                parent = psutil.Process(self.process.pid)
                parent.suspend()
                wait_until(lambda: parent.status() in (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE))
                for worker in self.workers():
                    with suppress(psutil.NoSuchProcess):
                        if worker.num_threads() == 1:
                            worker.kill()
        self.stop(signal.SIGKILL)

    def request(
        self,
        method: str,
        path: str,
        body: object = None,
        token: str | None = None,
        headers: dict[str, str] | None = None,
    ) -> tuple[int, Any]:
        """The status, and the body: parsed if it is JSON. A `body` of bytes is sent as it is."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        sent = {"Content-Type": "application/json", **({"Authorization": f"Bearer {token}"} if token else {})}
        request = urllib.request.Request(self.url + path, data, {**sent, **(headers or {})}, method=method)
        try:
            response = _opener.open(request, timeout=60)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            content = response.read()
            is_json = response.headers.get_content_type() == "application/json"
            return response.status, json.loads(content) if is_json else content.decode(errors="replace")

    def api(self, path: str, body: object = None, token: str | None = None) -> Any:
        """A call below /api/v1/ that must succeed; a body makes it a POST."""
        status, answer = self.request("GET" if body is None else "POST", f"/api/v1/{path}", body, token)
        assert status < 300, answer
        return answer

    def guest(self, name: str = "Ada") -> str:
        return str(self.api("guests", {"name": name})["token"])

    def metric(self, name: str) -> float:
        lines = self.request("GET", "/metrics", token="metrics")[1].splitlines()
        return next(float(line.split()[-1]) for line in lines if line.startswith(f"{name} "))

    def manage(self, *arguments: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        """Run another `dominoes` command on this server's data."""
        done = subprocess.run([*self.command, *arguments], env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0 or not check, done.stderr
        return done

    def shell(self, code: str) -> str:
        """Run Python with Django set up on this server's data, and return what it prints."""
        return self.manage("shell", "--no-imports", "--command", code).stdout.strip()
