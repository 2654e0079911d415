"""The Socket.IO server, set up the same way for the relay and for its benchmark's baseline."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from wsgiref.types import StartResponse, WSGIEnvironment

import gevent
import simple_websocket  # type: ignore[import-untyped]
from engineio.async_drivers.gevent import WebSocketWSGI
from flask import Flask
from flask_socketio import SocketIO
from socketio.packet import EVENT, Packet

from engine.online.types import State
from server.limits import Limits, yield_to_tables
from server.relay.watchdog import WATCHDOG

LARGEST_FRAME = 64_000
"""The most bytes in a frame. A larger one is not even read: its socket is closed."""
PING_INTERVAL, PING_TIMEOUT = 15, 10
SECONDS_TO_GREET = 20
SECONDS_TO_JOIN = 300
SECONDS_TO_CLOSE = 3
_SECONDS_TO_READ = 60
"""How long a client may leave its frames unread once the network's buffers are full."""
_READ_BYTES = 1024
_READS_UNPACED = 200
_MOST_UNHANDLED = 100
_FRAME = re.compile(r"[1-3]$|4[0-2]")
"""Engine.IO's close, ping and pong; Socket.IO's connect, disconnect and event."""

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def frame_text(frame: State) -> str:
    """What to emit for a frame, so that one sent to many spectators is written once."""
    return _encode(frame)


class _TextPacket(Packet):  # type: ignore[misc]
    uses_binary_events = False  # or every packet is searched for bytes
    data: list[str]

    def encode(self) -> str:
        if self.packet_type != EVENT:
            return super().encode()
        name, text = self.data
        return f'{EVENT}["{name}",{text}]'

    def decode(self, text: str) -> int:
        """Reads a packet. One that is no message gets an unknown name, and so is refused."""
        try:
            super().decode(text)
        except (ValueError, RecursionError):
            self.packet_type, self.data = EVENT, []
        if self.packet_type == EVENT and not _is_message(self.data):
            self.data = [""]
        return 0  # attachments to wait for


def _is_message(data: object) -> bool:
    """Whether a packet is a named message. The names of the library's own events do not count."""
    name = data[0] if isinstance(data, list) and data else None
    return isinstance(name, str) and name not in ("connect", "disconnect", "*")


def socket_server(app: Flask, limits: Limits) -> SocketIO:
    sockets = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=False,  # keeps each client's messages in order
        transports=["websocket"],  # so that several processes need no sticky sessions
        ping_interval=PING_INTERVAL,
        ping_timeout=PING_TIMEOUT,
        max_http_buffer_size=LARGEST_FRAME,
        serializer=_TextPacket,
    )
    engine = sockets.server.eio
    engine._async = {**engine._async, "websocket": partial(_GuardedSocket, limits)}
    return sockets


class _PacedReader(simple_websocket.Server):  # type: ignore[misc]
    """A WebSocket that pauses between reads. The library's reads without pause or bound."""

    def __init__(
        self, pace: Callable[[], None], environ: WSGIEnvironment, **settings: object
    ) -> None:
        self._pace, self._reads = pace, 0
        super().__init__(
            environ, receive_bytes=_READ_BYTES, max_message_size=LARGEST_FRAME, **settings
        )

    def handshake(self) -> None:
        super().handshake()
        self.ws.receive_data = partial(self._receive, self.ws.receive_data)

    def _receive(self, parse: Callable[[bytes], None], data: bytes) -> None:
        """Parses what was read, after a pause if the client is sending much."""
        self._reads += 1
        if len(data) == _READ_BYTES or self._reads % _READS_UNPACED == 0:
            self._pace()
        while self.connected and len(self.input_buffer) > _MOST_UNHANDLED:
            gevent.sleep(0.05)
        parse(data)


class _GuardedSocket(WebSocketWSGI):  # type: ignore[misc]
    """A WebSocket that can neither hog the process nor outstay its welcome."""

    def __init__(self, limits: Limits, *arguments: object) -> None:
        super().__init__(*arguments)
        self._limits = limits

    def __call__(self, environ: WSGIEnvironment, _: StartResponse) -> Iterable[bytes]:
        self._watchdog = environ[WATCHDOG]
        self._watchdog.allow(SECONDS_TO_GREET)
        self.ws = _PacedReader(self._pace, environ, **self.server_args)
        self.ws.sock.settimeout(_SECONDS_TO_READ)
        try:
            return self.app(self)
        finally:
            self.ws.connected = False
            self._watchdog.cut()

    def _pace(self) -> None:
        self._limits.slow_down("frame", str(id(self)))
        yield_to_tables()

    def wait(self) -> str | None:
        if len(self.ws.input_buffer) > 2:
            self._pace()
        frame = super().wait()
        return frame if isinstance(frame, str) and _FRAME.match(frame) else None

    def close(self) -> None:
        self._watchdog.allow(SECONDS_TO_CLOSE)
        with suppress(OSError):
            super().close()
