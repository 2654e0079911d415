"""Chat between hands, and fixed reactions during them."""

from __future__ import annotations

from client.platform.language import N_, t
from client.platform.settings import change_setting, keep_aside, kept_aside, setting
from client.ui.controls import switch, text_field
from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.online.types import ChatLine, State

REACTIONS = {
    "hello": N_("Hello!"),
    "thanks": N_("Thanks"),
    "laugh": N_("Ha ha!"),
    "wow": N_("Wow!"),
    "back_soon": N_("Back soon"),
}


def is_muted(speaker: str) -> bool:
    return speaker in (setting("muted") or [])


def set_muted(speaker: str, is_wanted: bool) -> None:
    others = [each for each in setting("muted") or [] if each != speaker]
    change_setting("muted", others[-50:] + ([speaker] if is_wanted else []))


def _latest(state: State, lines: list[ChatLine]) -> list[str]:
    """The table, and the last things that others said there."""
    seat = state["you"]["seat"]
    heard = [line for line in lines if line["seat"] != seat and not is_muted(line["from"])]
    return [state["code"], *[line["text"] for line in heard[-2:]]]


def has_unread(state: State, lines: list[ChatLine]) -> bool:
    """At a slow table, nearly everything is said while one is away."""
    latest = _latest(state, lines)
    return len(latest) > 1 and latest not in (kept_aside("chat") or [])


def note_read(state: State, lines: list[ChatLine]) -> None:
    if has_unread(state, lines):
        others = [read for read in kept_aside("chat") or [] if read[0] != state["code"]]
        keep_aside("chat", [*others[-30:], _latest(state, lines)])


def chat_panel(state: State, lines: list[ChatLine]) -> list[Markup]:
    seat, view = state["you"]["seat"], state["view"]
    heard = [
        h("li", h("b", line["name"]), " ", line["text"])
        for line in lines[-12:]
        if not is_muted(line["from"])
    ]
    panel = [h("div", h("ul.chat", heard), role="log", label=t("Chat"))]
    if seat is not None and view and view["phase"] not in ("between", "over"):
        reactions = [
            h("button", t(words), do="react", arg=code) for code, words in REACTIONS.items()
        ]
        panel += [h("p.note", t("No talking during a hand.")), h("div.chips", reactions)]
    elif seat is not None:
        field = text_field(t("Message"), "text", maxlength=200, required=True)
        panel.append(h("form.row", field, h("button", t("Send"), data_stay=True), do="chat"))
    for other, player in enumerate(state["players"]):
        if player and "id" in player and other != seat:
            label = t("Mute {name}", name=player["name"])
            panel.append(switch(label, "mute." + player["id"], is_muted(player["id"])))
    return panel
