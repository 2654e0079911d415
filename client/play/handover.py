"""Passing one phone round, with nothing of one player's hand left for the next to see."""

from __future__ import annotations

from browser import document, window

from client.platform.language import t
from client.platform.page import clear_toast, find, now
from client.play.local import LocalMatch
from client.table.focus import focus_on
from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject
    from client.table.screen import TableScreen

_HANDING_OVER_TAKES = 900


class Handover:
    """Draws the cover between two people. Its button wakes late, and away from the last finger."""

    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self._touched_at: float | None = None
        self._waiting_for: int | None = None
        self._wakes_at = 0
        self._place = ""
        screen.listen(document, "pointerup", self._touched)
        screen.listen(document, "visibilitychange", self._cover)

    def _cover(self, _: BrowserObject) -> None:
        if isinstance(self._screen.source, LocalMatch):
            self._screen.source.cover()

    def _touched(self, event: BrowserObject) -> None:
        self._touched_at = event.clientX

    def frame_shown(self) -> None:
        frame = self._screen.frame
        if frame["view"]["seat"] is None and frame.get("is_shared"):
            clear_toast()
            document["spoken"].replaceChildren()
        wanted = frame.get("pass_to")
        if wanted != self._waiting_for and wanted is not None:
            self._place = self._away_from_the_finger()
            self._wakes_at = now() + _HANDING_OVER_TAKES
            window.setTimeout(self._wake, _HANDING_OVER_TAKES)
        self._waiting_for = wanted
        self._draw()

    def _away_from_the_finger(self) -> str:
        """The cover's class. The first goes on the felt, since Start is as wide as the rack."""
        if self._touched_at is None:
            view = self._screen.frame["view"]
            return ".on-the-felt" if len(view["moves"]) < len(view["counts"]) else ""
        box = find(".rack", self._screen.table).getBoundingClientRect()
        return ".to-left" if self._touched_at > box.left + box.width / 2 else ""

    def _wake(self) -> None:
        if self._screen.source is not None and now() + 20 >= self._wakes_at:
            self._wakes_at = 0
            self._draw()
            focus_on(".cover button")

    def _draw(self) -> None:
        frame, seat = self._screen.frame, self._waiting_for
        self._screen.table.classList.toggle("handing-over", seat is not None)
        if seat is None:
            self._screen.regions["cover"].show()
            return
        backs = Markup("<i></i>" * min(7, frame["view"]["counts"][seat]))
        self._screen.regions["cover"].show(
            h(
                "div" + self._place,
                h("span", backs, aria_hidden="true"),
                h("button.primary", t("Show my tiles"), do="uncover", disabled=self._wakes_at > 0),
            )
        )
