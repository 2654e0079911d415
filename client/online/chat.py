"""Chat between hands, and fixed reactions during them."""

from __future__ import annotations

from client.platform.language import N_, t
from client.platform.page import find
from client.platform.settings import change_setting, keep_aside, kept_aside, setting
from client.ui.controls import dialog, switch, text_field
from client.ui.markup import Markup, h
from client.ui.screen import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.online.remote import RemoteTable
    from client.ui.region import Region
    from client.ui.types import Fields, FieldValue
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


def _set_muted(speaker: str, is_wanted: bool) -> None:
    others = [each for each in setting("muted") or [] if each != speaker]
    change_setting("muted", others[-50:] + ([speaker] if is_wanted else []))


def _latest(state: State, lines: list[ChatLine]) -> list[str]:
    """The table's code, and the last things that others said there."""
    seat = state["you"]["seat"]
    heard = [line for line in lines if line["seat"] != seat and not is_muted(line["from"])]
    return [state["code"], *[line["text"] for line in heard[-2:]]]


def has_unread(state: State, lines: list[ChatLine]) -> bool:
    """Whether others have spoken since the chat was last read, even on an earlier visit."""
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


class Chat(Part):
    """A table's chat controls and dialog. `redraw` is called once something is read or muted."""

    def __init__(self, remote: RemoteTable, redraw: Callable[[], None]) -> None:
        self._remote, self._redraw = remote, redraw
        self._dialog: Region | None = None

    def refresh(self) -> None:
        """Brings the dialog up to date, if it is open."""
        state = self._remote.state
        if state and self._dialog is not None and find("dialog .chat") is not None:
            self._dialog.show(chat_panel(state, self._remote.chat))
            note_read(state, self._remote.chat)

    def changed(self, name: str, value: FieldValue) -> None:
        if name.startswith("mute."):
            _set_muted(name[5:], value)
            self._redraw()

    def do_open_chat(self, _: str) -> None:
        if state := self._remote.state:
            self._dialog = dialog(t("Chat"), chat_panel(state, self._remote.chat))
            self._redraw()

    async def do_react(self, reaction: str) -> None:
        await self._remote.send("react", {"reaction": reaction})

    async def do_chat(self, fields: Fields) -> None:
        field, text = find("input[name=text]"), fields["text"]
        field.value = ""  # at once, so that a second tap has nothing to send
        if text.strip() and not await self._remote.send("chat", {"text": text}):
            field.value = text
