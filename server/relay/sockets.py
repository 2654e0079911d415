"""The Socket.IO server, set up the same way for the relay and for its benchmark's baseline."""

from functools import partial
from typing import Any

from flask import Flask
from flask_socketio import SocketIO

LARGEST_FRAME = 64_000
"""A frame past this is not even read: its socket is closed."""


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
    )
    # Engine.IO checks a frame's size only after buffering all of it.
    engine = sockets.server.eio
    engine._async = {**engine._async, "websocket": partial(_capped, engine._async["websocket"])}
    return sockets


def _capped(websocket: Any, *arguments: Any) -> Any:
    connection = websocket(*arguments)
    connection.server_args["max_message_size"] = LARGEST_FRAME
    return connection
