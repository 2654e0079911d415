"""Every match, as records or as a spreadsheet."""

from __future__ import annotations

from client.games.names import game_name
from client.history.labels import RESULTS, seating_of
from client.platform.language import t
from client.platform.page import to_json
from client.platform.sharing import download
from client.platform.spreadsheet import BYTE_ORDER_MARK, as_text, csv_line
from client.platform.storage.matches import facets, log_in
from client.platform.storage.shelves import each_batch
from engine.games import GAMES
from engine.records.record import write_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


def _readable(entries: list[Json]) -> list[Json]:
    return [e for e in entries if not e.get("deleted") and e["head"]["rules"] in GAMES]


async def export_records() -> None:
    parts: list[str] = []

    async def use(transaction: Any, entries: list[Json]) -> None:
        for entry in _readable(entries):
            record = write_record(entry["head"], await log_in(transaction, entry["id"]))
            parts.append((",\n" if parts else "") + to_json(record))

    await each_batch(use)
    download("knock-matches.json", "application/json", ["[\n", *parts, "\n]\n"])


async def export_spreadsheet() -> None:
    lines: list[str] = []

    async def use(_: Any, entries: list[Json]) -> None:
        lines.extend([csv_line(_row(entry)) for entry in _readable(entries)])

    await each_batch(use)
    seats = [t("Player {n}", n=n) for n in (1, 2, 3, 4)]
    titles = [
        t("Started (UTC)"),
        t("Game"),
        t("Result"),
        t("Us"),
        t("Them"),
        t("Hands"),
        *seats,
        "id",
    ]
    download("knock-matches.csv", "text/csv", [BYTE_ORDER_MARK, csv_line(titles), *sorted(lines)])


def _row(entry: Json) -> list[Any]:
    """Player 1 is oneself, and the others follow in turn order."""
    head, summary = entry["head"], entry["summary"]
    seating = seating_of(head)
    ours, *others = [summary["score"][side] for side in seating.sides()]
    names = [as_text(head["players"][(seating.anchor + n) % 4]["name"]) for n in range(4)]
    started = head.get("started", "")[:19].replace("T", " ")
    if not started[:4].isdigit():
        started = as_text(started)
    result = t(RESULTS[facets(entry)[2]])
    return [
        started,
        game_name(head["rules"]),
        result,
        ours,
        max(others),
        summary["hands"],
        *names,
        as_text(entry["id"]),
    ]
