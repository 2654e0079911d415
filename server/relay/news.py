"""Telling sockets that something which they follow has changed. They then ask for it over HTTP."""

import json
import logging
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import gevent

from engine.codes import tidy_code
from engine.fields import one_of, required, sequence, string
from engine.online.types import Ack
from engine.types import Json
from server.limits import Limits
from server.refusal import Refusal
from server.relay.visitor import Visitor
from server.store import changes, grants
from server.store.database import Store

_log = logging.getLogger(__name__)
_OF_AN_EVENT = ("room", "projector", "desk")
_SUBJECTS = (*changes.CONCERNS, "lobbies", *_OF_AN_EVENT)
_MOST_TOPICS = 10
_BEAT = 0.1
"""Seconds for which changes are gathered, and between the turns in which a crowd is told."""
_CROWD = 16
"""News for more sockets than this at one address is spread out."""
_TOLD_IN_A_TURN = 4
"""At one address. Each makes up to three requests, and together they stay under its limit."""

Key = tuple[str, str]
"""A subject, and the device or the event that it is about."""


class News:
    def __init__(self, store: Store, limits: Limits, send: Callable[[str, str, str], None]) -> None:
        """Starts with no followers. `send` queues a named message's text for a socket."""
        self._store, self._limits, self._send = store, limits, send
        self._followers: dict[str, dict[str, dict[str, Visitor]]] = {each: {} for each in _SUBJECTS}
        self._keys: dict[str, set[Key]] = {}
        self._changes: set[str] = set()
        self._queues: defaultdict[str, dict[str, set[str]]] = defaultdict(dict)
        """By address, the sockets that wait their turn, each with the subjects that changed."""
        self._requests: dict[str, str] = {}
        """By table, the requests for seats that desks were last told of."""
        self._telling: gevent.Greenlet | None = None

    def follow(self, visitor: Visitor, message: Json) -> Ack:
        """Replaces what a socket follows. Such a socket may stay without joining a table."""
        topics = sequence(required(message, "topics"), "topics")
        if len(topics) > _MOST_TOPICS:
            raise Refusal("too_large")
        keys = {self._key(visitor, string(topic, "a topic", 64)) for topic in topics}
        self.forget(visitor)
        if visitor.is_open:
            self._keys[visitor.sid] = keys
            for subject, about in keys:
                self._followers[subject].setdefault(about, {})[visitor.sid] = visitor
            visitor.watchdog.allow(None)
        return {}

    def _key(self, visitor: Visitor, topic: str) -> Key:
        subject, _, code = topic.partition("/")
        if one_of(subject, "a topic", _SUBJECTS) not in _OF_AN_EVENT:
            return subject, "" if subject == "lobbies" else visitor.device
        self._limits.check("guess", visitor.address)
        code = tidy_code(code)
        if grants.look_up(self._store.reader, "event_code", code) is None:
            # It is followed all the same, since its desk may be about to bring it.
            self._limits.note_wrong_guess(visitor.address, code)
        return subject, code

    def forget(self, visitor: Visitor) -> None:
        for subject, about in self._keys.pop(visitor.sid, ()):
            followers = self._followers[subject]
            del followers[about][visitor.sid]
            if not followers[about]:
                del followers[about]

    def hear(self, changed: Iterable[str]) -> None:
        """Takes what a commit has changed, in this process or another. It never waits."""
        if self._keys:
            self._changes.update(changed)
            if self._changes and self._telling is None:
                self._telling = gevent.spawn(self._keep_telling)

    def _keep_telling(self) -> None:
        try:
            while self._changes or self._queues:
                gevent.sleep(_BEAT)
                changed, self._changes = changes.by_kind(self._changes), set()
                try:
                    self._tell_of(changed)
                except sqlite3.Error as error:  # the apps' slow poll makes up for it
                    _log.warning("news of a change was not sent: %s", error)
                self._take_turns()
        finally:
            self._telling = None

    def _tell_of(self, changed: dict[str, list[str]]) -> None:
        at_once: dict[str, Visitor] = {}
        for subject, abouts in self._concerned(changed):
            followers = self._followers[subject]
            audience = [each for about in {*abouts} for each in followers.get(about, {}).values()]
            sizes = Counter(visitor.address for visitor in audience)
            for visitor in audience:
                self._queues[visitor.address].setdefault(visitor.sid, set()).add(subject)
                if sizes[visitor.address] <= _CROWD:
                    at_once[visitor.sid] = visitor
        for sid, visitor in at_once.items():
            self._tell(sid, self._queues[visitor.address].pop(sid))

    def _concerned(self, changed: dict[str, list[str]]) -> Iterator[tuple[str, list[str]]]:
        """Each subject, with the devices or the events for which it has changed."""
        db = self._store.reader
        for subject in changes.CONCERNS:
            if self._followers[subject]:
                yield subject, changes.devices_concerned(db, subject, changed)
        for subject in _OF_AN_EVENT:
            yield subject, changed["event"]
        if changed["lobby"]:
            yield "lobbies", [""]
        if self._followers["desk"]:
            for table, event, requests in changes.seat_requests_at(db, changed["table"]):
                if self._requests.pop(table, "{}") != requests:
                    yield "desk", [event]
                if requests != "{}":
                    self._requests[table] = requests

    def _take_turns(self) -> None:
        for address, queue in list(self._queues.items()):
            for sid in list(islice(queue, _TOLD_IN_A_TURN)):
                self._tell(sid, queue.pop(sid))
            if not queue:
                del self._queues[address]

    def _tell(self, sid: str, subjects: set[str]) -> None:
        if sid in self._keys:
            self._send(sid, "changed", json.dumps(sorted(subjects)))
