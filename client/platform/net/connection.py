"""A socket to the server. Nothing is ever queued: a message that cannot go now fails now."""

from __future__ import annotations

from browser import window

from client.platform.net.http import refused, show_cookie
from client.platform.net.problems import Problem
from client.platform.page import from_js, load_script, present, promise, to_js
from engine.games import GAMES
from engine.online.versions import PROTOCOL, RELEASE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, Protocol

    from client.platform.types import BrowserObject
    from engine.types import Json

    class Listener(Protocol):
        def connected(self) -> None: ...
        def disconnected(self) -> None: ...
        def turned_away(self, problem: Problem) -> None: ...
        def heard(self, message: Any, /) -> None: ...


_PATIENCE = 5000


class Connection:
    """Hands the listener each `event`, and reconnects with pauses of up to `longest_wait`."""

    def __init__(self, secret: str, listener: Listener, event: str, longest_wait: int) -> None:
        self._secret, self._listener = secret, listener
        self._event, self._longest_wait = event, longest_wait
        self._socket: BrowserObject = None
        self._is_closed = False

    async def open(self) -> None:
        await show_cookie()
        is_loaded = await load_script("socket.io.min.js", "io") is not None
        if self._is_closed:
            return
        if not is_loaded:
            self._listener.turned_away(Problem({"error": "offline"}))
            return
        options = {
            "path": window.URL.new("socket.io", window.location.href).pathname,
            "transports": ["websocket"],
            "auth": {
                "secret": self._secret,
                "protocol": PROTOCOL,
                "games": list(GAMES),
                "release": RELEASE,
            },
            "forceNew": True,
            "reconnectionDelay": 400,
            "reconnectionDelayMax": self._longest_wait,
            "timeout": 2 * _PATIENCE,
        }
        socket = self._socket = window.io(to_js(options))
        socket.on("connect", lambda: self._listener.connected())
        socket.on("disconnect", self._dropped)
        socket.on("connect_error", self._not_let_in)
        socket.on(self._event, lambda message: self._listener.heard(from_js(message)))

    def _not_let_in(self, error: BrowserObject) -> None:
        if error.message == "update_needed":  # trying again would not help
            self.close()
            self._listener.turned_away(refused(from_js(error.data)))
        else:
            self._dropped()

    def _dropped(self, *_: object) -> None:
        if not self._is_closed:
            self._socket.sendBuffer.splice(0)
            self._listener.disconnected()
            if not self._socket.active:  # refused or sent away: the library would not try again
                window.setTimeout(self._connect_again, self._longest_wait // 2)

    def _connect_again(self) -> None:
        if not self._is_closed:
            self._socket.connect()

    def restart(self) -> None:
        """Reconnects, for when the socket may be dead without knowing it."""
        if self._socket is not None and not self._is_closed:
            self._socket.disconnect().connect()

    def close(self) -> None:
        self._is_closed = True
        if self._socket is not None:
            self._socket.disconnect()

    def reopen(self) -> None:
        if self._is_closed and self._socket is not None:
            self._is_closed = False
            self._socket.connect()

    async def ask(self, name: str, message: Mapping[str, object]) -> Json:
        """Sends a message and returns its acknowledgement. Raises Problem."""
        socket = self._socket
        if socket is None or not socket.connected:
            raise Problem({"error": "offline"})

        def send(deliver: BrowserObject) -> None:
            def answered(error: BrowserObject, reply: BrowserObject = None) -> None:
                deliver(window.JSON.stringify(reply) if present(error) is None else "")

            socket.timeout(_PATIENCE).emit(name, to_js(message), answered)

        text = await promise(send)
        if not text:
            if socket.connected:
                self.restart()
            raise Problem({"error": "offline"})
        reply = from_js(window.JSON.parse(text))
        if not reply["ok"]:
            raise refused(reply)
        return reply
