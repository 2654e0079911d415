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

A_DAY = 86_400
SETTINGS = ("timer", "cover", "slams", "bots")
_LIVE, _SLOW = (20, 45, 90), (3600, 8 * 3600, A_DAY, 3 * A_DAY)


def _spans(timers: tuple[int, ...]) -> list[tuple[int, str]]:
    return [(seconds, span_in_words(1000 * seconds)) for seconds in timers]


def table_fields(settings: Mapping[str, object]) -> list[Markup]:
    timer = settings["timer"]
    slow = t("Play when you can, and close the app between moves. Nobody need be online together.")
    return [
        choice(t("Live: time for a move"), "timer", [(0, t("No limit")), *_spans(_LIVE)], timer),
        h(
            "div",
            choice(t("Slow: time for a move"), "timer", _spans(_SLOW), timer),
            h("p.note", slow),
        ),
        switch(t("A bot covers for anyone who is away or out of time"), "cover", settings["cover"]),
        switch(
            t("Others see every slam, not just the last"), "slams", settings.get("slams") == "any"
        ),
    ]


def setting_from(name: str, value: FieldValue) -> object:
    """A field's value, as the relay takes it."""
    if name == "slams":
        return "any" if value else "last"
    return int(value) if name == "timer" else value


def pace_in_words(timer: int, is_slow: bool) -> str:
    span = span_in_words(1000 * timer)
    if is_slow:
        return t("A slow table: {span} for each move. You can close the app.", span=span)
    return t("{span} for each move.", span=span) if timer else ""
