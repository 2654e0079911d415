"""Who played what: a face beside each tile laid since your last turn, or numbers in a replay."""

from __future__ import annotations

from browser import document

from client.table.board import UNIT
from client.ui.markup import h
from client.ui.pieces import face

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import Element
    from client.table.board import Board
    from client.table.seat_names import Seating
    from client.table.types import Spot
    from engine.play.types import Move


def first_recent(moves: list[Move], seating: Seating) -> int:
    """Where the latest round of turns begins: after your own, or one short of a full circle."""
    seen: list[int] = []
    for index in range(len(moves) - 1, -1, -1):
        seat, _, _, what = moves[index]
        if seen and seen[-1] == seat or (what == "draw" and not seen):
            continue
        if seen and (seat == seating.me or len(seen) == len(seating.seats) - 1):
            return index + 1
        seen.append(seat)
    return 0


class Badges:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._shown: dict[int, tuple[Element, Element, Spot]] = {}

    def show(self, moves: list[Move], seating: Seating, is_numbered: bool) -> None:
        tiles, spots = self._board.tiles, self._board.layout.shape.spots
        first = 0 if is_numbered else first_recent(moves, seating)
        plays = [index for index in range(len(moves)) if moves[index][1] >= 0]
        wanted = {at: index for at, index in enumerate(plays[: len(tiles)]) if index >= first}
        for at in list(self._shown):
            badge, tile, spot = self._shown[at]
            if at not in wanted or tile is not tiles[at] or spot is not spots[at]:
                badge.remove()
                tile.removeAttribute("data-by")
                del self._shown[at]
        for at, index in wanted.items():
            if at not in self._shown:
                seat = moves[index][0]
                content = (
                    h(f"span.face.f{seat}", index + 1)
                    if is_numbered
                    else face(seating.players[seat], seat, seating.own_name(seat) or "?")
                )
                self._shown[at] = (self._pin(content.html, spots[at]), tiles[at], spots[at])
                if not is_numbered:
                    tiles[at].setAttribute("data-by", seat)

    def _pin(self, html: str, spot: Spot) -> Element:
        """Places a badge just outside a tile's free edge, so that it hides no pips."""
        first, second, (x, y) = spot
        half = first if abs(x - first[0]) + abs(y - first[1]) == 1 else second
        badge = document.createElement("span")
        badge.className, badge.innerHTML = "badge", html
        badge.style.cssText = (
            f"left:{x * UNIT}px;top:{y * UNIT}px;--out-x:{x - half[0]};--out-y:{y - half[1]}"
        )
        self._board.badges.appendChild(badge)
        return badge
