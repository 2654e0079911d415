"""IndexedDB, made awaitable. The stores are described in docs/storage.md."""

from __future__ import annotations

from browser import window

from client.platform.page import feature, from_json, present, promise, to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from client.platform.types import BrowserObject
    from engine.types import T

_STORES = ["matches", "actions", "values", "logs", "edits"]
_PATIENCE = 4000
_connection: list[BrowserObject] = []


class StorageError(Exception):
    """The device could not read or write: storage is switched off, full or stuck."""


class _NoAnswer(StorageError):
    pass


def _add_matches(database: BrowserObject) -> None:
    matches = database.createObjectStore("matches", {"keyPath": "id"})
    matches.createIndex("shelves", "shelves", {"multiEntry": True})
    matches.createIndex("partner", "partner")
    matches.createIndex("outbox", "outbox")
    database.createObjectStore("actions")
    database.createObjectStore("values")


def _add_logs(database: BrowserObject) -> None:
    database.createObjectStore("logs", {"keyPath": "name"}).createIndex("outbox", "outbox")
    edits = database.createObjectStore("edits", {"keyPath": ["log", "number"]})
    edits.createIndex("id", ["log", "edit.id"])
    edits.createIndex("key", ["log", "edit.key"])


# The database's version is how many of these it has had. Never edit one that has been released.
_UPGRADES = [_add_matches, _add_logs]


def _upgrade(event: BrowserObject) -> None:
    for step in _UPGRADES[event.oldVersion :]:
        step(event.target.result)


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


async def _connect() -> BrowserObject:
    if not _connection:
        if feature(window, "indexedDB") is None:
            raise StorageError
        opening = window.indexedDB.open("knock", len(_UPGRADES))
        opening.onupgradeneeded = _upgrade
        database = await result_of(opening)
        database.onversionchange = lambda _: database.close()
        _connection.append(database)
    return _connection[0]


async def transact(work: Callable[[BrowserObject], Awaitable[T]], write: bool = False) -> T:
    """Run `work` in one transaction, and return its result once all of it is stored.

    iOS drops connections in the background, so after a failure it runs once more on a new one.
    """
    for _ in range(2):
        transaction, is_committing = None, False
        try:
            database = await _connect()
            transaction = database.transaction(_STORES, "readwrite" if write else "readonly")
            result = await work(transaction)
            if write:
                is_committing = True
                await _succeeds(transaction, "complete", "abort", 5 * _PATIENCE)
            return result
        except (StorageError, JavascriptError) as error:  # type: ignore[name-defined]  # noqa: F821
            window.console.warn("storage failed:", repr(error))
            _connection.clear()
            _abandon(transaction)
            if is_committing and isinstance(error, _NoAnswer):
                break  # it may yet land, and must not land twice
        except Exception:
            _abandon(transaction)
            raise
    raise StorageError


def _abandon(transaction: BrowserObject) -> None:
    try:
        transaction.abort()
    except Exception:  # it had already ended, or never began
        pass


async def value_in(transaction: BrowserObject, key: str) -> Any:
    text = await result_of(transaction.objectStore("values").get(key))
    return None if text is None else from_json(text)


def put_value(transaction: BrowserObject, key: str, value: object) -> None:
    """None removes the key."""
    store = transaction.objectStore("values")
    if value is None:
        store.delete(key)
    else:
        store.put(to_json(value), key)


async def read_value(key: str) -> Any:
    async def work(transaction: BrowserObject) -> object:
        return await value_in(transaction, key)

    return await transact(work)


async def write_value(key: str, value: object) -> None:
    async def work(transaction: BrowserObject) -> None:
        put_value(transaction, key, value)

    await transact(work, True)
