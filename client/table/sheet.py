"""The sheet that rises between hands and at the end of a match."""

from __future__ import annotations

from client.platform.language import t
from client.table.count import headline
from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from client.table.seating import Seating
    from engine.types import Json

CONFETTI = Markup("<i></i>" * 24)


def result_sheet(frame: Json, seating: Seating, lowered: bool, counted: Any, way_on: Any) -> Markup:
    view = frame["view"]
    is_over = view["winner"] is not None
    peek = t("See the count") if lowered else t("See the table")
    buttons: list[Any] = [h("button", peek, do="peek")]
    if frame.get("is_last"):
        buttons.append(way_on)
    elif frame.get("waiting"):
        names = ", ".join([seating.name(seat) for seat in frame["waiting"]])
        buttons.append(h("p.note", t("Waiting for {names}", names=names)))
    elif view["seat"] is not None or frame.get("is_replay") or frame.get("is_shared"):
        words, do = (t("Play again"), "again") if is_over else (t("Next hand"), "next")
        buttons.append(h("button.primary", words, do=do, disabled=bool(frame.get("frozen"))))
    details = [counted, _tally(frame, seating) if is_over else None]
    return h(
        "section.sheet.won"
        if is_over and seating.my_side in (view["winner"], None)
        else "section.sheet",
        h("h2", headline(view, seating), tabindex=-1),
        frame.get("notice") and h("p.problem.centred", frame["notice"], role="status"),
        None if lowered else h("div.details", details, tabindex=0),
        h("button.update", t("A new version is ready: update"), do="update"),
        h("div.row", buttons),
        label=t("Result"),
    )


def _tally(frame: Json, seating: Seating) -> Markup | None:
    if not frame.get("tally"):
        return None
    return h("div.tally", h("span", t("Matches won")), seating.scoreboard(frame["tally"]))
