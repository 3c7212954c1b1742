"""Low-priority processes for thinking. They import this module, so it must not need Django."""

import asyncio
import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

Result = TypeVar("Result")

_COUNTING_SECONDS = 0.5
_IDLE_PRIORITY_CLASS = 0x40


class Workers:
    """A pool that starts when it is needed, and ends after `idle_seconds` without work or when a worker dies.

    If it `may_starve` it runs only on an idle core. Otherwise it has about a tenth of a busy one. If it `counts_cpu`,
    a thread in each worker keeps `cpu_seconds` up to date.
    """

    def __init__(self, count: int, idle_seconds: float, *, may_starve: bool = True, counts_cpu: bool = False) -> None:
        self.count = count
        self._idle_seconds = idle_seconds
        self._unfinished = 0
        self._ending: asyncio.TimerHandle | None = None
        self._set_up = _use_idle_priority if may_starve else _use_low_priority
        self._pool: ProcessPoolExecutor | None = None
        self._counts_cpu = counts_cpu
        self._cpu: ctypes.c_double | None = None

    @property
    def cpu_seconds(self) -> float:
        """About how much CPU its workers have had so far."""
        return 0.0 if self._cpu is None else self._cpu.value

    async def run(self, function: Callable[..., Result], *arguments: Any) -> Result:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            if self._counts_cpu and self._cpu is None:
                self._cpu = context.RawValue(ctypes.c_double)
            self._pool = ProcessPoolExecutor(self.count, context, _start_worker, (self._set_up, self._cpu))
        pool = self._pool
        self._unfinished += 1
        if self._ending:
            self._ending.cancel()
        try:
            return await asyncio.wrap_future(pool.submit(function, *arguments))
        except BrokenExecutor:
            if self._pool is pool:
                self.stop()
            raise
        finally:
            self._unfinished -= 1
            if not self._unfinished:
                self._ending = asyncio.get_running_loop().call_later(self._idle_seconds, self.stop)

    def stop(self, wait: bool = False) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=wait, cancel_futures=True)


class Background:
    """Long work that nobody waits for, each piece in a process of its own. `may_starve` is as for `Workers`."""

    def __init__(self, *, may_starve: bool = True) -> None:
        self._set_up = _use_idle_priority if may_starve else _use_low_priority
        self._lock = threading.Lock()
        self._running: set[BaseProcess] = set()
        self._is_stopped = False

    def run(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Blocks its thread. Raises BrokenExecutor if the work fails or is stopped."""
        context = multiprocessing.get_context("spawn")
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(target=_answer, args=(sender, self._set_up, function, arguments), daemon=True)
        with receiver:
            with sender, self._lock:
                if self._is_stopped:
                    raise BrokenExecutor("the server is stopping")
                process.start()
                self._running.add(process)
            try:
                result: Result = receiver.recv()
            except EOFError:
                raise BrokenExecutor("its process ended without an answer") from None
            finally:
                with self._lock:
                    self._running.discard(process)
                process.join()
        return result

    def stop(self) -> None:
        """Unlike a pool's, this work is cut short, or the server could not exit for minutes."""
        with self._lock:
            self._is_stopped = True
            for process in self._running:
                process.kill()


def _answer(sender: Connection, set_up: Callable[[], None], function: Callable[..., Any], arguments: Any) -> None:
    set_up()
    sender.send(function(*arguments))


def run_apart(function: Callable[..., Result], *arguments: Any) -> Result:
    """Run a function in a new process and wait for it. People wait for this work, so it has normal priority."""
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn"), initializer=depend_on_parent) as pool:
        return pool.submit(function, *arguments).result()


def _start_worker(set_up: Callable[[], None], cpu: ctypes.c_double | None) -> None:
    set_up()
    if cpu is not None:
        threading.Thread(target=_count_cpu, args=(cpu,), daemon=True).start()


def _count_cpu(cpu: ctypes.c_double) -> None:
    """This takes no lock, because a killed worker would never release it. An occasional lost count does no harm."""
    counted = time.process_time()
    while True:
        time.sleep(_COUNTING_SECONDS)
        before, counted = counted, time.process_time()
        cpu.value += counted - before


def _use_idle_priority() -> None:
    if sys.platform == "win32":
        # The handle -1 means this process.
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _IDLE_PRIORITY_CLASS)
    # Windows has neither of these calls, and macOS has only `nice`.
    with suppress(AttributeError, OSError):
        os.nice(19)
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    depend_on_parent()


def _use_low_priority() -> None:
    with suppress(AttributeError, OSError):
        os.nice(10)
    depend_on_parent()


def depend_on_parent() -> None:
    """Make this process ignore Ctrl-C, and end when the one that started it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
