"""A card for something that the player can go back to."""

from __future__ import annotations

from client.ui.markup import Markup, h
from client.ui.screen import icon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import HomeCard

KEY_ICON = "M8 11a4 4 0 100 8 4 4 0 000-8zM11 12l8-8M16 7l3 3"
_ICONS = {
    "turn": "bell",
    "table": "people",
    "event": "cup",
    "pad": "pencil",
    "match": "run",
    "club": "people",
    "phrase": KEY_ICON,
}


def home_card(waiting: HomeCard) -> Markup:
    words = h("span", h("b", waiting["title"]), " ", h("small", waiting["detail"]))
    selector = "button.errand.urgent" if waiting["kind"] == "turn" else "button.errand"
    lead = waiting.get("face") or icon(_ICONS[waiting["kind"]])
    return h(selector, lead, words, icon("forward"), go=waiting["go"])


def way_to(address: str, shape: str, title: str, detail: str, kind: str = "") -> Markup:
    """A row that leads to another screen. A screen reader names it by its title alone."""
    words = h("span", h("b", title), " ", h("small", detail))
    row = [icon(shape), words, icon("forward")]
    return h("button.errand" + kind, row, go=address, label=title, aria_description=detail)


def most_pressing_first(found: list[HomeCard]) -> list[HomeCard]:
    """Sorts cards: turns, the soonest to run out first, and then the latest touched."""
    turns = sorted(
        [each for each in found if each["kind"] == "turn"], key=lambda each: each.get("due", 0)
    )
    others = [each for each in found if each["kind"] != "turn"]
    return turns + sorted(others, key=lambda each: -each["when"])
