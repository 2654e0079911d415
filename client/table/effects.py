"""What an event looks, sounds and feels like, and says to a screen reader."""

from __future__ import annotations

from browser import document, window

from client.platform.language import t
from client.platform.page import feature, find, speak
from client.platform.settings import setting
from client.table.board import slide_time
from client.table.focus import focus_on
from client.table.prompt import opening_words
from client.table.sound import play_sound
from client.table.voice import say_aloud
from client.ui.markup import h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from client.platform.types import Element
    from client.table.seat_names import Seating
    from engine.play.types import Event, Passed, Played, View

_JUMP_LASTS, _BUBBLE_LASTS = 500, 1900


def perform(
    table: Element, events: Sequence[Event], view: View, seating: Seating, is_slam: bool
) -> None:
    for event in events:
        if event["code"] == "played":
            _land(table, event, view, seating, is_slam)
        elif event["code"] == "passed":
            _knock(table, event, seating)
        elif event["code"] == "drew":
            play_sound("draw")
            if event["seat"] != view["seat"]:
                say_aloud(t("{name} drew a tile.", name=seating.own_name(event["seat"])))
            if event["seat"] == view["seat"] and "tile" in event:
                speak(t("You drew {tile}.", tile=event["tile"]))
            else:
                speak(t("{name} drew a tile.", name=seating.own_name(event["seat"])))
        elif event["code"] == "said" and event["word"] != "keep":
            bubble(table, seating, event["seat"], opening_words(seating.rules, event["word"]))
        elif event["code"] == "dealt":
            play_sound("shuffle")
            if view["tiles"]:
                speak(t("New hand. You hold {tiles}.", tiles=", ".join(view["tiles"])))


def _land(table: Element, event: Played, view: View, seating: Seating, is_slam: bool) -> None:
    play_sound("slam" if is_slam else "clack", slide_time())
    if is_slam:
        window.setTimeout(lambda: _jump(table), slide_time() - 20)
    elif event["seat"] == seating.me:
        buzz([12])
    tile, ends = f"{event['halves'][0]}-{event['halves'][1]}", view["ends"]
    said = t("{name}: {tile}.", name=seating.name(event["seat"]), tile=tile)
    say_aloud(said)
    if ends:
        speak(said + " " + _ends_in_words(ends))


def _ends_in_words(ends: list[int]) -> str:
    return t("Ends {a} and {b}.", a=", ".join([str(number) for number in ends[:-1]]), b=ends[-1])


def _jump(table: Element) -> None:
    buzz([70])
    table.classList.add("jumping")
    window.setTimeout(lambda: table.classList.remove("jumping"), _JUMP_LASTS)


def _knock(table: Element, event: Passed, seating: Seating) -> None:
    play_sound("knock")
    buzz([25, 90, 25])
    words, side = t("Knock!"), event["side"]
    if event["points"] and side is not None:
        words += f" {seating.side_name(side)} +{event['points']}"
    fines = event.get("fines") or [0] * len(seating.seats)
    for seat in seating.seats:
        fine = fines[seating.rules.sides[seat]]
        said = [words] if seat == event["seat"] else []
        said += [t("Fined {n}", n=fine)] if fine else []
        if said:
            bubble(table, seating, seat, " ".join(said))


def bubble(table: Element, seating: Seating, seat: int, words: str) -> None:
    """Shows a few words from a seat, which fade by themselves."""
    voices, kind = find(".voices", table), ".from-" + seating.place(seat)
    for earlier in voices.select(kind):
        earlier.remove()
    voices.insertAdjacentHTML("beforeend", h("span.bubble" + kind, words).html)
    said = voices.lastElementChild
    window.setTimeout(lambda: said.remove(), _BUBBLE_LASTS)
    speak(f"{seating.name(seat)}: {words}")
    say_aloud(f"{seating.name(seat)}: {words}")


def call_to_the_table(view: View, news: str) -> None:
    """Signals whether it is the player's turn. `news` says what is wanted, if that is new."""
    document.title = t("Your turn") + " · Knock" if view["legal"] else "Knock"
    if not news:
        return
    speak(news)
    say_aloud(t("Your turn") + ". " + (_ends_in_words(view["ends"]) if view["ends"] else ""))
    if document.hidden:
        play_sound("turn")
    # Someone on a keyboard lands on what they can do next.
    busy = ".table :is(header, .answers, .rack, .ends) :focus:not(h1, .dull, .resting), dialog"
    if find(busy) is None:
        focus_on(".answers button, .rack .playable")


def buzz(pattern: list[int]) -> None:
    navigator = window.navigator
    if setting("vibration") and feature(navigator, "vibrate") is not None:
        activation = feature(navigator, "userActivation")
        if activation is None or activation.hasBeenActive:
            navigator.vibrate(pattern)
