"""Keeps a tunnel program running, and reports its address."""

import logging
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

from dominoes_site.environment import SetupError
from dominoes_site.server.tunnel import watchdog
from dominoes_site.server.tunnel.programs import Program

logger = logging.getLogger(__name__)

FIRST_TRIES = 3
FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 60.0
# A program that has given no address by then may be waiting for its user: tailscale asks for permission.
QUIET_SECONDS = 8.0


class Tunnel:
    """`on_address` is called from the tunnel's thread with each address, and with "" when the program has ended.

    `on_link` is told whether the program, while it runs, says that it is connected or that it is cut off.
    """

    def __init__(
        self, program: Program, local_url: str, on_address: Callable[[str], None], on_link: Callable[[bool], None]
    ) -> None:
        self.program = program
        self._local_url = local_url
        self._on_address, self._on_link = on_address, on_link
        self._said: deque[str] = deque(maxlen=8)
        self._has_opened = False
        self._is_settled = threading.Event()
        self._is_stopping = threading.Event()
        self._starting = threading.Lock()
        self._watchdog: subprocess.Popen[str] | None = None
        self._thread = threading.Thread(target=self._supervise, name="tunnel", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wait_until_open(self) -> None:
        # In short waits, because Ctrl-C does not interrupt one on Windows.
        while not self._is_settled.wait(0.25):
            pass
        if not self._has_opened:
            raise SetupError(f"{self.program.name} could not open a tunnel. {self._last_output()}")

    def stop(self) -> None:
        with self._starting:
            self._is_stopping.set()
        self._end_program()
        self._thread.join(watchdog.GRACE_SECONDS + 2)

    def _supervise(self) -> None:
        pause, tries = FIRST_PAUSE_SECONDS, 0
        try:
            while True:
                started_at = time.monotonic()
                self._run_once()
                tries += 1
                if self._is_stopping.is_set() or (tries == FIRST_TRIES and not self._has_opened):
                    return
                if time.monotonic() - started_at > LONGEST_PAUSE_SECONDS:
                    pause = FIRST_PAUSE_SECONDS
                if self._has_opened:
                    self._on_address("")
                    words = "%s has stopped, and starts again in %g s. %s"
                    logger.warning(words, self.program.name, pause, self._last_output(lines=1))
                self._is_stopping.wait(pause)
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
        finally:
            self._is_settled.set()

    def _run_once(self) -> None:
        self._said.clear()
        with self._starting:
            if self._is_stopping.is_set():
                return
            try:
                process = self._watchdog = _start_watchdog(self.program.command(self._local_url))
            except OSError as error:
                self._said.append(str(error))
                return
        reminder = threading.Timer(QUIET_SECONDS, self._warn_of_waiting)
        reminder.daemon = True
        reminder.start()
        with process:
            lines = (line for line in map(str.strip, process.stdout or ()) if line)
            address = self._read_address(lines)
            reminder.cancel()
            if address:
                self._has_opened = True
                self._on_address(address)
                self._is_settled.set()
                self._watch(lines)

    def _read_address(self, lines: Iterable[str]) -> str:
        for line in lines:
            if address := self.program.address_in(line):
                self._said.clear()
                return address
            self._said.append(line)
        return ""

    def _watch(self, lines: Iterable[str]) -> None:
        """Read to the end, since a full pipe would stop the program, and pass on only what its user must know."""
        program, was_connected, is_cut_off = self.program, False, False
        for line in lines:
            self._said.append(line)
            if any(words in line for words in program.connected):
                if is_cut_off:
                    logger.info("%s is connected: friends can reach the site", program.name)
                was_connected, is_cut_off = True, False
                self._on_link(True)
                self._said.clear()  # These lines would not explain a later failure.
            elif was_connected and any(words in line for words in program.expired):
                # After a laptop's sleep the service has forgotten the tunnel, and the program would retry for ever.
                self._end_program()
            elif not is_cut_off and any(words in line for words in program.cut_off):
                is_cut_off = True
                self._on_link(False)
                logger.warning("%s cannot connect, and keeps trying. %s", program.name, self._last_output(lines=1))

    def _end_program(self) -> None:
        if self._watchdog and self._watchdog.stdin:
            with suppress(OSError):
                self._watchdog.stdin.close()

    def _warn_of_waiting(self) -> None:
        logger.warning("Waiting for %s to give an address. %s", self.program.name, self._last_output())

    def _last_output(self, lines: int = 0) -> str:
        said = list(self._said)[-lines:]
        return "\n  ".join(["It said:", *said]) if said else "It said nothing."


def _start_watchdog(command: list[str]) -> subprocess.Popen[str]:
    """Start it in its own session, so that after Ctrl-C the server can still close its sockets through the tunnel."""
    return subprocess.Popen(
        [sys.executable, "-I", watchdog.__file__, *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
