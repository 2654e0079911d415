"""IndexedDB, made awaitable. The stores are described in docs/architecture.md."""

from __future__ import annotations

from browser import window

from client.platform.page import from_json, present, promise, to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

_VERSION = 1
_STORES = ["matches", "actions", "values"]
_PATIENCE = 4000
_connection: list[Any] = []


class StorageError(Exception):
    """The device could not read or write: storage is switched off, full or stuck."""


def _create_stores(event: Any) -> None:
    database = event.target.result
    matches = database.createObjectStore("matches", {"keyPath": "id"})
    matches.createIndex("shelves", "shelves", {"multiEntry": True})
    matches.createIndex("partner", "partner")
    matches.createIndex("outbox", "outbox")
    database.createObjectStore("actions")
    database.createObjectStore("values")


async def _succeeds(target: Any, success: str, failure: str, patience: int = _PATIENCE) -> None:
    def wait(deliver: Any) -> None:
        timer = window.setTimeout(deliver, patience, False)

        def settle(event: Any) -> None:
            window.clearTimeout(timer)
            deliver(event.type == success)

        setattr(target, "on" + success, settle)
        setattr(target, "on" + failure, settle)

    if not await promise(wait):
        raise StorageError


async def result_of(request: Any) -> Any:
    await _succeeds(request, "success", "error")
    return present(request.result)


async def _connect() -> Any:
    if not _connection:
        opening = window.indexedDB.open("knock", _VERSION)
        opening.onupgradeneeded = _create_stores
        database = await result_of(opening)
        database.onversionchange = lambda _: database.close()
        _connection.append(database)
    return _connection[0]


async def transact(work: Callable[[Any], Awaitable[Any]], write: bool = False) -> Any:
    """Run `work` in one transaction, and return its result once all of it is stored."""
    transaction = None
    try:
        database = await _connect()
        transaction = database.transaction(_STORES, "readwrite" if write else "readonly")
        result = await work(transaction)
        if write:
            await _succeeds(transaction, "complete", "abort", 5 * _PATIENCE)
    except (StorageError, AttributeError, JavascriptError) as error:  # type: ignore[name-defined]  # noqa: F821
        # Safari drops connections while the app is in the background, so start afresh next time.
        window.console.warn("storage failed:", repr(error))
        _connection.clear()
        if transaction is not None:
            _abandon(transaction)
        raise StorageError from error
    except Exception:
        _abandon(transaction)
        raise
    return result


def _abandon(transaction: Any) -> None:
    try:
        transaction.abort()
    except Exception:  # it had already ended
        pass


async def value_in(transaction: Any, key: str) -> Any:
    text = await result_of(transaction.objectStore("values").get(key))
    return None if text is None else from_json(text)


def put_value(transaction: Any, key: str, value: Any) -> None:
    """None removes the key."""
    store = transaction.objectStore("values")
    if value is None:
        store.delete(key)
    else:
        store.put(to_json(value), key)


async def read_value(key: str) -> Any:
    async def work(transaction: Any) -> Any:
        return await value_in(transaction, key)

    return await transact(work)


async def write_value(key: str, value: Any) -> None:
    async def work(transaction: Any) -> None:
        put_value(transaction, key, value)

    await transact(work, True)
