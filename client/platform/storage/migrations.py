"""Bringing what formats 1 to 3 stored on a device up to date. No other client code knows them.

Every step is a transaction that can be repeated, so it may be interrupted or run in two tabs.
A tab that has not been updated goes on storing the old shapes, so a migrated device looks for
more of them before each sync.

A tab of format 1 can open only a database without `logs`. That database is therefore left to it,
and is emptied into a new one.
"""

from __future__ import annotations

from browser import window
from javascript import NULL

from client.platform.chance import below
from client.platform.language import t
from client.platform.net.identity import author
from client.platform.page import announce, feature, now, present, toast
from client.platform.settings import keep_aside, kept_aside
from client.platform.storage.database import (
    FORMAT,
    NAME,
    open_database,
    put_value,
    read_value,
    result_of,
    transact,
    value_in,
    write_value,
)
from client.platform.storage.local_store import BrowserStore
from client.platform.storage.logs import new_token, tell_of_changes
from client.platform.storage.matches import entry_in, joined, put_log_text, rows_of
from engine.edits.log import Log
from engine.errors import RuleError
from engine.pad.table_ids import is_old_table_id, renamed_table_id
from engine.sync.logs import add_edits, edits_in, hold
from engine.sync.matches import add_copy, copy_of, delete_match
from engine.sync.migrations import migrate_club, migrate_memory, migrate_pad
from engine.sync.token_sets import fresh

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.platform.types import BrowserObject
    from engine.sync.types import MatchCopy
    from engine.types import Json

_SECOND_NAME = NAME + "-2"
_BATCH = 250
_LATEST = ("current", "pad")
"""The values that name the match and the pad last played."""
_PAD, _UNFINISHED = '"venue":"pad"', '"winner":null'


async def migrate(database: BrowserObject) -> BrowserObject:
    """Migrates a database, or what has come into it since. Returns the one to use from now on."""
    is_first = (await read_value("format", database) or {}).get("number", 0) < FORMAT
    if database.name == NAME and database.objectStoreNames.contains("logs"):
        await _Migration(database, database, is_first).run()
        return database
    source = database if database.name == NAME else await open_database(NAME)
    target = await open_database(_SECOND_NAME) if database.name == NAME else database
    try:
        await _Migration(source, target, is_first).run()
    finally:
        source.close()
    return target


class _Migration:
    """One pass. After the first, it reads only the outbox, where another tab's saves wait."""

    def __init__(self, source: BrowserObject, target: BrowserObject, is_first: bool) -> None:
        self._source, self._target, self._is_first = source, target, is_first
        self._is_moving = source.name != target.name
        self._began = now()
        self._last = ""
        self._changed: list[str] = []

    async def run(self) -> None:
        while self._is_moving and await self._move_some_matches():
            pass
        self._last = ""
        while rows := await transact(self._next_rows, False, self._target):
            self._last = rows[-1].id
            await self._migrate_pads([row.id for row in rows if _is_old_pad(row)])
        await self._migrate_pads(await transact(_old_table_logs, False, self._target))
        await self._migrate_desks()
        await self._write(self._migrate_clubs)
        if self._is_first or self._changed:
            await self._finish()
        await self._migrate_address()

    async def _write(self, step: Callable[..., Awaitable[object]], *given: object) -> None:
        async def work(transaction: BrowserObject) -> None:
            await step(BrowserStore(transaction), *given)

        await transact(work, True, self._target)

    def _show_progress(self) -> None:
        if self._is_first and now() - self._began > 1500:
            toast(t("Bringing your saved matches up to date…"))

    async def _next_rows(self, transaction: BrowserObject) -> list[BrowserObject]:
        """Reads on in `matches`. The rows stay as text, so that thousands need not be parsed."""
        self._show_progress()
        rows = transaction.objectStore("matches")
        rows = rows if self._is_first else rows.index("outbox")
        after = window.IDBKeyRange.lowerBound(self._last, True)
        return list(await result_of(rows.getAll(after, _BATCH)))

    async def _move_some_matches(self) -> bool:
        """Moves a batch out of format 1's database. Returns False when there is none left."""

        async def read(transaction: BrowserObject) -> tuple[list[BrowserObject], list[str], Json]:
            rows, actions = await self._next_rows(transaction), transaction.objectStore("actions")
            asked = [actions.getAll(rows_of(row.id)) for row in rows]
            latest = {}
            for key in _LATEST:  # requests finish in order, so those above then have too
                latest[key] = await value_in(transaction, key)
            return rows, [joined(each.result, "\n") for each in asked], latest

        rows, texts, latest = await transact(read, False, self._source)
        if not rows:
            return False
        self._last = rows[-1].id
        span = window.IDBKeyRange.bound(rows[0].id, self._last)

        async def copy(transaction: BrowserObject) -> list[str]:
            matches, actions = [transaction.objectStore(name) for name in ("matches", "actions")]
            keys = await result_of(matches.getAllKeys(span))
            there = {"#" + key for key in keys}
            differing = []
            for row, text in zip(rows, texts):
                if "#" + row.id not in there:
                    matches.put(row)
                    actions.put(text, [row.id, 0])
                elif _PAD in row.json:  # it is merged into its log next
                    matches.put(row)
                    put_log_text(transaction, row.id, text)
                elif (await result_of(matches.get(row.id))).json != row.json:
                    differing.append(row.id)
            for key in [key for key in latest if latest[key] in [row.id for row in rows]]:
                put_value(transaction, key, latest[key])
            return differing

        async def clear(transaction: BrowserObject) -> None:
            """What has been saved again since it was read is left for the next pass."""
            matches, actions = [transaction.objectStore(name) for name in ("matches", "actions")]
            asked = [matches.get(row.id) for row in rows]
            await result_of(asked[-1])
            for row, request in zip(rows, asked):
                if present(request.result) is None or request.result.json != row.json:
                    continue
                if _UNFINISHED in row.json:  # a table may be open on it
                    row.outbox = NULL
                    matches.put(row)
                else:
                    matches.delete(row.id)
                    actions.delete(rows_of(row.id))

        for match_id in await transact(copy, True, self._target):
            await self._merge_match(match_id)
        await transact(clear, True, self._source)
        self._changed += ["match:" + row.id for row in rows]
        return True

    async def _merge_match(self, match_id: str) -> None:
        """Takes in play or a deletion from format 1's database, for a match that has moved."""

        async def read(transaction: BrowserObject) -> tuple[bool, MatchCopy | None]:
            stored = await entry_in(transaction, match_id)
            if stored is None or "head" not in stored:
                return stored is not None, None
            return False, await copy_of(BrowserStore(transaction), stored)

        is_deleted, copy = await transact(read, False, self._source)
        if copy is not None:
            await self._write(add_copy, copy, fresh(new_token()))
        elif is_deleted:
            await self._write(delete_match, match_id)

    async def _migrate_pads(self, pad_ids: list[str]) -> None:
        for pad_id in pad_ids:
            self._show_progress()
            await self._write(migrate_pad, pad_id)
            self._changed.append("pad:" + renamed_table_id(pad_id))

    async def _migrate_clubs(self, store: BrowserStore) -> None:
        for log in await store.logs_of("club"):
            if await migrate_club(store, log["name"], 0 if self._is_first else log["sent"]):
                self._changed.append(log["name"])

    async def _migrate_desks(self) -> None:
        """Makes logs of the events that format 1 stored whole. One that cannot be read stays."""
        for old_id, _, began in await read_value("desks", self._source) or []:
            stored = await read_value("desk:" + old_id, self._source)
            try:
                if stored:
                    await self._migrate_desk(old_id, stored, window.Date.parse(began) or 0)
            except RuleError as error:
                window.console.warn("a stored event cannot be read:", error.code)

    async def _migrate_desk(self, old_id: str, stored: Json, began: int) -> None:
        async def work(store: BrowserStore) -> None:
            moved = await value_in(store.transaction, "desks_moved") or {}
            count, _, *before = moved.get(old_id, [0, ""])
            if count < stored["edits"]:
                name = await _add_desk(store, stored, began, before[0] if before else None)
                moved[old_id] = [stored["edits"], name.partition(":")[2], stored["event"]]
                put_value(store.transaction, "desks_moved", moved)
                self._changed.append(name)
            put_value(store.transaction, "desk:" + old_id, None)

        await self._write(work)

    async def _finish(self) -> None:
        memory = await read_value("sync", self._source)

        async def work(store: BrowserStore) -> None:
            transaction = store.transaction
            if await value_in(transaction, "sync") is None:
                put_value(transaction, "sync", memory)
            await migrate_memory(store)
            for key in _LATEST:
                if match_id := await value_in(transaction, key):
                    put_value(transaction, key, renamed_table_id(match_id))
            if self._is_first:
                put_value(transaction, "format", {"number": FORMAT, "migrated_at": now()})

        if self._is_first:
            _migrate_settings()
        await self._write(work)
        if self._is_first and self._is_moving:
            await write_value("format", {"moved_to": _SECOND_NAME}, self._source)
        tell_of_changes(self._changed)
        announce("arrived")

    async def _migrate_address(self) -> None:
        """Follows a pad or a desk to its new id, for a tab that was updated while showing it."""
        screen, _, old_id = window.location.hash[2:].partition("/")
        new_id = renamed_table_id(old_id) if screen == "pad" and "/" not in old_id else old_id
        if screen == "desk":
            moved = await read_value("desks_moved", self._target) or {}
            new_id = moved[old_id][1] if old_id in moved else old_id
        if new_id != old_id:
            window.location.replace(f"#/{screen}/{new_id}")


def _is_old_pad(row: BrowserObject) -> bool:
    """Today's mirror of a pad has a `reach`, and is never in the outbox."""
    if _PAD not in row.json:
        return is_old_table_id(row.id)
    return '"reach":' not in row.json or feature(row, "outbox") is not None


async def _old_table_logs(transaction: BrowserObject) -> list[str]:
    span = window.IDBKeyRange.bound("pad:", "pad;")
    names = await result_of(transaction.objectStore("logs").getAllKeys(span))
    return [name[4:] for name in names if "-" in name and is_old_table_id(name[4:])]


async def _add_desk(store: BrowserStore, stored: Json, began: int, before: Json | None) -> str:
    """Adds a whole event to its log, or what has changed since `before`. Returns the log's name."""
    from engine.tournament.files import desk_event
    from engine.tournament.imports import desk_from_stored, edits_between, edits_from_copy
    from engine.tournament.replay import Replay
    from engine.tournament.rounds import give_tokens

    name, key, edits = desk_from_stored(stored, began)
    log, event = Log(await edits_in(store, name)), desk_event(stored["event"])
    if len(log):
        edits = [
            edit for edit in edits if edit["key"] == "about/code" and not log.value(edit["key"])
        ]
        edits += (
            edits_between(log, desk_event(before), event) if before else edits_from_copy(log, event)
        )
    log.add(edits)
    edits += log.write(
        Replay(log).changes(lambda each: give_tokens(each, below)), author(), new_token
    )
    await add_edits(store, await hold(store, name, key, new_token()), edits)
    return name


def _migrate_settings() -> None:
    """Moves the shuffle pledges out of the settings, and notes joined events as nights."""
    settings = kept_aside("settings")
    if not isinstance(settings, dict):
        return
    settings.pop("counted", None)
    if pledges := settings.pop("pledges", None):
        keep_aside("pledges", kept_aside("pledges") or pledges)
    for code, title, name in settings.pop("events", None) or []:
        from engine.tournament.people import id_from

        nights = settings.setdefault("nights", [])
        if "e/" + code not in [night["go"] for night in nights]:
            night = {"go": "e/" + code, "title": title, "date": "", "detail": "", "seen": 0}
            person = id_from(name.lower()) if name else ""
            nights.append({**night, "is_playing": False, "is_over": False, "person": person})
    keep_aside("settings", settings)
