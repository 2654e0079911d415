"""A phone that runs an event's desk against a real server, over HTTP, as the app does."""

import secrets

from engine.codes import new_code
from engine.edits.log import Log
from engine.tournament.imports import KEY_LENGTH, edits_in_file, log_of_key
from server.access.accounts import author_of
from server.codes import device_of
from tests.nights import Official
from tests.sockets import Device


class DeskPhone(Official):
    """`DeskPhone(server).begin("Ana", ...).draw().pair().sync()`, and then `path` and `event`.

    Give it a `device` to use one that the test already has, and a `desk_id` with no `key` for a
    desk that the server has let it into.
    """

    def __init__(self, server, key=None, desk_id=None, device=None, seed=None):
        super().__init__(secrets.randbits(32) if seed is None else seed)
        self.device = device or Device(server)
        self.http = self.device.http
        self.key = key or (None if desk_id else new_code(secrets.randbelow, KEY_LENGTH))
        self.desk_id = desk_id or log_of_key(self.key)[0]
        self.keys, self._made = [log_of_key(self.key)[1]] if self.key else [], []
        self.holds = {"live": [secrets.token_hex(8)] if self.key else [], "ended": []}
        self._cursor, self._on_the_server = "", set()
        self._introduce()

    def _introduce(self):
        self.http("PUT", "device", {"label": "desk", "stint": self._link_epoch})

    @property
    def _link_epoch(self):
        return getattr(self.device, "link_epoch", 0)

    @property
    def path(self):
        return "events/" + self.event["code"]

    def table_path(self, table):
        return f"{self.path}/matches/{self.event['rounds'][-1][table]['token']}"

    def write(self, changes):
        author = author_of(device_of(self.device.secret))
        self.log.write(changes, author, lambda: secrets.token_hex(8))
        return self

    def begin(self, *names, **settings):
        self.write({"began": 1})
        return super().begin(*names, **settings)

    def load(self, event_file):
        """Imports an event file."""
        self.log.add(edits_in_file(Log(), event_file, []))
        return self

    def exchange(self):
        """Sends its edits and reads the others. Returns the server's last answer."""
        while True:
            unsent = [each for each in self.log.edits() if each["id"] not in self._on_the_server]
            offer = {
                "name": "desk:" + self.desk_id,
                "keys": self.keys,
                "made": self._made,
                "holds": self.holds,
                "cursor": self._cursor,
                "edits": unsent[:200],
            }
            reply = self.http("POST", "logs", {"logs": [offer], "stint": self._link_epoch})
            if reply.get("reset"):  # the server has lost its database
                self._introduce()
                continue
            assert "logs" in reply, reply
            [answer] = reply["logs"]
            ended = sorted({*self.holds["ended"], *answer["holds"]["ended"]})
            live = sorted({*self.holds["live"], *answer["holds"]["live"]} - {*ended})
            self.holds, self._cursor = {"live": live, "ended": ended}, answer.get("cursor", "")
            if answer.get("reset"):
                self._on_the_server = set()
                continue
            refused = dict(answer.get("refused", []))
            kept = [each for each in self.log.edits() if each["id"] not in refused]
            self.log = Log(kept + answer.get("edits", []))
            self._on_the_server |= {each["id"] for each in offer["edits"] + answer.get("edits", [])}
            if "refusal" in answer or refused or (len(unsent) <= 200 and not answer.get("more")):
                return answer

    def sync(self):
        answer = self.exchange()
        assert "refusal" not in answer and not answer.get("refused"), answer
        return self

    def forget(self):
        self.holds = {"live": [], "ended": self.holds["ended"] + self.holds["live"]}
        return self.sync()

    def desk_code(self):
        """Makes a key for another official, as "Add another official" does."""
        key = new_code(secrets.randbelow, KEY_LENGTH)
        self._made = [log_of_key(key)[1]]
        self.keys = [*self._made, *self.keys][:8]
        self.sync()
        return key

    def add_official(self, device=None):
        """Another phone, which has typed this one's desk code."""
        key, device = self.desk_code(), device or Device(self.device.server)
        desk_id = device.http("POST", self.path + "/desk", {"key": key})["id"]
        return DeskPhone(device.server, key, desk_id, device).sync()
