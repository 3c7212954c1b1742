"""A proxy on loopback that slows a browser's traffic, sockets included. The benchmark uses it, so it is typed."""

import asyncio
import re
import threading
from contextlib import suppress
from typing import Self

PACKET_BYTES = 1460
_REQUEST_LINE = re.compile(rb"([A-Z]+ /\S*) HTTP/1\.1\r\n")


class SlowLink:
    """All connections share the bandwidth of each direction, and take turns by the packet. Nothing is lost.

    A new connection can send after `handshakes` round trips: one for TCP, or two with TLS 1.3.
    `requests` has every request that has crossed the link, such as "GET /", and each socket's opening is one.
    """

    def __init__(self, port: int, round_trip: float = 0, bits_a_second: float = 1e12, handshakes: int = 1) -> None:
        self._port, self._round_trip, self._handshakes = port, round_trip, handshakes
        self._seconds_a_byte = 8 / bits_a_second
        self._free_at = {"up": 0.0, "down": 0.0}
        self._connections: set[asyncio.Task[None]] = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self.requests: list[str] = []
        self.bytes_down = 0

    def __enter__(self) -> Self:
        self._thread.start()
        listening = asyncio.start_server(self._accept, "127.0.0.1", 0)
        self._listener = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *exception: object) -> None:
        self._loop.call_soon_threadsafe(self._listener.close)
        self.start_afresh()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def start_afresh(self) -> None:
        """Close every connection, as the time between two visits would, and count from nothing again."""
        asyncio.run_coroutine_threadsafe(self._hang_up(), self._loop).result()
        self.requests, self.bytes_down = [], 0

    async def _hang_up(self) -> None:
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = self._loop.create_task(self._connect(reader, writer))
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)
        connection.add_done_callback(lambda _: writer.close())

    async def _connect(self, from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        await asyncio.sleep(self._handshakes * self._round_trip)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        ways = [
            self._loop.create_task(self._carry("up", from_browser, to_server)),
            self._loop.create_task(self._carry("down", from_server, to_browser)),
        ]
        try:
            await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
        finally:
            to_server.close()
            for way in ways:
                way.cancel()
            await asyncio.wait(ways)

    async def _carry(self, way: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        def deliver(packet: bytes) -> None:
            if not writer.is_closing():
                writer.write(packet)

        with suppress(ConnectionError):
            while packet := await reader.read(PACKET_BYTES):
                if way == "down":
                    self.bytes_down += len(packet)
                elif request := _REQUEST_LINE.match(packet):
                    self.requests.append(request[1].decode())
                sent_at = max(self._free_at[way], self._loop.time()) + len(packet) * self._seconds_a_byte
                self._free_at[way] = sent_at
                self._loop.call_at(sent_at + self._round_trip / 2, deliver, packet)
                await asyncio.sleep(sent_at - self._loop.time())
        # The last packets are still on their way.
        await asyncio.sleep(self._round_trip / 2 + 0.01)
