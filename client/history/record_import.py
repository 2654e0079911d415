"""Opening a Save everything file, or one of records. It is checked whole before it is stored."""

from __future__ import annotations

from browser import window

from client.history.export import FORMAT
from client.history.records import check_record, store_checked
from client.history.saved_logs import check_log, store_log
from client.history.summaries import vouched_copy
from client.platform.language import t
from client.platform.net.identity import author
from client.platform.net.problems import explain_rule
from client.platform.page import announce, feature, from_js, from_json, in_slices, to_json
from client.platform.storage.database import StorageError
from client.platform.storage.local_store import in_local_store
from client.platform.storage.logs import new_token, tell_of_changes
from client.platform.storage.profile import keep_profile, note_clubs
from client.platform.transfer import file_text
from engine.errors import RuleError
from engine.fields import string, whole
from engine.sync.matches import is_live
from engine.sync.pads import PAD
from engine.sync.token_sets import fresh

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from client.history.records import Checked
    from client.history.saved_logs import SavedLog
    from client.platform.storage.local_store import BrowserStore
    from client.platform.types import BrowserObject
    from engine.sync.types import MatchCopy, StoredMatch

    Progress = Callable[[str, int, int], None]
    Ready = tuple[StoredMatch, str]
    """A match that can be stored in a batch, as its entry and its actions."""

LARGEST_MEGABYTES = 200
MOST_MATCHES = 50_000
_LARGEST_RECORD = 2_000_000
_BATCH = 100
_OWN_KEYS = ("everything", "summaries")


class NoRoom(Exception):
    """Storage failed when part of a file had been stored."""


class BadFile(Exception):
    """A file that cannot be imported. Its one argument says what is wrong, and where."""


def _values(text: str) -> BrowserObject:
    """The file's values, still as JavaScript: a list, one record, or one record to a line."""
    text = text.strip()
    if text.startswith('"'):
        raise BadFile(t("A CSV cannot be imported. Choose the file from Save everything."))
    try:
        values = window.JSON.parse(text if text.startswith("[") else "[" + text + "]")
    except Exception as error:
        lines = [line for line in text.split("\n") if line.strip()]
        try:
            values = window.JSON.parse("[" + ",".join(lines) + "]")
        except Exception:
            raise BadFile(
                t(
                    "This is not a file that Knock saved, or it is damaged: {why}",
                    why=str(error)[:120],
                )
            ) from None
    if not len(values):
        raise BadFile(t("This file holds no match."))
    return values


def _part(found: BrowserObject, name: str) -> BrowserObject:
    value = feature(found, name)
    if value is None or not window.Array.isArray(value):
        raise BadFile(t("This file is damaged: it has no list of “{name}”.", name=name))
    return value


def _fault(place: list[str], error: RuleError) -> BadFile:
    if error.hand is not None:
        place.append(t("hand {n}", n=error.hand + 1))
    if error.action is not None:
        place.append(t("action {n}", n=error.action + 1))
    return BadFile(", ".join(place) + ": " + explain_rule(error))


async def _plain_and_others(
    local_store: BrowserStore, refereed: list[Checked]
) -> tuple[list[MatchCopy], list[Checked]]:
    """Sets apart the pads, and the matches that may be here under another id. Those are slow."""
    times = [copy["head"].get("started", "") for copy, _ in refereed]
    plain, others, seen = [], [], set()
    for checked, time, is_free in zip(refereed, times, await local_store.have_none_started(times)):
        if is_free and time not in seen and checked[0]["head"].get("venue") != "pad":
            plain.append(checked[0])
        else:
            others.append(checked)
        seen.add(time)
    return plain, others


class _Import:
    def __init__(self, values: BrowserObject, progress: Progress) -> None:
        self._progress, self._token = progress, new_token()
        self._records = values
        self._summaries: BrowserObject = []
        self._given_logs: BrowserObject = []
        self._saver = self._current = ""
        self._logs: list[SavedLog] = []
        self._ready: list[Ready] = []
        self._refereed: list[Checked] = []
        self.added = self.known = 0
        self.has_more = self.has_begun = False
        if len(values) == 1 and any([feature(values[0], key) is not None for key in _OWN_KEYS]):
            self._take_apart(values[0])
        if len(self._records) > MOST_MATCHES:
            raise BadFile(t("A file may hold at most {n} matches.", n=MOST_MATCHES))

    def _take_apart(self, found: BrowserObject) -> None:
        try:
            number = whole(feature(found, "everything"), "everything", 1, 10**6)
            if number > FORMAT:
                raise RuleError("newer_format", found=number)
            self._saver = string(feature(found, "author"), "author", 64)
            if not self._saver:  # nobody would be the organiser of its clubs
                raise RuleError("missing_field", field="author")
        except RuleError as error:
            raise BadFile(explain_rule(error)) from None
        self._records, self._given_logs = _part(found, "matches"), _part(found, "logs")
        if feature(found, "summaries") is not None:
            self._summaries = _part(found, "summaries")
        if isinstance(current := feature(found, "current"), str):
            self._current = current

    def check(self) -> Generator[None, None, None]:
        for index in range(len(self._given_logs)):
            self._progress(t("Checking the file…"), index, len(self._given_logs))
            try:
                self._logs.append((yield from check_log(from_js(self._given_logs[index]))))
            except RuleError as error:
                raise _fault([t("Log {n}", n=index + 1)], error) from None
        names = {log["name"]: True for log in self._logs}
        total, summaries = len(self._records), len(self._summaries)
        for index in range(total):
            record = self._records[index]
            if index % 10 == 0:
                words = t("Checking match {n} of {total}", n=index + 1, total=total)
                self._progress(words, index, total)
            try:
                if not names or f"{PAD}{feature(record, 'id')}" not in names:
                    yield from self._check(
                        record, self._summaries[index] if index < summaries else None
                    )
            except RuleError as error:
                raise _fault([t("Match {n}", n=index + 1)], error) from None
            except OverflowError:
                place = t("Match {n}", n=index + 1)
                raise BadFile(place + ": " + t("That is over the size limit.")) from None
            yield None

    def _check(self, value: BrowserObject, summary: BrowserObject) -> Generator[None, None, None]:
        try:
            text = window.JSON.stringify(value)
            if len(text) > _LARGEST_RECORD:
                raise OverflowError
        except Exception:  # too long, or nested too deeply to convert
            raise OverflowError from None
        if (copy := vouched_copy(text, summary)) is not None:
            self._ready.append(self._as_ready(copy))
            return
        try:
            record = from_json(text)
        except Exception:
            raise OverflowError from None
        start = to_json(record.get("start") if isinstance(record, dict) else None)
        self._refereed.append((yield from check_record(record, start)))

    def _as_ready(self, copy: MatchCopy) -> Ready:
        entry: StoredMatch = {
            "id": copy["head"]["id"],
            "head": copy["head"],
            "summary": copy["summary"],
            "position": len(copy["log"]),
            "sync": "waiting",
            "holds": fresh(self._token),
        }
        return entry, "\n".join(copy["log"])

    async def store(self) -> None:
        """Stores a little at a time. Every step is safe to repeat, by opening the file again."""
        await keep_profile()
        for index, log in enumerate(self._logs):
            self._progress(t("Saving…"), index, len(self._logs))
            await self._store_log(log)
        total = len(self._ready) + len(self._refereed)
        for first in range(0, total, _BATCH):
            self._progress(t("Saving match {n} of {total}", n=first + 1, total=total), first, total)
            later = [max(0, at - len(self._ready)) for at in (first, first + _BATCH)]
            ready = self._ready[first : first + _BATCH]
            await self._store_matches(ready, self._refereed[later[0] : later[1]])
        await in_local_store(self._carry_on, True)
        await keep_profile()

    async def _store_log(self, log: SavedLog) -> None:
        async def work(local_store: BrowserStore) -> bool:
            return await store_log(local_store, log, self._saver, author(), new_token)

        is_new = await in_local_store(work, True)
        self.has_begun = True
        tell_of_changes([log["name"]])
        if log["name"].startswith(PAD):
            self._count([is_new])
        else:
            self.has_more = True
        note_clubs([log["name"]])

    async def _store_matches(self, ready: list[Ready], refereed: list[Checked]) -> None:
        async def work(local_store: BrowserStore) -> list[str | None]:
            ids: list[str | None] = []
            plain, others = await _plain_and_others(local_store, refereed)
            batch = ready + [self._as_ready(copy) for copy in plain]
            for (entry, text), is_new in zip(batch, await local_store.add_new_matches(batch)):
                if is_new:
                    ids.append(entry["id"])
                else:
                    head, log = entry["head"], text.split("\n")
                    copy: MatchCopy = {"head": head, "log": log, "summary": entry["summary"]}
                    others.append((copy, to_json(head.get("start"))))
            for each in others:
                ids.append(await store_checked(local_store, each, self._token))
            return ids

        ids = await in_local_store(work, True)
        self.has_begun = True
        tell_of_changes([PAD + match_id for match_id in ids if match_id])
        self._count([bool(match_id) for match_id in ids])

    def _count(self, are_new: list[bool]) -> None:
        self.added += sum(are_new)
        self.known += len(are_new) - sum(are_new)

    async def _carry_on(self, local_store: BrowserStore) -> None:
        """Has Play now go on with the saver's match, unless this device has one of its own."""
        if not await local_store.current() and is_live(await local_store.entry(self._current)):
            local_store.put_current(self._current)


async def import_file(file: BrowserObject, progress: Progress) -> tuple[int, int, bool]:
    """Returns how many matches were new, how many were here, and whether it had more than matches.

    Raises BadFile or StorageError with nothing stored, or NoRoom.
    """
    if file.size > LARGEST_MEGABYTES * 2**20:
        raise BadFile(t("A file may be at most {n} MB.", n=LARGEST_MEGABYTES))
    work = _Import(_values(await file_text(file)), progress)
    await in_slices(work.check())
    try:
        await work.store()
    except StorageError:
        raise (NoRoom if work.has_begun else StorageError) from None
    finally:
        announce("edited")
    return work.added, work.known, work.has_more
