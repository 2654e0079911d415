"""Every match, as records or as a spreadsheet."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.history.labels import RESULTS, seating_of
from client.history.records import record_of
from client.platform.language import t
from client.platform.page import feature, from_json, to_json
from client.platform.sharing import download
from client.platform.spreadsheet import BYTE_ORDER_MARK, as_text, csv_line
from client.platform.storage.matches import facets, joined
from client.platform.storage.shelves import count_matches
from client.platform.storage.vault import in_vault
from engine.play.actions import TALK
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.platform.storage.vault import BrowserVault
    from client.platform.types import BrowserObject
    from engine.edits.types import Entry

    Progress = Callable[[int, int], None]

_BATCH = 200
_SEATS = 4

# Python in a browser is too slow to go through millions of actions, so the log of a match that
# was simply played out is turned into JSON as text. A test holds this to `write_record`.
_TALK = "|".join(TALK)
_IS_UNUSUAL = window.RegExp.new(r'["\\]|\n(?!deal |\d (?:\d-\d|pass|draw|redeal|' + _TALK + "))")
_INTO_HANDS = [
    (window.RegExp.new(pattern, "g"), replacement)
    for pattern, replacement in (
        (r"\n\d (?:" + _TALK + ")", ""),
        (r"\ndeal ([^\n|]*)\|([^\n]+)", ']},{"deal":["$1"],"stock":"$2","actions":['),
        (r"\ndeal ([^\n]*)", ']},{"deal":["$1"],"actions":['),
        (r"\[\n([^\n\]]*)", '["$1"'),
        (r"\n([^\n\]]*)", ',"$1"'),
        (r"/", '","'),
    )
]


def _quick_record(head: BrowserObject, log: str) -> str | None:
    text = "\n" + log
    if feature(head, "hands") is not None or not log.startswith("deal ") or _IS_UNUSUAL.test(text):
        return None
    for pattern, replacement in _INTO_HANDS:
        text = window.String.prototype.replace.call(text, pattern, replacement)
    return window.JSON.stringify(head)[:-1] + ',"hands":[' + text[3:] + "]}]}"


async def _each_batch(
    convert: Callable[[BrowserVault, list[BrowserObject]], Awaitable[list[str]]], progress: Progress
) -> tuple[list[list[str]], int]:
    """The text for each match, by batches, and how many need a later release and were left out."""
    total, done, last = await count_matches(), 0, ""
    batches: list[list[str]] = []
    readable: dict[str, bool] = {}

    def is_readable(row: BrowserObject) -> bool:
        head = window.JSON.parse(row.json).head
        terms = window.JSON.stringify(head, ["rules"]) + window.JSON.stringify(
            feature(head, "options") or 0
        )
        if terms not in readable:
            readable[terms] = can_read(from_json(row.json)["head"])
        return readable[terms]

    async def work(vault: BrowserVault) -> tuple[str, int, list[str]]:
        rows = await vault.match_rows_after(last, _BATCH)
        live = [row for row in rows if hasattr(row, "partner")]
        texts = await convert(vault, [row for row in live if is_readable(row)])
        return rows[-1].id if len(rows) else "", len(live), texts

    while True:
        last, count, texts = await in_vault(work)
        if not last:
            return batches, done - sum([len(batch) for batch in batches])
        batches.append(texts)
        done += count
        progress(done, max(done, total))


async def export_records(progress: Progress) -> int:
    """Returns how many matches were left out."""

    async def convert(vault: BrowserVault, rows: list[BrowserObject]) -> list[str]:
        texts = []
        for row, actions in zip(rows, await vault.action_rows([row.id for row in rows])):
            text = _quick_record(window.JSON.parse(row.json).head, joined(actions, "\n"))
            texts.append(text or to_json(await record_of(vault, from_json(row.json))))
        return texts

    batches, left_out = await _each_batch(convert, progress)
    parts = ["[\n"]
    for batch in [batch for batch in batches if batch]:
        parts += [",\n" if len(parts) > 1 else "", joined(batch, ",\n")]
    download("knock-matches.json", "application/json", [*parts, "\n]\n"])
    return left_out


async def export_spreadsheet(progress: Progress) -> int:
    """Returns how many matches were left out."""

    async def convert(_: BrowserVault, rows: list[BrowserObject]) -> list[str]:
        return [csv_line(_row(from_json(row.json))) for row in rows]

    batches, left_out = await _each_batch(convert, progress)
    seats = [t("Player {n}", n=seat + 1) for seat in range(_SEATS)]
    scores = [t("Result"), t("Us"), t("Them"), t("Hands")]
    titles = csv_line([t("Started (UTC)"), t("Game"), *scores, *seats, "id", t("Practice")])
    lines = sorted([line for batch in batches for line in batch])
    download("knock-matches.csv", "text/csv", [BYTE_ORDER_MARK, titles, joined(lines, "")])
    return left_out


def _row(entry: Entry) -> list[str | int | None]:
    """Player 1 is oneself, and the others follow in turn order. Them is the best of the others."""
    head, summary = entry["head"], entry["summary"]
    seating, players = seating_of(head), head["players"]
    ours, *others = [summary["score"][side] for side in seating.sides()]
    in_turn = players[seating.anchor :] + players[: seating.anchor]
    names = [as_text(player["name"]) for player in in_turn] + [""] * (_SEATS - len(players))
    started = head.get("started", "")[:19].replace("T", " ")
    return [
        started if started[:4].isdigit() else as_text(started),
        game_name(head["rules"]),
        t(RESULTS[facets(entry)[2]]),
        ours,
        min(others) if seating.rules.low_wins else max(others),
        summary["hands"],
        *names,
        as_text(entry["id"]),
        t("Practice") if head.get("practice") else "",
    ]
