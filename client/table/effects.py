"""What an event sounds like, feels like, and says to a screen reader."""

from __future__ import annotations

from browser import window

from client.platform.language import N_, t
from client.platform.page import feature, find, speak
from client.platform.settings import setting
from client.table.board import slide_time
from client.table.sound import play_sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from client.table.seating import Seating
    from engine.types import Json

_WORDS = {
    "claim": N_("I'll open"),
    "defer": N_("You open"),
    "keen": N_("I could open"),
    "shy": N_("Better you open"),
}


def perform(table: Any, events: list[Json], view: Json, seating: Seating) -> None:
    for event in events:
        code, seat = event["code"], event.get("seat", 0)
        if code == "played":
            is_last = view["result"] is not None
            play_sound("slam" if is_last else "clack", slide_time())
            if is_last or seat == seating.me:
                _buzz([70] if is_last else [12])
            tile = f"{event['halves'][0]}-{event['halves'][1]}"
            left, right = view["ends"]
            said = t("{name}: {tile}.", name=seating.name(seat), tile=tile)
            speak(said + " " + t("Ends {a} and {b}.", a=left, b=right))
        elif code == "passed":
            play_sound("knock")
            _buzz([25, 90, 25])
            words = t("Knock!")
            if event["points"]:
                words += f" {seating.side_name(event['side'])} +{event['points']}"
            bubble(table, seating, seat, words)
        elif code == "said" and event["word"] in _WORDS:
            bubble(table, seating, seat, t(_WORDS[event["word"]]))
        elif code == "dealt":
            play_sound("shuffle")
            if view["tiles"]:
                speak(t("New hand. You hold {tiles}.", tiles=", ".join(view["tiles"])))


def bubble(table: Any, seating: Seating, seat: int, words: str) -> None:
    """A few words from a seat, which fade by themselves."""
    holder = find(".bubble.from-" + seating.place(seat), table)
    holder.innerHTML = "<span></span>"
    holder.firstElementChild.textContent = words
    speak(f"{seating.name(seat)}: {words}")


def _buzz(pattern: list[int]) -> None:
    navigator = window.navigator
    if setting("vibration") and feature(navigator, "vibrate") is not None:
        activation = feature(navigator, "userActivation")
        if activation is None or activation.hasBeenActive:
            navigator.vibrate(pattern)
