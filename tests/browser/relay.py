"""A bad connection: a relay on 127.0.0.1 that delays, drops and cuts a page's websocket traffic."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from itertools import cycle

from tests.browser.jupyter import Server

HOST = "127.0.0.1"
# What the messages from a widget's page, and the replies to them, contain.
INTENT, REPLY = b'"method":"custom"', b'"reply":'


class Relay:
    """Passes HTTP on as it is, and a websocket frame by frame, in order."""

    def __init__(self, port):
        self._target, self.loop = port, asyncio.get_running_loop()
        self._websockets = set()
        self._doomed = []
        self.delay = 0  # in seconds, for each intent and each reply
        self.dropped = 0

    def drop_next(self, text):
        """Lose the next frame that contains this text."""
        self._doomed.append(text)

    def cut(self):
        """End every websocket with no farewell. The page is free to connect again."""
        for writer in tuple(self._websockets):
            self.loop.call_soon_threadsafe(writer.transport.abort)

    def mend(self):
        self.delay, self.dropped, self._doomed = 0, 0, []

    async def connect(self, from_page, to_page):
        writers = [to_page]
        try:
            with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
                request = await from_page.readuntil(b"\r\n\r\n")
                from_server, to_server = await asyncio.open_connection(HOST, self._target)
                writers.append(to_server)
                to_server.write(request)
                pump = _pass_bytes
                if b"upgrade: websocket" in request.lower():
                    to_page.write(await from_server.readuntil(b"\r\n\r\n"))
                    self._websockets.add(to_page)
                    pump = self._pass_frames
                await asyncio.gather(pump(from_page, to_server), pump(from_server, to_page))
        finally:
            self._websockets.discard(to_page)
            for writer in writers:
                writer.close()

    async def _pass_frames(self, reader, writer):
        while True:
            frame, payload = await _read_frame(reader)
            if doomed := [text for text in self._doomed if text in payload]:
                self._doomed.remove(doomed[0])
                self.dropped += 1
                continue
            if INTENT in payload or REPLY in payload:
                await asyncio.sleep(self.delay)
            writer.write(frame)


async def _pass_bytes(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
    writer.close()


async def _read_frame(reader):
    """One websocket frame (RFC 6455, section 5.2) as it came, and its payload unmasked."""
    head = await reader.readexactly(2)
    is_masked, size = divmod(head[1], 128)
    long_size = await reader.readexactly({126: 2, 127: 8}.get(size, 0))
    mask = await reader.readexactly(4 if is_masked else 0)
    body = await reader.readexactly(int.from_bytes(long_size, "big") if long_size else size)
    payload = bytes(byte ^ key for byte, key in zip(body, cycle(mask))) if mask else body
    return head + long_size + mask + body, payload


@contextmanager
def relay_to(server):
    """A running relay. Open pages at `relay.server`."""
    started = Future()

    async def run():
        relay, stopping = Relay(server.port), asyncio.Event()
        listener = await asyncio.start_server(relay.connect, HOST, 0)
        port = listener.sockets[0].getsockname()[1]
        relay.server = Server(server.root, port, server.token, server.log)
        started.set_result((relay, stopping))
        await stopping.wait()
        listener.close()

    thread = threading.Thread(target=lambda: asyncio.run(run()))
    thread.start()
    relay, stopping = started.result(timeout=60)
    try:
        yield relay
    finally:
        relay.loop.call_soon_threadsafe(stopping.set)
        thread.join()
