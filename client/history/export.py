"""Every match, as records or as a spreadsheet."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.history.labels import RESULTS, seating_of
from client.history.records import record_of
from client.platform.language import t
from client.platform.page import from_json, to_json
from client.platform.spreadsheet import BYTE_ORDER_MARK, as_text, csv_line
from client.platform.storage.history_index import count_matches
from client.platform.storage.local_store import in_local_store
from client.platform.storage.matches import facets, joined
from client.platform.transfer import download
from engine.play.actions import TALK
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.platform.storage.local_store import BrowserStore
    from engine.sync.types import StoredMatch

    Progress = Callable[[int, int], None]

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


async def export_records(progress: Progress) -> int:
    """Downloads every match, and returns how many were left out."""
    parse, stringify = window.JSON.parse, window.JSON.stringify

    async def convert(local_store: BrowserStore, rows: list[tuple[str, str]]) -> list[str]:
        logs = await local_store.actions_texts([match_id for match_id, _ in rows])
        texts, usual = [], []
        for (_, entry), log in zip(rows, logs):
            head = stringify(parse(entry).head)
            if '"hands":' in head or _IS_UNUSUAL.test(log):
                texts.append(to_json(await record_of(local_store, from_json(entry))))
            else:
                usual.append(len(texts))
                texts.append(head[:-1])
        for index, hands in zip(usual, _hands_as_json([logs[index] for index in usual])):
            texts[index] += ',"hands":' + hands + "}"
        return texts

    batches, left_out = await _each_batch(convert, progress)
    parts = ["[\n"]
    for batch in [batch for batch in batches if batch]:
        parts += [",\n" if len(parts) > 1 else "", joined(batch, ",\n")]
    download("knock-matches.json", "application/json", [*parts, "\n]\n"])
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
    titles = csv_line([t("Started (UTC)"), t("Game"), *scores, *seats, "id", t("Practice")])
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
    ]
