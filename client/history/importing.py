"""Reading records from a file. All of it is checked before any of it is stored."""

from __future__ import annotations

from browser import window

from client.platform.language import t
from client.platform.net.problems import explain_rule
from client.platform.page import from_js, pause, to_json
from client.platform.sharing import decoded
from client.platform.storage.database import transact
from client.platform.storage.matches import entry_in, log_in
from client.platform.storage.shelves import put_whole
from engine.errors import RuleError
from engine.records.record import compare_matches
from engine.records.referee import Referee, check_labels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.types import Json

LARGEST_MEGABYTES = 100
MOST_MATCHES = 20_000
_LARGEST_RECORD = 2_000_000
_PRIME = 2**127 - 1


class BadFile(Exception):
    """Its one argument says what is wrong, and where."""


def _values(text: str) -> Any:
    """The file's values, still as JavaScript: a list, one record, or one record to a line."""
    text = text.strip()
    if text.startswith('"'):
        raise BadFile(t("A CSV cannot be imported. Choose the file from Export records."))
    try:
        whole = window.JSON.parse(text if text.startswith("[") else f"[{text}]")
    except Exception as error:
        lines = [line for line in text.split("\n") if line.strip()]
        try:
            whole = window.JSON.parse("[" + ",".join(lines) + "]")
        except Exception:
            raise BadFile(
                t("This is not a file of match records: {why}", why=str(error)[:120])
            ) from None
    if not len(whole):
        raise BadFile(t("This file holds no match."))
    if len(whole) > MOST_MATCHES:
        raise BadFile(t("A file may hold at most {n} matches.", n=MOST_MATCHES))
    return whole


def _fingerprint(head: Json, log: list[str]) -> str:
    number = 0
    for entry in [head["rules"], to_json(head.get("start")), *log]:
        for letter in entry:
            number = (number * 257 + ord(letter)) % _PRIME
    return hex(number)[2:]


async def _checked(value: Any, number: int) -> Referee:
    try:
        if len(window.JSON.stringify(value)) > _LARGEST_RECORD:
            raise OverflowError
        record = from_js(value)
    except Exception:  # too long, or nested too deeply to convert
        raise BadFile(t("Match {n}", n=number) + ": " + t("That is over the size limit.")) from None
    try:
        referee = Referee(record)
        for _ in referee.follow_in_slices():
            await pause()
        head = referee.head
        if "id" not in head:
            head["id"] = _fingerprint(head, referee.log)
        head.setdefault("players", [{"name": ""} for _ in range(4)])
        check_labels(head)
    except RuleError as error:
        place = [t("Match {n}", n=number)]
        if error.hand is not None:
            place.append(t("hand {n}", n=error.hand + 1))
        if error.action is not None:
            place.append(t("action {n}", n=error.action + 1))
        raise BadFile(", ".join(place) + ": " + explain_rule(error)) from None
    return referee


async def _store(transaction: Any, head: Json, log: list[str], summary: Json) -> bool:
    """False if it was here already. A deleted or forked match comes back under a related id."""
    while True:
        ours = await entry_in(transaction, head["id"])
        if ours is None:
            break
        if not ours.get("deleted"):
            relation = compare_matches(
                head, log, ours["head"], await log_in(transaction, head["id"])
            )
            if relation == "ahead":
                break
            if relation != "forked":
                return False
        head = {**head, "id": _fingerprint(head, [head["id"], "again"])}
    entry = {
        "id": head["id"],
        "head": head,
        "summary": summary,
        "position": len(log),
        "sync": "waiting",
    }
    put_whole(transaction, entry, "\n".join(log), ours)
    return True


async def import_file(file: Any, progress: Callable[[int, int], None]) -> tuple[int, int]:
    """How many matches were new, and how many were here already. Raises BadFile."""
    if file.size > LARGEST_MEGABYTES * 2**20:
        raise BadFile(t("A file may be at most {n} MB.", n=LARGEST_MEGABYTES))
    values = _values(decoded(await file.arrayBuffer()))
    checked = []
    for index in range(len(values)):
        progress(index + 1, len(values))
        referee = await _checked(values[index], index + 1)
        checked.append((referee.head, referee.log, referee.progress.summary))

    async def work(transaction: Any) -> int:
        added = 0
        for head, log, summary in checked:
            added += 1 if await _store(transaction, head, log, summary) else 0
        return added

    added = await transact(work, True)
    return added, len(checked) - added
