"""The copies of a pad that an older app overwrote or lost, which the server has kept."""

from __future__ import annotations

from browser import window

from client.platform.language import t, tn
from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.page import to_js
from client.ui.markup import Markup, h
from engine.edits.edit import stable_id
from engine.records.referee import replay
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.records.types import Record
    from engine.sync.types import StoredMatch


async def other_copies(entry: StoredMatch) -> list[Record]:
    if entry["head"].get("venue") != "pad" or not window.knockSite.relay:
        return []
    try:
        reply = await call("GET", f"matches/{entry['id']}/copies")
    except Problem:
        return []
    return [record for record in reply["records"] if can_read(record)]


def copy_label(record: Record) -> list[Markup]:
    hands = tn("{n} hand", "{n} hands", len(record["hands"]))
    score = "–".join([str(points) for points in replay(record)["score"]])
    return [h("b", hands), h("b.result", score), h("small", t("Keep as a match of its own"))]


async def restore_copy(record: Record) -> str:
    """Returns its id, which is the same however often and wherever it is restored."""
    from client.history.record_import import import_values

    copy_id = "v" + stable_id([record["id"], record.get("revision"), record["hands"]])
    copy = {**record, "id": copy_id, "forked_from": record["id"]}
    await import_values(to_js([copy]), lambda _done, _total: None)
    return copy_id
