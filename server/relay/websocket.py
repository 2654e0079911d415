"""A WebSocket for Engine.IO that can neither hog the process nor outstay its welcome.

Engine.IO's own passes each frame, in and out, through a further greenlet, which costs more than the
move that it carries. This one reads where messages are handled, and writes where they are sent.
Engine.IO and Socket.IO open the connection, send the first ping, and close it.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIEnvironment

import gevent
from wsproto import ConnectionType, WSConnection
from wsproto.connection import ConnectionState
from wsproto.events import AcceptConnection, CloseConnection, Event, Message, Ping, TextMessage
from wsproto.frame_protocol import CloseReason
from wsproto.utilities import RemoteProtocolError

from server.limits import Limits, yield_to_tables
from server.relay.watchdog import WATCHDOG, Alarm, Watchdog

WEBSOCKET = "knock.websocket"
"""The WebSocket's key in its request's environment."""
LARGEST_FRAME = 64_000
"""The most bytes in a frame. A larger one is not even read: its socket is closed."""
PING_INTERVAL, PING_TIMEOUT = 15, 10
SECONDS_TO_GREET = 20
SECONDS_TO_CLOSE = 3
_READ_BYTES = 1024
_READS_UNPACED = 200
"""From one ping to the next. No phone comes near it, so none queues behind long work."""
_PING, _PONG = "2", "3"
_FRAME = re.compile(r"[12]$|4[0-2]")
"""Engine.IO's close and ping; Socket.IO's connect, disconnect and event."""


class WebSocket:
    """Engine.IO makes one for each connection. Its `handler` calls `wait` until that gives None."""

    def __init__(
        self, limits: Limits, handler: Callable[["WebSocket"], Iterable[bytes]], _: object
    ) -> None:
        self.on_event: Callable[[str], None] | None = None
        """If set, it is handed each Socket.IO event in place of the `handler`."""
        self._limits, self._handler = limits, handler
        self._is_pong_due = self._is_answering = False
        self._is_open = False
        self._reads = 0
        self._received: deque[Event] = deque()
        self._unsent: deque[bytes] = deque()
        self._writer: gevent.Greenlet | None = None

    def __call__(self, environ: WSGIEnvironment, _: StartResponse) -> Iterable[bytes]:
        environ[WEBSOCKET] = self
        self._watchdog: Watchdog = environ[WATCHDOG]
        self._watchdog.allow(SECONDS_TO_GREET)
        self._connection = self._watchdog.connection
        self._alarm = Alarm(self._keep_alive)
        try:
            self._shake_hands(environ)
            return self._handler(self)
        finally:
            self._is_open = False
            self._alarm.cancel()
            del self._alarm  # or the two would wait for the cycle collector
            self._watchdog.cut()

    def _shake_hands(self, environ: WSGIEnvironment) -> None:
        headers = [
            f"{key[5:].replace('_', '-')}: {value}\r\n"
            for key, value in environ.items()
            if key.startswith(("HTTP_SEC_WEBSOCKET", "HTTP_UPGRADE", "HTTP_CONNECTION"))
        ]
        handshake = WSConnection(ConnectionType.SERVER)
        try:
            handshake.receive_data(f"GET / HTTP/1.1\r\nHost: a\r\n{''.join(headers)}\r\n".encode())
        except (RemoteProtocolError, ValueError):
            self._write(b"HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\n\r\n")
            return
        self._is_open = True
        self._write(handshake.send(AcceptConnection()))
        assert handshake.connection
        self._protocol = handshake.connection

    def wait(self) -> str | None:
        """The next message for the `handler`, or None if there will be no more."""
        while (text := self._next_message()) is not None:
            if text == _PONG:
                if self._is_pong_due:
                    self._is_pong_due, self._reads = False, 0
                    self._alarm.set(PING_INTERVAL)
            elif self.on_event and text.startswith("42"):
                self._is_answering = True
                self.on_event(text)
                self._is_answering = False
            else:
                return text if _FRAME.match(text) else None
        return None

    def _keep_alive(self) -> None:
        """Sends the next ping, or closes a socket that has not answered the last.

        A pong is not read while a message is being answered, so that delay is ours. Closing then
        would have a busy server's sockets all connect again, which costs more than their moves.
        """
        if not self._is_pong_due:
            self.send(_PING)
        elif self._is_answering and self._is_open:
            self._alarm.set(PING_TIMEOUT)
        else:
            self._watchdog.cut()

    def _next_message(self) -> str | None:
        text = ""
        while event := self._next_event():
            if isinstance(event, TextMessage):
                text += event.data
                if len(text) > LARGEST_FRAME:
                    self.close(CloseReason.MESSAGE_TOO_BIG)
                elif event.message_finished:
                    return text
            elif isinstance(event, Ping):
                self._send_event(event.response())
            elif isinstance(event, CloseConnection | Message):  # a message of bytes
                self.close()
        return None

    def _next_event(self) -> Event | None:
        if len(self._received) > 2:
            self._pace()
        while self._is_open and not self._received:
            if self._writer is not None:  # a client that does not read is not heard, pongs and all
                self._writer.join()
            try:
                data = self._connection.recv(_READ_BYTES)
            except OSError:
                data = b""
            if not data:
                self._is_open = False
                break
            self._reads += 1
            if len(data) == _READ_BYTES or self._reads % _READS_UNPACED == 0:
                self._pace()
            self._protocol.receive_data(data)
            self._received += self._protocol.events()
        return self._received.popleft() if self._is_open else None

    def _pace(self) -> None:
        self._limits.slow_down("frame", str(id(self)))
        yield_to_tables()

    def send(self, text: str) -> None:
        """Sends a message, or queues it if the network's buffers are full. It never waits."""
        if text == _PING and self._is_open:
            self._is_pong_due = True
            self._alarm.set(PING_TIMEOUT)
        self._send_event(TextMessage(text))

    def close(self, reason: int = CloseReason.NORMAL_CLOSURE) -> None:
        if self._is_open:
            self._write(self._protocol.send(CloseConnection(reason)))
            self._is_open = False
            self._watchdog.allow(SECONDS_TO_CLOSE)

    def _send_event(self, event: Event) -> None:
        if self._is_open and self._protocol.state is ConnectionState.OPEN:
            self._write(self._protocol.send(event))

    def _write(self, data: bytes) -> None:
        if self._writer is None:
            self._connection.settimeout(0)
            try:
                data = data[self._connection.send(data) :]
            except OSError:
                pass  # it is full, or else broken, which the writer will find
            finally:
                self._connection.settimeout(None)
            if not data:
                return
            self._writer = gevent.spawn(self._write_backlog)
        self._unsent.append(data)

    def _write_backlog(self) -> None:
        with suppress(OSError):
            while self._unsent:
                self._connection.sendall(self._unsent[0])
                self._unsent.popleft()
        if self._unsent:
            self._is_open = False
            self._watchdog.cut()
        self._writer = None
