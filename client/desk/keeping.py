"""Events on this device. A desk is an `event`, with its `id`, organiser's `key` and live `code`."""

from __future__ import annotations

from client.platform.chance import below, random_id
from client.platform.page import from_json, timestamp, to_json
from client.platform.storage.database import StorageError, put_value, read_value, transact, value_in
from engine.codes import new_code
from engine.tournament.desk import desk_event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.types import Json

unsaved: dict[str, Json] = {}
"""Desks that the device could not store."""


async def list_desks() -> list[list[str]]:
    """Each as its id, title and when it began; newest first."""
    try:
        return await read_value("desks") or []
    except StorageError:
        return []


async def add_desk(event: Json, **live: Any) -> str:
    """Raises RuleError."""
    desk = {
        "id": random_id(),
        "key": new_code(below, 12),
        "code": None,
        "edits": 1,
        "event": desk_event(event),
        **live,
    }

    async def work(transaction: Any) -> None:
        others = await value_in(transaction, "desks") or []
        put_value(
            transaction, "desks", [[desk["id"], desk["event"]["title"], timestamp()], *others]
        )
        put_value(transaction, "desk:" + desk["id"], desk)

    try:
        await transact(work, True)
    except StorageError:
        unsaved[desk["id"]] = desk
    return desk["id"]


async def load_desk(desk_id: str) -> Json | None:
    try:
        return unsaved.get(desk_id) or await read_value("desk:" + desk_id)
    except StorageError:
        return None


async def change_desk(shown: Json, change: Callable[[Json], Any]) -> Json:
    """Applied to the latest stored copy, so that two tabs or two quick taps cannot clash."""

    def changed(desk: Json) -> Json:
        change(desk)
        desk["edits"] += 1
        desk["event"]["revision"] = desk["event"].get("revision", 0) + 1
        return desk

    def copy() -> Json:
        return from_json(to_json(unsaved.get(shown["id"], shown)))

    async def work(transaction: Any) -> Json:
        stored = (
            None if shown["id"] in unsaved else await value_in(transaction, "desk:" + shown["id"])
        )
        desk = changed(stored or copy())
        put_value(transaction, "desk:" + desk["id"], desk)
        return desk

    try:
        desk = await transact(work, True)
    except StorageError:
        unsaved[shown["id"]] = changed(copy())
        return unsaved[shown["id"]]
    unsaved.pop(desk["id"], None)
    return desk


async def delete_desk(desk_id: str) -> None:
    async def work(transaction: Any) -> None:
        listed = await value_in(transaction, "desks") or []
        put_value(transaction, "desks", [each for each in listed if each[0] != desk_id])
        put_value(transaction, "desk:" + desk_id, None)

    await transact(work, True)
