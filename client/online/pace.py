"""How long a move may take, and the other settings that a table's host chooses."""

from __future__ import annotations

from client.platform.dates import span_in_words
from client.platform.language import t
from client.ui.controls import choice, switch
from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from client.ui.types import FieldValue
    from engine.online.types import State

A_DAY = 86_400
SETTINGS = ("when", "timer", "cover", "slams", "bots")
_LIVE, _SLOW = (0, 20, 45, 90), (3600, 8 * 3600, A_DAY, 3 * A_DAY)


def _is_slow(terms: Mapping[str, object]) -> bool:
    timer = terms["timer"]
    return isinstance(timer, int) and timer > 600


def when_choice(terms: Mapping[str, object]) -> Markup:
    ways = [
        ("now", [h("b", t("Now")), h("small", t("Everyone plays together"))]),
        ("days", [h("b", t("Over days")), h("small", t("Each moves when they can"))]),
    ]
    return choice(t("Now, or over days?"), "when", ways, "days" if _is_slow(terms) else "now")


def table_fields(terms: Mapping[str, object]) -> list[Markup]:
    timers = [
        (seconds, span_in_words(1000 * seconds) if seconds else t("No limit"))
        for seconds in (_SLOW if _is_slow(terms) else _LIVE)
    ]
    shows_all = terms.get("slams") == "any"
    return [
        choice(t("Time for a move"), "timer", timers, terms["timer"]),
        switch(t("A bot covers for anyone who is away or out of time"), "cover", terms["cover"]),
        switch(t("Others see every slam, not just the last"), "slams", shows_all),
    ]


def terms_from(name: str, value: FieldValue) -> dict[str, object]:
    """A changed field, as the relay takes it."""
    if name == "when":
        return {"timer": A_DAY if value == "days" else 0}
    if name == "slams":
        return {name: "any" if value else "last"}
    return {name: int(value) if name == "timer" else value}


def cover_in_words(state: State) -> str:
    if state["cover"]:
        return t("A bot now covers for anyone who is away or out of time.")
    return t("No bot covers here: the table waits for anyone who is away.")


def terms_note(state: State) -> Markup | None:
    """What everyone at a table should know of how it is run."""
    span, words = span_in_words(1000 * state["timer"]), []
    if state.get("slow"):
        words.append(t("A slow table: {span} for each move. You can close the app.", span=span))
    elif state["timer"]:
        words.append(t("{span} for each move.", span=span))
    if not state["cover"]:
        words.append(cover_in_words(state))
    return h("p.note", " ".join(words)) if words else None
