"""The real server in this process, and phones that run the real sync code over plain dicts."""

import hashlib
import io
import json
import sqlite3
from itertools import count
from unittest.mock import patch

from client.history.records import check_record, store_checked
from engine.edits.log import Log
from engine.records.progress import begin
from engine.records.record import write_record
from engine.sync import devices, logs, matches
from engine.sync.exchange import Exchange, SyncFailed
from engine.sync.token_sets import fresh
from server.app import create_app
from server.clubs import club_index
from server.people import company
from server.settings import Settings
from server.store.connection import Database
from server.store.migrations import migrate


def finish(work):
    """Nothing here ever waits, so a coroutine or generator just runs to its end."""
    try:
        while True:
            work.send(None)
    except StopIteration as done:
        return done.value


class Server:
    """Requests go straight to its WSGI application, and commits skip the disk and the thread."""

    def __init__(self, folder):
        settings = Settings(
            "127.0.0.1", 0, folder / "knock.db", None, None, 0, None, 0, 60, 1e6, False
        )
        with patch("server.app.build_site", return_value={}):
            self._wsgi, relay = create_app(settings)
        self.store, self.limits = relay._store, relay._limits
        self.store._writer.execute("PRAGMA synchronous = OFF")
        self.store._off_the_loop = self.store._attempt
        self._empty = self.backup()

    def backup(self):
        copy = sqlite3.connect(":memory:")
        self.store._writer.conn.backup(copy)
        return copy

    def restore(self, backup=None):
        """With no backup, the database is lost."""
        (backup or self._empty).backup(self.store._writer.conn)
        club_index._roster_after.cache_clear()  # a real restore starts the process again
        company._company_at.cache_clear()

    def upgrade(self, old):
        """As a start does: it migrates before there are triggers, which name today's tables."""
        old.commit()
        old.isolation_level = None
        db = Database(old, execute_plugins=False)
        db.wiring = self.store._writer.wiring
        migrate(db)
        self.restore(old)

    def query(self, sql, *params):
        return self.store.reader.execute(sql, params).fetchall()

    def request(self, secret, method, path, body=None):
        path, _, query = path.partition("?")
        data = b"" if body is None else json.dumps(body).encode()
        environ = {
            "REQUEST_METHOD": method,
            "PATH_INFO": "/api/" + path,
            "QUERY_STRING": query,
            "HTTP_AUTHORIZATION": "Bearer " + secret,
            "CONTENT_LENGTH": str(len(data)),
            "SERVER_NAME": "localhost",
            "SERVER_PORT": "80",
            "REMOTE_ADDR": "127.0.0.1",
            "wsgi.input": io.BytesIO(data),
            "wsgi.url_scheme": "http",
        }
        reply = json.loads(b"".join(self._wsgi(environ, lambda *_: None)))
        assert reply.get("error") not in ("internal", "storage"), (method, path)
        return reply


def _read(text):
    return text and json.loads(text)


class MemoryStore:
    """Everything is kept as JSON, as in a browser, so nothing is shared with its callers."""

    def __init__(self):
        self.values, self.entries, self.logs, self.holdings, self.edits = {}, {}, {}, {}, {}
        self.refused = []

    async def memory(self):
        return _read(self.values.get("sync")) or {}

    def put_memory(self, memory):
        self.values["sync"] = json.dumps(memory)

    async def current(self):
        return self.values.get("current")

    def put_current(self, match_id):
        self.values["current"] = match_id

    async def entry(self, match_id):
        return _read(self.entries.get(match_id))

    async def entries_after(self, match_id, most):
        return [_read(self.entries[key]) for key in sorted(self.entries) if key > match_id][:most]

    async def waiting_entries(self, most):
        texts = [self.entries[key] for key in sorted(self.entries)]
        waiting = [_read(text) for text in texts if '"sync": "waiting"' in text]
        return [entry for entry in waiting if not entry.get("is_mirror")][:most]

    async def entries_started(self, started, most):
        live = filter(matches.is_live, await self.entries_after("", None))
        return [entry for entry in live if entry["head"].get("started", "") == started][:most]

    def put_entry(self, entry):
        self.entries[entry["id"]] = json.dumps(entry)

    def drop_entry(self, match_id):
        del self.entries[match_id]

    async def actions_text(self, match_id):
        return self.logs.get(match_id, "")

    def put_actions_text(self, match_id, text):
        self.logs[match_id] = text

    async def stored_log(self, name):
        return _read(self.holdings.get(name))

    async def logs_after(self, name, most):
        return [_read(self.holdings[key]) for key in sorted(self.holdings) if key > name][:most]

    async def logs_of(self, kind):
        return [_read(self.holdings[key]) for key in sorted(self.holdings) if key.startswith(kind)]

    async def unsettled_logs(self, most):
        found = await self.logs_after("", None)
        refused = [each for each in found if each["refusal"] and not each["waits"]]
        return ([each for each in found if each["waits"]] + refused)[:most]

    def put_log(self, holding):
        self.holdings[holding["name"]] = json.dumps(holding)

    def drop_log(self, name):
        del self.holdings[name]

    async def edits_from(self, name, first, most):
        rows = sorted(self.edits.get(name, {}).items())
        return [(number, _read(text)) for number, (*_, text) in rows if number >= first][:most]

    async def edits_between(self, name, keys):
        rows = sorted(self.edits.get(name, {}).items())
        return [
            (number, _read(text))
            for low, high in keys
            for number, (_, key, text) in rows
            if low <= key <= high
        ]

    async def lacking(self, name, edits):
        ids = {edit_id for edit_id, *_ in self.edits.get(name, {}).values()}
        return [edit for edit in edits if edit["id"] not in ids]

    def put_edits(self, name, first, edits):
        for number, edit in enumerate(edits, first):
            self.edits.setdefault(name, {})[number] = edit["id"], edit["key"], json.dumps(edit)

    def drop_edits(self, name, first, end):
        for number in range(first, end):
            self.edits.get(name, {}).pop(number, None)

    async def set_aside(self, name, refused):
        self.refused += refused


class Phone:
    label = "Android (web)"

    def __init__(self, server, name):
        self.server, self.name, self.local_store = server, name, MemoryStore()
        self.secret = hashlib.md5(name.encode()).hexdigest()
        self.id = hashlib.sha256(self.secret.encode()).hexdigest()
        self.author = self.id[:16]
        self.is_online = True
        self.mishaps = []
        """What befalls each of the next requests: None, "lost", or something done meanwhile."""
        self._ids = count()
        self._requests = 0

    def __repr__(self):
        return self.name

    def new_id(self):
        return hashlib.md5(f"{self.name}{next(self._ids)}".encode()).hexdigest()[:12]

    async def read(self, work):
        return await work(self.local_store)

    write = read

    async def call(self, method, path, body):
        self._requests += 1
        assert self._requests < 400, "sync never comes to an end"
        if not self.is_online:
            return {"error": "offline"}
        reply = self.server.request(self.secret, method, path, body)
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if callable(mishap):
            mishap()
        return {"error": "offline"} if mishap == "lost" else reply

    def has_stored(self, logs, is_news):
        pass

    def attempt(self, work):
        """Its result, or None if it failed for want of a connection."""
        self._requests = 0
        try:
            return finish(work) or True
        except SyncFailed as failure:
            if failure.reply["error"] != "offline":
                raise

    def sync(self):
        return self.attempt(Exchange(self).run())

    def link_to(self, other):
        code = other.attempt(devices.link_code(other))
        return code and self.attempt(devices.claim(self, code[0]))

    def remove(self, other):
        return self.attempt(devices.remove_device(self, other.id))

    def account(self):
        return finish(self.local_store.memory()).get("account", {"devices": []})

    def entries(self):
        found = finish(self.local_store.entries_after("", None))
        return {entry["id"]: entry for entry in found if matches.is_live(entry)}

    def line(self, match_id):
        return finish(matches.copy_of(self.local_store, finish(self.local_store.entry(match_id))))

    def play(self, head, actions):
        """As a table does: it adds to the log as it is stored, table talk and all."""
        stored = finish(self.local_store.entry(head["id"])) or {"holds": fresh(self.new_id())}
        log = self.local_store.logs.get(head["id"], "").splitlines() + actions
        progress = begin(head)
        for action in log:
            progress = progress.advance(action, at_table=False)[0]
        played = {"id": head["id"], "head": head, "summary": progress.summary, "position": len(log)}
        self.local_store.put_actions_text(head["id"], "\n".join(log))
        played["writer"] = writer = stored.get("writer") or self.new_id()
        entered = stored.setdefault("entered", {})
        entered[writer] = entered.get(writer, 0) + 1
        self.local_store.put_entry({**stored, **played, "sync": "waiting"})

    def delete(self, match_id):
        finish(matches.delete_match(self.local_store, match_id))

    def export(self):
        """A file of records, in which a pad has its edits."""
        records = []
        for match_id, entry in self.entries().items():
            records.append(
                write_record(entry["head"], self.local_store.logs[match_id].splitlines())
            )
            if entry.get("is_mirror"):
                records[-1]["edits"] = self.log("pad:" + match_id).edits()
        return json.dumps(records)

    def import_file(self, text):
        token, checked = self.new_id(), [finish(check_record(each)) for each in json.loads(text)]
        return sum(bool(finish(store_checked(self.local_store, each, token))) for each in checked)

    def holdings(self, kind=""):
        found = finish(self.local_store.logs_after("", None))
        return {h["name"]: h for h in found if h["holds"]["live"] and h["name"].startswith(kind)}

    def log(self, name):
        return Log(edit for _, edit in finish(self.local_store.edits_from(name, 0, None)))

    def add(self, name, edits, key=None, anew=False):
        holding = finish(logs.hold(self.local_store, name, key, self.new_id(), anew))
        finish(logs.add_edits(self.local_store, holding, edits))

    def live_key(self, name):
        """As a screen does before it shows a code."""
        key = [*logs.live_keys(self.holdings()[name]), self.new_id()][0]
        if key not in self.holdings()[name]["keys"]:
            finish(logs.share(self.local_store, self.holdings()[name], key))
        return key

    def save(self, name, changes, key=None):
        log = self.log(name)
        edits = log.write(changes, self.author, self.new_id)
        self.add(name, edits, key)
        return edits

    def forget(self, name):
        finish(logs.let_go(self.local_store, name))
