"""How a stored match is described."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.platform.language import N_, current_language, t
from client.platform.storage.matches import facets
from client.table.seating import Seating
from client.ui.markup import Markup, h
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Json

RESULTS = {
    "won": N_("Won"),
    "lost": N_("Lost"),
    "unfinished": N_("Unfinished"),
    "finished": N_("Finished"),
}
_VENUES = {"online": N_("Online"), "pad": N_("Score pad")}
_SYNC = {
    "synced": N_("Synced"),
    "waiting": N_("Not synced yet"),
    "refused": N_("Refused by the server"),
}
_formats: dict[str, object] = {}


def when(started: str) -> str:
    if current_language() not in _formats:
        style = {"dateStyle": "medium", "timeStyle": "short"}
        _formats[current_language()] = window.Intl.DateTimeFormat.new(current_language(), style)
    try:
        return _formats[current_language()].format(window.Date.new(started))  # type: ignore[attr-defined]
    except Exception:  # an imported match may have no date
        return ""


def seating_of(head: Json) -> Seating:
    return Seating(head["rules"], head["players"], head.get("viewpoint"))


def match_label(entry: Json) -> list[Markup]:
    head, result = entry["head"], facets(entry)[2]
    score, names = entry["summary"]["score"], ""
    if head["rules"] in GAMES:
        seating = seating_of(head)
        score = [score[side] for side in seating.sides()]
        names = " – ".join([seating.full_name(side) for side in seating.sides()])
    sync = window.knockSite.relay and t(_SYNC.get(entry.get("sync", ""), ""))
    notes = [when(head.get("started", "")), t(_VENUES.get(head.get("venue", ""), "")), sync]
    if entry["summary"]["conceded"] is not None:
        notes.append(t("Conceded"))
    if "forked_from" in head:
        notes.append(t("Second version"))
    return [
        h("b", game_name(head["rules"])),
        h("b.result." + result, t(RESULTS[result]), " ", "–".join([str(n) for n in score])),
        h("span", names),
        h("small", " · ".join([note for note in notes if note])),
    ]
