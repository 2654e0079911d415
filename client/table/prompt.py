"""The line above your tiles: what the table is waiting for, and the buttons that answer it."""

from __future__ import annotations

from client.platform.language import N_, t
from client.ui.markup import h
from engine.play.actions import read_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.table.seat_names import Seating
    from client.ui.markup import Markup
    from engine.play.rules import Rules
    from engine.play.types import View

_BUTTONS = {
    "pass": N_("Knock"),
    "draw": N_("Draw a tile"),
    "keep": N_("Keep hand"),
    "redeal": N_("New deal"),
}
# Each as most tables say it, and as a Jamaican one does.
_OPENING = {
    "claim": (N_("I'll open"), N_("I'll pose")),
    "defer": (N_("You open"), N_("You pose")),
    "keen": (N_("I could open"), N_("I could pose")),
    "shy": (N_("Better you open"), N_("Better you pose")),
    "partner keen": (N_("{name} would like to open"), N_("{name} would like to pose")),
    "partner shy": (N_("{name} would rather you open"), N_("{name} would rather you pose")),
    "partner defer": (N_("{name} says: you open"), N_("{name} says: you pose")),
    "choosing": (N_("Choosing who opens"), N_("Choosing who poses")),
    "who": (N_("Who opens?"), N_("Who poses?")),
    "other": (N_("{name} opens"), N_("{name} poses")),
    "forced": (N_("You open, with {tile}"), N_("You pose, with {tile}")),
    "any": (N_("You open, with any tile"), N_("You pose, with any tile")),
    "double": (N_("You open, with any double"), N_("You pose, with any double")),
    "next": (N_("Next to open: {names}."), N_("Next to pose: {names}.")),
    "next tile": (N_("{tile} opens next."), N_("{tile} poses next.")),
}


def opening_words(rules: Rules, what: str, **params: object) -> str:
    """A game's own words for a step of the opening, or nothing if it has none."""
    return t(_OPENING[what][rules.says_pose], **params) if what in _OPENING else ""


def answers(view: View, rules: Rules) -> list[Markup]:
    buttons: list[Markup] = []
    for action in view["legal"]:
        verb = read_action(action).verb
        if verb != "play":
            words = opening_words(rules, verb) or t(_BUTTONS[verb])
            buttons.append(
                h("button" if buttons else "button.primary", words, do="act", arg=action)
            )
    return buttons


def situation(view: View, seating: Seating) -> str:
    phase, legal, rules = view["phase"], view["legal"], seating.rules
    if not view["awaited"]:
        return ""
    if phase == "keep":
        if len(legal) > 1:
            return t("So many doubles!")
        return t("Look at your tiles") if legal else t("Everyone is looking at their tiles")
    if phase == "choose":
        partner = rules.partner_of(seating.anchor)
        if not legal or partner is None:
            return opening_words(rules, "choosing")
        said = opening_words(rules, f"partner {view['said'][partner]}", name=seating.name(partner))
        return said or opening_words(rules, "who")
    if not legal:
        seat = view["awaited"][0]
        if seat == seating.me:
            return ""
        name = seating.name(seat)
        return (
            t("{name} to play", name=name)
            if view["ends"]
            else opening_words(rules, "other", name=name)
        )
    first = read_action(legal[0])
    if first.verb != "play":
        return t("Nothing fits")
    if view["ends"]:
        return t("Your turn")
    return opening_words(rules, "forced" if len(legal) == 1 else rules.later_tile, tile=first.name)


def why_not(view: View, seating: Seating, tile: str) -> str:
    """Why a tile cannot be played now."""
    if view["phase"] != "play" or not view["legal"] or not view["ends"]:
        return situation(view, seating)
    wanted: list[str] = []
    for index, number in enumerate(view["ends"]):
        takes = view["takes"][index] if "takes" in view else "any"
        need = f"{number}-{number}" if takes == "double" else f"{number}"
        if takes != "nothing" and need not in wanted:
            wanted.append(need)
    if len(wanted) == 1:
        return t("{tile} does not fit: you need a {n}", tile=tile, n=wanted[0])
    others = ", ".join(wanted[:-1])
    return t("{tile} does not fit: you need a {a} or a {b}", tile=tile, a=others, b=wanted[-1])
