"""Reading records from a file. All of it is checked before any of it is stored."""

from __future__ import annotations

from browser import window

from client.history.records import check_record, store_checked
from client.platform.language import t
from client.platform.net.problems import explain_rule
from client.platform.page import announce, from_js, in_slices, to_json
from client.platform.storage.local_store import in_local_store
from client.platform.storage.logs import new_token, tell_of_changes
from client.platform.transfer import decoded
from engine.errors import RuleError
from engine.sync.pads import PAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from client.history.records import Checked
    from client.platform.types import BrowserObject
    from engine.sync.types import LocalStore

LARGEST_MEGABYTES = 100
MOST_MATCHES = 20_000
_LARGEST_RECORD = 2_000_000


class BadFile(Exception):
    """A file that cannot be imported. Its one argument says what is wrong, and where."""


def _values(text: str) -> BrowserObject:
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


def _checking(value: BrowserObject, number: int) -> Generator[None, None, Checked]:
    try:
        if len(window.JSON.stringify(value)) > _LARGEST_RECORD:
            raise OverflowError
        record = from_js(value)
    except Exception:  # too long, or nested too deeply to convert
        raise BadFile(t("Match {n}", n=number) + ": " + t("That is over the size limit.")) from None
    start = to_json(record.get("start") if isinstance(record, dict) else None)
    try:
        return (yield from check_record(record, start))
    except RuleError as error:
        place = [t("Match {n}", n=number)]
        if error.hand is not None:
            place.append(t("hand {n}", n=error.hand + 1))
        if error.action is not None:
            place.append(t("action {n}", n=error.action + 1))
        raise BadFile(", ".join(place) + ": " + explain_rule(error)) from None


async def import_values(
    values: BrowserObject, progress: Callable[[int, int], None]
) -> tuple[int, int]:
    """Imports records. Returns how many were new, and how many were here. Raises BadFile."""
    checked: list[Checked] = []
    for index in range(len(values)):
        progress(index + 1, len(values))
        checked.append(await in_slices(_checking(values[index], index + 1)))
    token = new_token()

    async def work(local_store: LocalStore) -> list[str]:
        added = []
        for each in checked:
            if match_id := await store_checked(local_store, each, token):
                added.append(match_id)
        return added

    added = await in_local_store(work, True)
    tell_of_changes([PAD + match_id for match_id in added])
    announce("edited")
    return len(added), len(checked) - len(added)


async def import_file(file: BrowserObject, progress: Callable[[int, int], None]) -> tuple[int, int]:
    if file.size > LARGEST_MEGABYTES * 2**20:
        raise BadFile(t("A file may be at most {n} MB.", n=LARGEST_MEGABYTES))
    return await import_values(_values(decoded(await file.arrayBuffer())), progress)
