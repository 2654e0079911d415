"""A result as a picture to share: drawn on a canvas, shown, then handed to the share sheet."""

from __future__ import annotations

from browser import window

from client.platform.language import t
from client.platform.page import find, promise, spawn
from client.platform.transfer import share_file
from client.ui.controls import dialog
from client.ui.markup import h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Sequence

    from client.platform.types import BrowserObject

    Drawing = Sequence[tuple[str, str]]
    """Colours and paths, in a box of 48 by 56."""

_SIDE, _MARGIN, _MOST_ROWS = 1080, 100, 8
_GOLD, _CHALK, _SOFT = "#ffc845", "#fff8e8", "#d3e8df"
# The cells of a 3 by 3 grid that each number fills.
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")


def offer_picture(
    title: str,
    subtitle: str = "",
    rows: Sequence[tuple[str, str]] = (),
    tiles: Sequence[str] = (),
    footer: str = "",
    file_name: str = "knock.png",
    drawings: Sequence[Drawing] = (),
) -> None:
    """Opens a dialog with the picture and a Share button. The first row is gold."""
    rows = list(rows)[:_MOST_ROWS]
    words = ". ".join([part for part in (title, subtitle, *[f"{a}: {b}" for a, b in rows]) if part])
    body = dialog(
        t("Picture"),
        h("canvas.result-picture", width=_SIDE, height=_SIDE, role="img", label=words),
        h("button.primary", t("Share the picture"), data_stay=True),
    ).element
    canvas = find("canvas", body)
    _Card(canvas.getContext("2d")).draw(title, subtitle, rows, list(tiles)[:5], drawings, footer)
    # The file is made now, since a share sheet opens only straight after a tap.
    image = promise(lambda deliver: canvas.toBlob(deliver, "image/png"))
    find("button", body).bind("click", lambda _: spawn(_share(image, file_name)))


async def _share(image: Awaitable[BrowserObject], name: str) -> None:
    share_file(name, "image/png", [await image])


class _Card:
    def __init__(self, pen: BrowserObject) -> None:
        self._pen = pen

    def draw(
        self,
        title: str,
        subtitle: str,
        rows: list[tuple[str, str]],
        tiles: list[str],
        drawings: Sequence[Drawing],
        footer: str,
    ) -> None:
        pen, middle, width = self._pen, _SIDE // 2, _SIDE - 2 * _MARGIN
        self._box(0, 0, _SIDE, _SIDE, 0, "#7a4a22")
        felt = pen.createRadialGradient(middle, 380, 60, middle, middle, 800)
        felt.addColorStop(0, "#17806a")
        felt.addColorStop(1, "#0a4236")
        self._box(30, 30, _SIDE - 60, _SIDE - 60, 48, felt)
        band = 260 if tiles or drawings else 0
        pitch = min(130, (400 if band else 640) // max(1, len(rows)))
        height = 210 + band + pitch * len(rows)
        y = 60 + (890 - height) // 2
        self._text(title, middle, y + 60, width, 120, _GOLD)
        self._text(subtitle, middle, y + 155, width, 46, _CHALK)
        y += 210
        for index, tile in enumerate(tiles):
            self._tile(tile, index - (len(tiles) - 1) / 2, y + 115)
        for index, drawing in enumerate(drawings):
            self._drawing(drawing, index - len(drawings) / 2, y + 30)
        y += band
        for index, (name, value) in enumerate(rows):
            self._row(name, value, y + pitch * index, pitch - 12, index == 0)
        self._text("Knock", _MARGIN, 990, 200, 48, _GOLD, "left")
        self._text(footer, _SIDE - _MARGIN, 992, width - 200, 34, _SOFT, "right")

    def _row(self, name: str, value: str, top: int, height: int, is_winner: bool) -> None:
        ink, width = "#2a1d00" if is_winner else _CHALK, _SIDE - 2 * _MARGIN
        self._box(_MARGIN, top, width, height, 22, _GOLD if is_winner else "#00000048")
        y = top + height // 2 + 3
        used = self._text(value, _SIDE - _MARGIN - 30, y, 380, height * 2 // 3, ink, "right")
        self._text(name, _MARGIN + 30, y, width - 90 - used, height // 2, ink, "left")

    def _text(
        self, words: str, x: int, y: int, most: int, size: int, colour: str, align: str = "center"
    ) -> int:
        """Writes words, shrunk to fit, and returns the width that they took."""
        pen = self._pen
        pen.font = f"850 {size}px Nunito, sans-serif"
        natural = int(pen.measureText(words).width)
        if natural > most:
            pen.font = f"850 {max(size // 2, size * most // natural)}px Nunito, sans-serif"
        pen.fillStyle, pen.textAlign, pen.textBaseline = colour, align, "middle"
        pen.fillText(words, x, y, most)
        return min(natural, most)

    def _box(
        self, x: float, y: float, width: int, height: int, radius: int, fill: BrowserObject
    ) -> None:
        pen, right, bottom = self._pen, x + width, y + height
        pen.beginPath()
        pen.moveTo(x + radius, y)
        pen.arcTo(right, y, right, bottom, radius)
        pen.arcTo(right, bottom, x, bottom, radius)
        pen.arcTo(x, bottom, x, y, radius)
        pen.arcTo(x, y, right, y, radius)
        pen.fillStyle = fill
        pen.fill()

    def _drawing(self, drawing: Drawing, from_middle: float, y: int) -> None:
        """Draws one of a row, on its piece of a shelf."""
        pen = self._pen
        pen.save()
        pen.translate(_SIDE / 2 + 152 * from_middle + 4, y)
        self._box(-12, 168, 168, 18, 4, "#b07a45")
        pen.scale(3, 3)
        for colour, path in drawing:
            pen.fillStyle = colour
            pen.fill(window.Path2D.new(path), "evenodd")
        pen.restore()

    def _tile(self, name: str, from_middle: float, y: int) -> None:
        """Draws one tile of a fan."""
        pen = self._pen
        pen.save()
        pen.translate(_SIDE / 2 + 128 * from_middle, y + 7 * from_middle * from_middle)
        pen.rotate(from_middle / 9)
        self._box(-50, -92, 104, 204, 16, "#00000050")
        self._box(-52, -102, 104, 204, 16, "#fbf5e3")
        self._box(-38, -1, 76, 3, 0, "#7c6f52")
        for number, centre in ((name[0], -51), (name[2], 51)):
            for cell in _PIPS[int(number)]:
                row, column = divmod(int(cell), 3)
                self._box(27 * column - 37, centre + 27 * row - 37, 20, 20, 10, "#1d1b18")
        pen.restore()
