"""Chat between hands, and set phrases during them and among strangers."""

from __future__ import annotations

from client.platform.language import N_, t
from client.platform.page import find, toast
from client.platform.settings import change_setting, keep_aside, kept_aside, setting
from client.ui.controls import dialog, switch, text_field
from client.ui.markup import Markup, h
from client.ui.screen import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.online.remote import RemoteTable
    from client.platform.types import BrowserObject
    from client.ui.region import Region
    from client.ui.types import Fields, FieldValue
    from engine.online.types import ChatLine, State

REACTIONS = {
    "hello": N_("Hello!"),
    "good_luck": N_("Good luck"),
    "good_game": N_("Good game"),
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


def is_in_hand(state: State) -> bool:
    return state["view"] is not None and state["view"]["phase"] not in ("between", "over")


def _ways_to_speak(state: State, draft: str) -> list[Markup]:
    if not state["quick"] and not is_in_hand(state):
        field = text_field(t("Message"), "text", draft, maxlength=200, required=True)
        return [h("form.row", field, h("button", t("Send"), data_stay=True), do="chat")]
    phrases = [h("button", t(words), do="react", arg=code) for code, words in REACTIONS.items()]
    if state["quick"]:
        return [h("div.chips", phrases)]
    kept = draft and t("Kept for after the hand: {text}", text=draft)
    return [h("p.note", t("No talking during a hand."), " ", kept), h("div.chips", phrases)]


def _ways_to_silence(state: State) -> list[Markup]:
    controls = []
    for seat, player in enumerate(state["players"]):
        if player and "id" in player and seat != state["you"]["seat"]:
            name, speaker = player["name"], player["id"]
            controls.append(
                switch(t("Mute {name}", name=name), "mute." + speaker, is_muted(speaker))
            )
            if "alias" in state["you"]:
                label = t("Block {name}", name=name)
                controls.append(h("button.quiet", label, do="ask_to_block", arg=speaker))
    return controls


class Chat(Part):
    """A table's chat controls and dialog. `redraw` is called once something is read or muted."""

    def __init__(self, remote: RemoteTable, redraw: Callable[[], None]) -> None:
        self._remote, self._redraw = remote, redraw
        self._dialog: Region | None = None
        self._draft = ""
        self._was_in_hand = False

    def panel(self, state: State) -> list[Markup]:
        heard = [
            h("li", h("b", line["name"]), " ", line["text"])
            for line in self._remote.chat[-12:]
            if not is_muted(line["from"])
        ]
        speaking = [] if state["you"]["seat"] is None else _ways_to_speak(state, self._draft)
        log = h("div", h("ul.chat", heard), role="log", label=t("Chat"))
        return [log, *speaking, *_ways_to_silence(state)]

    def note_typing(self, event: BrowserObject) -> None:
        if event.target.name == "text":
            self._draft = event.target.value

    def refresh(self, state: State) -> None:
        """Brings the dialog up to date, if it is open, and says what a deal did with a draft."""
        is_dealt = is_in_hand(state) and not self._was_in_hand
        self._was_in_hand = is_in_hand(state)
        if self._dialog is not None and find("dialog .chat") is not None:
            self._dialog.show(self.panel(state))
            note_read(state, self._remote.chat)
        elif is_dealt and self._draft.strip():
            toast(t("The tiles are dealt. Your message is kept for after the hand."))

    def changed(self, name: str, value: FieldValue) -> None:
        if name.startswith("mute."):
            _set_muted(name[5:], value)
            self._redraw()

    def do_open_chat(self, _: str) -> None:
        if state := self._remote.state:
            self._dialog = dialog(t("Chat"), self.panel(state))
            self._redraw()

    async def do_react(self, reaction: str) -> None:
        await self._remote.send("react", {"reaction": reaction})

    async def do_chat(self, fields: Fields) -> None:
        field, text = find("input[name=text]"), fields["text"]
        field.value = self._draft = ""  # at once, so that a second tap has nothing to send
        if text.strip() and not await self._remote.send("chat", {"text": text}):
            field.value = self._draft = text
            self._redraw()
