"""Matches on the device.

An entry is a match's `id`, `head`, `summary`, `position` (the length of its log) and `sync`
state. Its log is in the `actions` store: one row for each action played here, or one row for a
whole log that came from elsewhere.
"""

from __future__ import annotations

from browser import window

from client.platform.page import from_json, to_json
from client.platform.storage.database import put_value, result_of, transact, value_in
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json

ANY = "*"


def facets(entry: Json) -> tuple[str, str, str]:
    """The game, the partner's name and the result, as History filters by them."""
    head, winner = entry["head"], entry["summary"]["winner"]
    seat = head.get("viewpoint")
    if head["rules"] not in GAMES or seat is None:
        return head["rules"], "", "unfinished" if winner is None else "finished"
    sides = GAMES[head["rules"]].sides
    partner = (seat + 2) % 4
    name = head["players"][partner]["name"] if sides[partner] == sides[seat] else ""
    if winner is None:
        return head["rules"], name, "unfinished"
    return head["rules"], name, "won" if winner == sides[seat] else "lost"


def shelf(game: str, partner: str, result: str) -> str:
    return f"{game}\n{partner}\n{result}\n"


def put_entry(transaction: Any, entry: Json) -> None:
    row = {"id": entry["id"], "json": to_json(entry)}
    if entry["sync"] == "waiting":
        row["outbox"] = entry["id"]
    if not entry.get("deleted"):
        game, partner, result = facets(entry)
        order = entry["head"].get("started", "") + " " + entry["id"]
        row["partner"] = partner
        # One index key for each way of filtering, so a page of History never scans the rest.
        row["shelves"] = [
            shelf(g, p, r) + order
            for g in (ANY, game)
            for p in (ANY, partner)
            for r in (ANY, result)
        ]
    transaction.objectStore("matches").put(row)


async def entry_in(transaction: Any, match_id: str) -> Json | None:
    row = await result_of(transaction.objectStore("matches").get(match_id))
    return None if row is None else from_json(row.json)


def rows_of(match_id: str) -> Any:
    return window.IDBKeyRange.bound([match_id, 0], [match_id, 1 << 30])


async def log_text_in(transaction: Any, match_id: str) -> str:
    rows = await result_of(transaction.objectStore("actions").getAll(rows_of(match_id)))
    return window.Array.prototype.join.call(rows, "\n")


async def log_in(transaction: Any, match_id: str) -> list[str]:
    text = await log_text_in(transaction, match_id)
    return text.split("\n") if text else []


async def load_match(match_id: str | None) -> tuple[Json, list[str]] | None:
    """A match and its log; with no id, the one last played on this device."""

    async def work(transaction: Any) -> tuple[Json, list[str]] | None:
        wanted = match_id or await value_in(transaction, "current")
        entry = await entry_in(transaction, wanted) if wanted else None
        if entry is None or entry.get("deleted"):
            return None
        return entry, await log_in(transaction, wanted)

    return await transact(work)


async def append_actions(entry: Json, actions: list[str]) -> bool:
    """Store the latest actions of an entry. False, with nothing stored, if it has moved on."""
    first = entry["position"] - len(actions)

    async def work(transaction: Any) -> bool:
        stored = await entry_in(transaction, entry["id"])
        found = (stored["position"], stored.get("edition", 0)) if stored else (0, 0)
        if found != (first, entry.get("edition", 0)):
            return False
        rows = transaction.objectStore("actions")
        for offset, action in enumerate(actions):
            rows.add(action, [entry["id"], first + offset])
        put_entry(transaction, {**(stored or {}), **entry, "sync": "waiting"})
        put_value(transaction, "current", entry["id"])
        return True

    return await transact(work, True)
