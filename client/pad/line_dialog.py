"""The dialog for one line, new or being corrected. It holds the keys or the count of pips."""

from __future__ import annotations

from client.pad.paper import extra_buttons
from client.platform.chance import random_id
from client.platform.language import t
from client.ui.controls import close_dialog, dialog
from client.ui.markup import h
from client.ui.screen import Part
from engine.pad.changes import add, correct, hand, in_mid_hand, strike
from engine.play.noted import BONUSES, EXTRA_CODES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.pad.storage import Pad
    from client.pad.types import Change
    from client.ui.types import Content
    from engine.pad.sheet import Row
    from engine.pad.types import Changes, Entry
    from engine.play.rules import Rules


def line_id() -> str:
    return random_id()[:16]


def tapped_entry(rules: Rules, offer: str) -> Entry:
    """The line for one of `extra_buttons`."""
    side, code, points = offer.split(" ")
    for bonus in BONUSES:
        if bonus == code:
            return hand(rules, int(side), None, bonus)
    extra = [each for each in EXTRA_CODES if each == code][0]
    return in_mid_hand([{"side": int(side), "code": extra, "points": int(points)}])


class LineDialog(Part):
    """Writes a new line, corrects that of a `row`, or if `is_missed` writes one above it.

    It keeps the sheet as it was on opening, so that a hand which another phone writes meanwhile
    shows as a clash and is not silently counted twice.
    """

    def __init__(self, pad: Pad, change: Change, row: Row | None, is_missed: bool) -> None:
        self.sheet, self.names, self._change = pad.sheet(), pad.names(), change
        self.rules = self.sheet.rules
        self.row = None if is_missed else row
        self._above = row if is_missed else None
        self.start = row.start if row else self.sheet.progress

    def open(self, form: Callable[[], Content], title: str = "") -> None:
        self._form = form
        number = t("Hand {n}", n=self.start.summary["hands"] + 1)
        self._panel = dialog(f"{number} · {title}" if title else number, self._content())

    def redraw(self) -> None:
        self._panel.show(self._content())

    def _content(self) -> Content:
        if self.row is None:
            return self._form()
        missed = h(
            "details.missed",
            h("summary", t("Something was missed before this line")),
            h("div.extras", [h("b", name) for name in self.names]),
            extra_buttons(self.sheet, self.names, "missed_extra"),
            h("button", t("A whole hand"), do="missed_hand", arg=self.row.line.id),
        )
        return [self._form(), h("button.danger", t("Cross this line out"), do="strike"), missed]

    def changes_for(self, entry: Entry) -> Changes:
        """What writes this line with that entry. Raises RuleError."""
        if self.row:
            return correct(self.row, entry)
        return add(self.sheet, line_id(), entry, self._above)

    async def finish(self, changes: Changes) -> None:
        close_dialog()
        await self._change(changes)

    async def do_strike(self, _: str) -> None:
        if self.row:
            await self.finish(strike(self.row.line))

    async def do_missed_extra(self, offer: str) -> None:
        await self.finish(add(self.sheet, line_id(), tapped_entry(self.rules, offer), self.row))
