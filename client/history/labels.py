"""How a stored match is described."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.pad.labels import side_names_of
from client.platform.dates import date_in_words
from client.platform.language import N_, t
from client.platform.storage.matches import facets
from client.platform.sync.schedule import last_outcome
from client.table.seat_names import Seating
from client.ui.markup import Markup, h
from engine.games import rules_of
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.records.types import Head
    from engine.sync.types import StoredMatch

PHONE = "M8 3h8a1 1 0 011 1v16a1 1 0 01-1 1H8a1 1 0 01-1-1V4a1 1 0 011-1zM12 17v.5"
RESULTS = {
    "won": N_("Won"),
    "lost": N_("Lost"),
    "unfinished": N_("Unfinished"),
    "finished": N_("Finished"),
}
_VENUES = {"online": N_("Online"), "pad": N_("Score pad")}
_STOPS = {"clock": N_("Ended by the clock"), "desk": N_("Decided by the desk")}
_SYNC = {
    "synced": N_("Synced"),
    "waiting": N_("Not synced yet"),
    "refused": N_("Refused by the server"),
}


def when(started: float | str) -> str:
    return date_in_words(started, dateStyle="medium", timeStyle="short")


def seating_of(head: Head) -> Seating:
    return Seating(rules_of(head), head["players"], head.get("viewpoint"))


def _sides_in_words(entry: StoredMatch) -> tuple[str, str]:
    """The names and the score, with one's own side first."""
    head = entry["head"]
    score, names = entry["summary"]["score"], []
    if can_read(head):
        seating = seating_of(head)
        on_pad = side_names_of(head) if head.get("venue") == "pad" else []
        score = [score[side] for side in seating.sides()]
        names = [on_pad[side] if on_pad else seating.full_name(side) for side in seating.sides()]
    return " – ".join(names), "–".join([str(points) for points in score])


def match_label(entry: StoredMatch) -> list[Markup]:
    head, summary, result = entry["head"], entry["summary"], facets(entry)[2]
    names, score = _sides_in_words(entry)
    tags = [
        head.get("practice") and t("Practice"),
        "career" in head and t("Career"),
        "forked_from" in head and t("Second version"),
        not can_read(head) and t("Needs an update"),
    ]
    notes = [
        when(head.get("started", "")),
        t(_VENUES.get(head.get("venue", ""), "")),
        summary["conceded"] is not None and t("Conceded"),
        t(_STOPS.get(summary.get("stopped", ""), "")),
        window.knockSite.relay
        and last_outcome() != "unsaved"
        and t(_SYNC.get(entry.get("sync", ""), "")),
    ]
    return [
        h("b", game_name(head["rules"]), [[" ", h("i.tag", tag)] for tag in tags if tag]),
        h("b.result." + result, t(RESULTS[result]), " ", score),
        h("span", names),
        h("small", " · ".join([note for note in notes if note])),
    ]
