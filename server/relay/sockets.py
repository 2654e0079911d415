"""The Socket.IO server, set up the same way for the relay and for its benchmark's baseline."""

from functools import partial

import gevent
from flask import Flask
from flask_socketio import SocketIO
from socketio.packet import EVENT, Packet

from server.limits import Limits
from server.relay import websocket
from server.relay.websocket import WEBSOCKET, WebSocket

SECONDS_TO_JOIN = 300


def emit(socket: WebSocket, name: str, text: str) -> None:
    """Sends an event that is already JSON, so that one for many readers is written once."""
    socket.send(f'42["{name}",{text}]')


class _TextPacket(Packet):  # type: ignore[misc]
    uses_binary_events = False  # or every packet is searched for bytes
    data: list[str]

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
    gevent.config.track_greenlet_tree = False  # it slows the start of every greenlet
    sockets = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=False,  # keeps each client's messages in order
        transports=["websocket"],  # so that several processes need no sticky sessions
        ping_interval=websocket.PING_INTERVAL,
        ping_timeout=websocket.PING_TIMEOUT,
        monitor_clients=False,  # each WebSocket times its own pings
        max_http_buffer_size=websocket.LARGEST_FRAME,
        serializer=_TextPacket,
    )
    engine, environments = sockets.server.eio, sockets.server.environ

    def send(sid: str, text: str) -> None:
        """Sends an answer at once, and so in order with the events, past Engine.IO's queue."""
        if sid in environments:
            environments[sid][WEBSOCKET].send("4" + text)

    engine._async = {**engine._async, "websocket": partial(WebSocket, limits)}
    engine.send = send
    return sockets
