"""The device's IndexedDB database, made awaitable and migrated as it is opened."""

from __future__ import annotations

from browser import window

from client.platform.page import feature, from_json, now, present, promise, to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from client.platform.types import BrowserObject
    from engine.types import T

NAME = "knock"
FORMAT = 4
"""Goes up when stored data needs migrating. A later format may add stores, but drops none."""
_PATIENCE = 4000
_TABS_LINGER = 30 * 86_400_000


class StorageError(Exception):
    """The device could not read or write: storage is switched off, full or stuck."""


class _NoAnswer(StorageError):
    pass


class _Connection:
    def __init__(self) -> None:
        self.database: BrowserObject = None
        self.is_opening = self.was_migrated = self.was_refused = False
        self.has_asked_to_persist = False
        self.waiters: list[Callable[[bool], object]] = []
        self.migrate: Callable[[BrowserObject], Awaitable[BrowserObject]]


_state = _Connection()


def migrate_with(migrate: Callable[[BrowserObject], Awaitable[BrowserObject]]) -> None:
    """Sets what is given a database that needs migrating, and returns the one to use."""
    _state.migrate = migrate


def _create_stores(event: BrowserObject) -> None:
    database = event.target.result
    matches = database.createObjectStore("matches", {"keyPath": "id"})
    matches.createIndex("shelves", "shelves", {"multiEntry": True})
    matches.createIndex("partner", "partner")
    matches.createIndex("outbox", "outbox")
    database.createObjectStore("actions")
    database.createObjectStore("values")
    database.createObjectStore("logs", {"keyPath": "name"}).createIndex("outbox", "outbox")
    edits = database.createObjectStore("edits", {"keyPath": ["log", "number"]})
    edits.createIndex("id", ["log", "edit.id"])
    edits.createIndex("key", ["log", "edit.key"])
    put_value(event.target.transaction, "format", {"number": FORMAT})


async def _succeeds(target: BrowserObject, success: str, failure: str, patience: int) -> None:
    def wait(deliver: BrowserObject) -> None:
        timer = window.setTimeout(deliver, patience, "")

        def settle(event: BrowserObject) -> None:
            window.clearTimeout(timer)
            deliver(event.type)

        setattr(target, "on" + success, settle)
        setattr(target, "on" + failure, settle)

    outcome = await promise(wait)
    if outcome != success:
        raise StorageError if outcome else _NoAnswer


async def result_of(request: BrowserObject) -> BrowserObject:
    await _succeeds(request, "success", "error", _PATIENCE)
    return present(request.result)


async def open_database(name: str) -> BrowserObject:
    """Opens a database at whatever version it has, which shuts out no other tab."""
    if feature(window, "indexedDB") is None:
        raise StorageError
    opening = window.indexedDB.open(name)
    opening.onupgradeneeded = _create_stores
    database = await result_of(opening)
    database.onversionchange = lambda _: database.close()  # the next transaction reopens it
    return database


async def _open_and_migrate() -> BrowserObject:
    """Opens the device's database. The value `format` says how it stands, or where it went."""
    database = await open_database(NAME)
    found = await read_value("format", database) or {}
    if "moved_to" in found:
        database = await open_database(found["moved_to"])
        found = await read_value("format", database)
    is_old = found.get("number", 0) < FORMAT
    _state.was_migrated = is_old or "migrated_at" in found
    # A tab that has only now been updated may be showing something that it stored the old way.
    is_recent = now() < found.get("migrated_at", 0) + _TABS_LINGER
    if is_old or (is_recent and "/" in window.location.hash[2:]):
        return await _state.migrate(database)
    return database


async def _connect() -> BrowserObject:
    while _state.is_opening:
        await promise(lambda deliver: _state.waiters.append(deliver))
    if _state.database is None:
        _state.is_opening = True
        try:
            _state.database = await _open_and_migrate()
        finally:
            _state.is_opening = False
            while _state.waiters:
                _state.waiters.pop(0)(True)
    return _state.database


async def take_in_other_tabs() -> None:
    """Migrates what a tab that has not been updated has stored since. Raises StorageError."""
    if _state.database is None:
        await read_value("format")
    if _state.was_migrated:
        await _state.migrate(await _connect())


async def transact(
    work: Callable[[BrowserObject], Awaitable[T]], write: bool = False, within: BrowserObject = None
) -> T:
    """Runs `work` in one transaction, and returns its result once all of it is stored.

    iOS drops connections in the background, so after a failure it runs once more on a new one.
    A migration names the database to work `within`.
    """
    for _ in range(2):
        transaction, is_committing = None, False
        try:
            database = await _connect() if within is None else within
            mode = "readwrite" if write else "readonly"
            transaction = database.transaction(database.objectStoreNames, mode)
            result = await work(transaction)
            if write:
                if within is None and not _state.has_asked_to_persist:
                    await _ask_to_persist(transaction)
                is_committing = True
                await _succeeds(transaction, "complete", "abort", 5 * _PATIENCE)
                _state.was_refused = False
            return result
        except (StorageError, JavascriptError) as error:  # type: ignore[name-defined]  # noqa: F821
            window.console.warn("storage failed:", repr(error))
            _state.database = None
            _abandon(transaction)
            if is_committing and isinstance(error, _NoAnswer):
                break  # it may yet land, and must not land twice
        except Exception:
            _abandon(transaction)
            raise
    _state.was_refused = _state.was_refused or write
    raise StorageError


def may_have_room() -> bool:
    """Whether the latest write in this tab was stored."""
    return not _state.was_refused


async def _ask_to_persist(transaction: BrowserObject) -> None:
    """Asks the browser not to evict the data, once there is a match or a log. Firefox prompts."""
    storage = feature(window.navigator, "storage")
    if storage is None or feature(storage, "persist") is None:
        _state.has_asked_to_persist = True
        return
    every = window.IDBKeyRange.lowerBound("")
    for name in ("matches", "logs"):
        if await result_of(transaction.objectStore(name).getKey(every)) is not None:
            _state.has_asked_to_persist = True
            storage.persist()
            return


def _abandon(transaction: BrowserObject) -> None:
    try:
        transaction.abort()
    except Exception:  # it had already ended, or never began
        pass


async def value_in(transaction: BrowserObject, key: str) -> Any:
    text = await result_of(transaction.objectStore("values").get(key))
    return None if text is None else from_json(text)


def put_value(transaction: BrowserObject, key: str, value: object) -> None:
    """Stores a value as JSON. None removes the key."""
    store = transaction.objectStore("values")
    if value is None:
        store.delete(key)
    else:
        store.put(to_json(value), key)


async def read_value(key: str, within: BrowserObject = None) -> Any:
    async def work(transaction: BrowserObject) -> object:
        return await value_in(transaction, key)

    return await transact(work, False, within)


async def write_value(key: str, value: object, within: BrowserObject = None) -> None:
    async def work(transaction: BrowserObject) -> None:
        put_value(transaction, key, value)

    await transact(work, True, within)
