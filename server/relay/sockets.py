"""The Socket.IO server, set up the same way for the relay and for its benchmark's baseline."""

import json
import re
from collections.abc import Callable
from functools import partial

import gevent
from flask import Flask
from flask_socketio import SocketIO
from gevent.queue import JoinableQueue
from socketio.packet import EVENT, Packet

from engine.types import Json
from server.limits import Limits
from server.relay import websocket
from server.relay.websocket import WEBSOCKET, WebSocket

SECONDS_TO_JOIN = 300
_EVENT = re.compile(r"42([0-9]{0,100})(.*)", re.DOTALL)
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def emit(socket: WebSocket, name: str, text: str) -> None:
    """Sends an event that is already JSON, so that one for many readers is written once."""
    socket.send(f'42["{name}",{text}]')


def answer(socket: WebSocket, respond: Callable[[object, int], Json], text: str) -> None:
    """Acknowledges an event. `respond` is given its name and arguments, and its size in bytes."""
    parts = _EVENT.match(text)
    assert parts
    try:
        event = json.loads(parts[2])
    except (ValueError, RecursionError):
        event = None
    reply = respond(event, len(text.encode()))
    if parts[1]:
        socket.send(f"43{parts[1]}[{_encode(reply)}]")


class _TextPacket(Packet):  # type: ignore[misc]
    uses_binary_events = False  # or every packet is searched for bytes
    data: list[str]

    def decode(self, text: str) -> int:
        """Reads a packet. One that cannot be read is an event with no name, and is ignored."""
        try:
            super().decode(text)
        except (ValueError, RecursionError):
            self.packet_type, self.data = EVENT, []
        if self.packet_type == EVENT and not (self.data and isinstance(self.data, list)):
            self.data = [""]
        return 0  # attachments to wait for


class _Patient(JoinableQueue):  # type: ignore[misc]
    """Engine.IO's queue of packets to send. It would close a socket once that had no more pings."""

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        return super().get(block)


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

    engine._async = {**engine._async, "websocket": partial(WebSocket, limits), "queue": _Patient}
    engine.send = send
    return sockets
