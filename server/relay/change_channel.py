"""How processes tell each other, through Redis, to look at a table again.

Only codes are sent. One that is lost costs a moment: each process also watches the database.
"""

import logging
import time
from collections.abc import Callable

import gevent
import redis
from gevent.event import Event

_log = logging.getLogger(__name__)
_CHANNEL = "knock"
_PATIENCE = 3.0
_PULSE = 1.0
"""Seconds between empty messages, by which a process knows that Redis carries them."""


def redis_client(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_timeout=_PATIENCE, socket_connect_timeout=_PATIENCE)


class ChangeChannel:
    def __init__(self, url: str, process: str, on_change: Callable[[str], None]) -> None:
        self._redis, self._process, self._on_change = redis_client(url), process, on_change
        self._codes: set[str] = set()
        self._has_codes = Event()
        self._echoed = time.monotonic()
        self._loops = [gevent.spawn(self._send_codes), gevent.spawn(self._listen)]

    @property
    def is_working(self) -> bool:
        return time.monotonic() < self._echoed + _PATIENCE

    def publish(self, code: str) -> None:
        """Tells the other processes that a table has changed. It never waits."""
        self._codes.add(code)
        self._has_codes.set()

    def stop(self) -> None:
        gevent.killall(self._loops)

    def _send_codes(self) -> None:
        while True:
            self._has_codes.wait(_PULSE)
            self._has_codes.clear()
            codes, self._codes = self._codes, set()
            try:
                self._redis.publish(_CHANNEL, " ".join([self._process, *codes]))
            except redis.RedisError:
                gevent.sleep(_PULSE)

    def _listen(self) -> None:
        is_reported = False
        while True:
            try:
                with self._redis.pubsub() as subscription:
                    subscription.subscribe(_CHANNEL)
                    while message := subscription.get_message(timeout=_PATIENCE):
                        if message["type"] == "message":
                            is_reported = False
                            self._hear(message["data"].decode(errors="replace"))
                trouble = "it does not answer"
            except redis.RedisError as error:
                trouble = str(error)
            if not is_reported:
                _log.warning("tables carry on more slowly without Redis: %s", trouble)
            is_reported = True
            gevent.sleep(_PULSE)

    def _hear(self, message: str) -> None:
        sender, *codes = message.split(" ")
        if sender == self._process:
            self._echoed = time.monotonic()
        else:
            for code in codes:
                self._on_change(code)
