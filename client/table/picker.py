"""Choosing a tile and an end, by whatever gesture, and being told when a tile does not fit."""

from __future__ import annotations

from browser import window

from client.platform.language import t
from client.table.focus import focus_on
from client.table.prompt import why_not
from client.table.rack import plays_by_tile
from engine.play.actions import read_action
from engine.play.view import distinct_plays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from client.table.board import Board
    from client.table.grip import Grip
    from client.table.rack import Rack
    from client.table.seat_names import Seating
    from client.table.source import Source
    from client.table.types import Frame, Plays
    from engine.play.types import Event, View

_ON_THE_END, _NEAR_THE_END = 36, 80
_COMPLAINT_LASTS = 4000


class Picker:
    def __init__(
        self, source: Source, board: Board, rack: Rack, draw_prompt: Callable[[str, bool], None]
    ) -> None:
        """Starts with no choice. `draw_prompt` gets any special words, and `is_complaint`."""
        self._source, self._board, self._rack, self._draw_prompt = source, board, rack, draw_prompt
        self._grip: Grip | None = None
        self._playable: dict[str, Plays] = {}
        self._chosen = self._advised = self._complaint = ""
        self._is_slam = False
        self._timer = 0

    def take_gestures(self) -> None:
        from client.table.grip import Grip

        self._grip = Grip(self._rack.element, self._lifted, self._dropped)

    def show(self, frame: Frame, seating: Seating, has_moved: bool) -> None:
        self._frame, self._seating = frame, seating
        self._playable = plays_by_tile(frame["view"])
        if self._chosen not in self._playable:
            self._chosen = ""
        if has_moved or self._advised not in frame["view"]["legal"]:
            self._advised = ""
        self._complaint = ""  # it names a tile, which the next holder of the phone must not see
        self.redraw()

    def redraw(self) -> None:
        view, marks, end = self._frame["view"], {}, ""
        if self._advised:
            advice = read_action(self._advised)
            marks[advice.name], end = "advised", advice.end
        if self._chosen:
            marks[self._chosen] = "chosen"
        self._rack.show(view, self._playable, marks)
        self._board.show_ends(view, self._playable.get(self._chosen, {}), end)
        question = t("Which end?") if self._chosen else ""
        self._draw_prompt(self._complaint or question, bool(self._complaint))

    def mark(self, action: str) -> None:
        if action != self._advised:
            self._advised = action
            self.redraw()

    def was_slammed(self, view: View, events: Sequence[Event]) -> bool:
        """Whether the latest tile was slammed: a hand's last, or one that a player threw down."""
        for event in events:
            if event["code"] == "played":
                is_own, self._is_slam = self._is_slam, False
                return is_own or bool(event.get("slam")) or view["result"] is not None
        return False

    def tapped(self, tile: str) -> None:
        grip = self._grip
        if grip is None or not grip.is_echo():
            self._pick(tile, grip is not None and grip.shift_is_down)

    def end_tapped(self, end: str) -> None:
        if end in self._playable.get(self._chosen, {}):
            self._play(self._playable[self._chosen][end], self._is_slam)

    def _pick(self, tile: str, is_slam: bool) -> None:
        view, plays = self._frame["view"], self._playable.get(tile)
        if not plays:
            frozen = self._frame.get("frozen") and self._frame.get("notice")
            self._complain(frozen or why_not(view, self._seating, tile))
            return
        different = [play for play in distinct_plays(view) if play in plays.values()]
        if len(different) == 1:
            self._play(different[0], is_slam)
            return
        self._chosen = "" if self._chosen == tile and not is_slam else tile
        self._is_slam, self._complaint = is_slam, ""
        self.redraw()
        focus_on("button.end")

    def _lifted(self, tile: str) -> None:
        self._board.show_ends(self._frame["view"], self._playable.get(tile or self._chosen, {}))

    def _dropped(self, tile: str, point: tuple[float, float] | None, is_slam: bool) -> None:
        """Plays a dragged tile at the end near it. Near none, it counts as a tap, to be safe."""
        plays = self._playable.get(tile, {})
        distance = self._board.distance_to_ends(*point) if point else {}
        closest = min(distance, key=lambda end: distance[end]) if distance else ""
        gap = distance.get(closest, _NEAR_THE_END)
        if closest in plays and gap < (_ON_THE_END if is_slam else _NEAR_THE_END):
            self._play(plays[closest], is_slam)
        elif gap < _ON_THE_END and not is_slam:
            self._complain(t("{tile} does not fit that end", tile=tile))
        else:
            self._chosen = ""
            self._pick(tile, is_slam)

    def _play(self, action: str, is_slam: bool) -> None:
        self._is_slam = is_slam
        if self._source.is_live:
            (self._source.slam if is_slam else self._source.act)(action)

    def _complain(self, words: str) -> None:
        self._complaint = words
        self.redraw()
        window.clearTimeout(self._timer)
        self._timer = window.setTimeout(self._forgive, _COMPLAINT_LASTS)

    def _forgive(self) -> None:
        if self._complaint and self._source.is_live:
            self._complaint = ""
            self.redraw()
