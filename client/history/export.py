"""Everything as one file, or every match as a spreadsheet."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.history.labels import RESULTS, seating_of
from client.history.saved_logs import saved_log
from client.history.summaries import sealed_summary
from client.platform.dates import local_day
from client.platform.language import t
from client.platform.net.identity import author
from client.platform.page import from_json, now, timestamp, to_json
from client.platform.spreadsheet import BYTE_ORDER_MARK, as_text, csv_line
from client.platform.storage.database import StorageError, read_value
from client.platform.storage.history_index import count_matches
from client.platform.storage.local_store import in_local_store
from client.platform.storage.logs import unsaved_logs
from client.platform.storage.matches import facets, joined, unsaved_matches
from client.platform.storage.profile import keep_profile
from client.platform.transfer import download
from engine.play.actions import TALK
from engine.records.record import write_record
from engine.records.release import can_read
from engine.sync.unsaved import continued

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.platform.storage.local_store import BrowserStore
    from engine.records.types import Head
    from engine.sync.types import StoredLog, StoredMatch

    Progress = Callable[[int, int], None]

FORMAT = 1
_BATCH = 200
_SEATS = 4

# Python in a browser is too slow to go through millions of actions, so the logs of matches that
# were simply played out are turned into JSON as one text. A test holds this to `write_record`.
_TALK = "|".join(TALK)
_IS_UNUSUAL = window.RegExp.new(
    r'^(?!deal )|["\\\f]|\n(?!deal |\d (?:\d-\d|pass|draw|redeal|' + _TALK + "))"
)
_INTO_HANDS = (
    (r"\n\d (?:" + _TALK + ")", ""),
    (r"\ndeal ([^\n\f|]*)\|([^\n\f]+)", ']},{"deal":["$1"],"stock":"$2","actions":['),
    (r"\ndeal ([^\n\f]*)", ']},{"deal":["$1"],"actions":['),
    (r"\[\n([^\n\f\]]*)", '["$1"'),
    (r"\n([^\n\f\]]*)", ',"$1"'),
    (r"/", '","'),
)
_TERMS = window.RegExp.new(r'"rules":"[^"]*"|"options":\{[^}]*\}', "g")
_IS_MADE_HERE = window.RegExp.new(r"^(?=.*[abcdf])v?[0-9a-f]{16,}$")


def _hands_as_json(logs: list[str]) -> list[str]:
    text = "\n" + joined(logs, "\f\n")
    for pattern, replacement in _INTO_HANDS:
        text = window.String.prototype.replace.call(
            text, window.RegExp.new(pattern, "g"), replacement
        )
    return [f"[{hands[3:]}]}}]" for hands in text.split("\f")]


async def _each_batch(
    convert: Callable[[BrowserStore, list[tuple[str, str]]], Awaitable[list[str]]],
    progress: Progress,
) -> tuple[list[list[str]], int]:
    """The text for each match, by batches, and how many need a later release and were left out.

    `convert` is given ids, each with its entry as JSON.
    """
    total, done, last = await count_matches(), 0, ""
    batches: list[list[str]] = []
    readable: dict[str, bool] = {}
    find_all, stringify = window.String.prototype.match, window.JSON.stringify

    def is_readable(entry: str) -> bool:
        terms = stringify(find_all.call(entry, _TERMS))
        if terms not in readable:
            readable[terms] = can_read(from_json(entry)["head"])
        return readable[terms]

    async def work(local_store: BrowserStore) -> tuple[str, int, list[str]]:
        rows = await local_store.entry_texts_after(last, _BATCH)
        live = [row for row in rows if '"head":' in row[1]]
        texts = await convert(local_store, [row for row in live if is_readable(row[1])])
        return rows[-1][0] if rows else "", len(live), texts

    while True:
        last, count, texts = await in_local_store(work)
        if not last:
            return batches, done - sum([len(batch) for batch in batches])
        batches.append(texts)
        done += count
        progress(done, max(done, total))


async def _logs_as_json() -> list[str]:
    """Every log, with the edits that the device has had no room for."""
    try:
        await keep_profile()
    except StorageError:  # it is now among the unsaved
        pass
    texts: dict[str, str] = {}

    async def read(local_store: BrowserStore, log: StoredLog) -> str:
        saved = await saved_log(local_store, log)
        for other in [each for each in unsaved_logs if each.name == log["name"]]:
            saved["edits"] += other.unsaved()
        return to_json(saved)

    async def read_some(local_store: BrowserStore) -> str:
        found = await local_store.logs_after(last, _BATCH)
        for log in [log for log in found if log["holds"]["live"]]:
            texts[log["name"]] = await read(local_store, log)
        return found[-1]["name"] if found else ""

    last = ""
    while last := await in_local_store(read_some):
        pass
    for log in [log for log in unsaved_logs if log.name not in texts]:
        texts[log.name] = to_json({"name": log.name, "keys": log.live_keys, "edits": log.edits()})
    return list(texts.values())


def _as_list(name: str, batches: list[list[str]]) -> list[str]:
    parts = [f',\n"{name}": [\n']
    for batch in [batch for batch in batches if batch]:
        parts += [",\n" if len(parts) > 1 else "", joined(batch, ",\n")]
    return [*parts, "\n]"]


async def save_everything(progress: Progress) -> int:
    """Downloads every match and every log, and returns how many matches were left out."""
    parse, stringify = window.JSON.parse, window.JSON.stringify
    summaries: dict[str, list[str]] = {}
    unsaved = dict(unsaved_matches)

    async def convert(local_store: BrowserStore, rows: list[tuple[str, str]]) -> list[str]:
        logs = await local_store.actions_texts([match_id for match_id, _ in rows])
        entries = [parse(entry) for _, entry in rows]
        texts, usual, sealed = [], [], ["null"] * len(rows)
        for entry, log in zip(entries, logs):
            head = stringify(entry.head)
            if '"hands":' in head or _IS_UNUSUAL.test(log):
                texts.append(to_json(write_record(from_json(head), log.split("\n") if log else [])))
            else:
                usual.append(len(texts))
                texts.append(head[:-1])
        for index, hands in zip(usual, _hands_as_json([logs[index] for index in usual])):
            texts[index] += ',"hands":' + hands + "}"
            sealed[index] = sealed_summary(texts[index], stringify(entries[index].summary))
        if rows:
            summaries["#" + rows[0][0]] = sealed
        return texts

    async def read_unsaved(local_store: BrowserStore) -> list[str]:
        """These follow the stored copies, which they continue."""
        texts = []
        for played, actions in unsaved.values():
            if log := await continued(local_store, played, actions):
                texts.append(to_json(write_record(played["head"], log.split("\n"))))
        return texts

    batches, left_out = await _each_batch(convert, progress)
    batches.append(await in_local_store(read_unsaved))
    about = {"everything": FORMAT, "saved": timestamp(), "author": author()}
    parts = [
        to_json({**about, "current": await read_value("current")})[:-1],
        *_as_list("logs", [await _logs_as_json()]),
        *_as_list("matches", batches),
        *_as_list("summaries", list(summaries.values())),
    ]
    download(f"knock-{local_day(now())}.json", "application/json", [*parts, "}\n"])
    return left_out


async def export_spreadsheet(progress: Progress) -> int:
    """Downloads every match, and returns how many were left out."""

    guarded: dict[str, str] = {}

    def guard(name: str) -> str:
        if name not in guarded:
            guarded[name] = as_text(name)
        return guarded[name]

    async def convert(_: BrowserStore, rows: list[tuple[str, str]]) -> list[str]:
        return [csv_line(_row(from_json(entry), guard)) for _, entry in rows]

    batches, left_out = await _each_batch(convert, progress)
    seats = [t("Player {n}", n=seat + 1) for seat in range(_SEATS)]
    scores = [t("Result"), t("Us"), t("Them"), t("Hands")]
    teams = [t("Our team"), t("Their team")]
    titles = csv_line([t("Started (UTC)"), t("Game"), *scores, *seats, "id", t("Practice"), *teams])
    lines = sorted([line for batch in batches for line in batch])
    download("knock-matches.csv", "text/csv", [BYTE_ORDER_MARK, titles, joined(lines, "")])
    return left_out


def _row(entry: StoredMatch, guard: Callable[[str], str]) -> list[str | int | None]:
    """A match's row. Player 1 is oneself, the rest are in turn order, and Them is their best."""
    head, summary = entry["head"], entry["summary"]
    seating, players = seating_of(head), head["players"]
    ours, *others = [summary["score"][side] for side in seating.sides()]
    in_turn = players[seating.anchor :] + players[: seating.anchor]
    names = [guard(player["name"]) for player in in_turn] + [""] * (_SEATS - len(players))
    started = head.get("started", "")[:19].replace("T", " ")
    return [
        started if started.startswith("20") else guard(started),
        game_name(head["rules"]),
        t(RESULTS[facets(entry)[2]]),
        ours,
        min(others) if seating.rules.low_wins else max(others),
        summary["hands"],
        *names,
        entry["id"] if _IS_MADE_HERE.test(entry["id"]) else as_text(entry["id"]),
        t("Practice") if head.get("practice") else "",
        *[guard(name) for name in _team_names(head, seating.sides())],
    ]


def _team_names(head: Head, sides: list[int]) -> list[str]:
    """The names that a pad gave our side, and the others."""
    given = head.get("side_names")
    if not isinstance(given, list):
        return ["", ""]
    ours, *others = [str(given[side]) if side < len(given) else "" for side in sides]
    return [ours, " / ".join([name for name in others if name])]
