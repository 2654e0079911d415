"""The Socket.IO server, set up the same way for the relay and for its benchmark's baseline."""

import json
from functools import partial
from typing import Any

from flask import Flask
from flask_socketio import SocketIO
from socketio.packet import EVENT, Packet

from engine.types import Json

LARGEST_FRAME = 64_000
"""A frame past this is not even read: its socket is closed."""


def frame_text(frame: Json) -> str:
    """What to emit for a frame. As text it crosses Redis without being parsed and rewritten."""
    return json.dumps(frame, separators=(",", ":"))


class _TextPacket(Packet):  # type: ignore[misc]
    uses_binary_events = False  # or every packet is searched for bytes

    def encode(self) -> str:
        if self.packet_type != EVENT:
            return super().encode()
        name, text = self.data
        return f'{EVENT}["{name}",{text}]'


def socket_server(app: Flask, redis: str | None = None) -> Any:
    sockets = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=False,  # keeps each client's messages in order
        transports=["websocket"],  # so that several processes need no sticky sessions
        ping_interval=15,
        ping_timeout=10,
        max_http_buffer_size=LARGEST_FRAME,
        message_queue=redis,
        serializer=_TextPacket,
    )
    # Engine.IO checks a frame's size only after buffering all of it.
    engine = sockets.server.eio
    engine._async = {**engine._async, "websocket": partial(_capped, engine._async["websocket"])}
    return sockets


def _capped(websocket: Any, *arguments: Any) -> Any:
    connection = websocket(*arguments)
    connection.server_args["max_message_size"] = LARGEST_FRAME
    return connection
