"""The line above your tiles: what the table is waiting for, and the buttons that answer it."""

from __future__ import annotations

from client.platform.language import N_, t
from client.ui.markup import h
from engine.play.actions import read_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from client.table.seating import Seating
    from engine.types import Json

_BUTTONS = {
    "pass": N_("Knock"),
    "keep": N_("Keep hand"),
    "redeal": N_("New deal"),
    "claim": N_("I'll open"),
    "defer": N_("You open"),
}
_PARTNER_SAID = {
    "keen": N_("{name} would like to open"),
    "shy": N_("{name} would rather you open"),
    "defer": N_("{name} says: you open"),
}


def answers(view: Json) -> list[Any]:
    verbs = [(action, read_action(action).verb) for action in view["legal"]]
    return [
        h("button.primary" if index == 0 else "button", t(_BUTTONS[verb]), do="act", arg=action)
        for index, (action, verb) in enumerate(verbs)
        if verb != "play"
    ]


def situation(view: Json, seating: Seating) -> str:
    phase, legal, me = view["phase"], view["legal"], view["seat"]
    if not view["awaited"]:
        return ""
    first = view["awaited"][0]
    if phase == "keep":
        if len(legal) > 1:
            return t("So many doubles!")
        return t("Look at your tiles") if legal else t("Everyone is looking at their tiles")
    if phase == "choose":
        if not legal:
            return t("Choosing who opens")
        partner = (me + 2) % 4
        said = _PARTNER_SAID.get(view["said"][partner] or "")
        return t(said, name=seating.name(partner)) if said else t("Who opens?")
    if not legal:
        if view["ends"]:
            return t("{name} to play", name=seating.name(first))
        return t("{name} opens", name=seating.name(first))
    if legal[0][2:] == "pass":
        return t("Nothing fits")
    if view["ends"]:
        return t("Your turn")
    return t("You open, with 6-6") if len(legal) == 1 else t("You open, with any tile")


def why_not(view: Json, seating: Seating, tile: str) -> str:
    """Why a tile cannot be played now."""
    if view["phase"] != "play" or not view["legal"] or not view["ends"]:
        return situation(view, seating)
    left, right = view["ends"]
    if left == right:
        return t("{tile} does not fit: you need a {n}", tile=tile, n=left)
    return t("{tile} does not fit: you need a {a} or a {b}", tile=tile, a=left, b=right)
