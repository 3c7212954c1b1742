"""Runs the tunnel program and ends it when the server ends, even if the server is killed.

The server holds this process's standard input, which closes however the server ends. This file is run
as a script, and needs only the standard library.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

# When asked to stop, cloudflared would wait half a minute for its connections.
GRACE_SECONDS = 2
_PR_SET_PDEATHSIG = 1


def main(command: list[str]) -> int:
    is_over = threading.Event()
    signal.signal(signal.SIGTERM, lambda *ignored: sys.exit(1))
    try:
        child = _start(command)
    except OSError as error:
        print(f"{command[0]} cannot be run: {error.strerror}")
        return 1
    try:
        threading.Thread(target=_await_end_of_input, args=[is_over], daemon=True).start()
        while child.poll() is None and not is_over.wait(0.25):
            pass
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        _end(child)
    return child.returncode


def _start(command: list[str]) -> subprocess.Popen[bytes]:
    if sys.platform == "win32":
        return subprocess.Popen(command, stdin=subprocess.DEVNULL)
    # It gets its own process group, since the command may be a script that starts the real program.
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, process_group=0, preexec_fn=_die_with_watchdog)


def _die_with_watchdog() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))


def _await_end_of_input(is_over: threading.Event) -> None:
    with suppress(OSError):
        os.read(0, 1)
    is_over.set()


def _end(child: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        child.kill()
    else:
        with suppress(OSError, subprocess.TimeoutExpired):
            os.killpg(child.pid, signal.SIGTERM)
            child.wait(GRACE_SECONDS)
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
