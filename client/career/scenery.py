"""Drawings of the five places, and of trophies."""

from __future__ import annotations

from client.ui.markup import Markup, h

_SAND, _GRASS, _LEAF, _DEEP_LEAF = "#f4dfa6", "#7cc276", "#2f9a58", "#1d7a4f"
_WOOD, _DARK, _WHITE, _GOLD = "#8a5a2f", "#3b2a24", "#fff8e8", "#ffc845"
_RED, _BLUE, _SHADE = "#d9503c", "#2a7fb8", "#0002"


def _disc(x: int, y: int, r: int) -> str:
    return f"M{x - r} {y}a{r} {r} 0 1 1 {2 * r} 0a{r} {r} 0 1 1 {-2 * r} 0"


def _row(shape: str, y: int, *places: int) -> str:
    return "".join([f"M{x} {y}{shape}" for x in places])


def _palm(x: int, y: int) -> list[tuple[str, str]]:
    fronds = (
        "q-9-9-19 1 10-3 19-1-12 0-15 12 6-9 15-12-2-11-12-12 7 4 12 12 2-11 12-11-8 4-12 11 "
        "11-7 19 3-10-4-19-3 11 2 12 13-4-9-12-13"
    )
    return [(_WOOD, f"M{x} {y}q4-20-1-38h3q6 18 2 38z"), (_DEEP_LEAF, f"M{x} {y - 38}{fronds}")]


def _table(x: int, y: int, top: str) -> list[tuple[str, str]]:
    legs = f"M{x + 1} {y}h26v3h-2v8h-2v-8h-18v8h-2v-8h-2z"
    tiles = _row("h5v2h-5z", y - 4, x + 6, x + 12, x + 18)
    return [(_DARK, legs), (top, f"M{x} {y}l4-7h20l4 7z"), (_WHITE, tiles)]


_ISLAND = [
    ("#fff4", "M1 88C-2 66 40 60 80 60s82 6 79 28c-3 18-44 22-79 22S4 106 1 88"),
    (_SAND, "M9 86C7 68 44 62 80 62s73 6 71 24c-2 14-38 18-71 18S11 100 9 86"),
    (_GRASS, "M18 81c0-14 32-19 62-19s62 5 62 19c0 11-30 15-62 15s-62-4-62-15"),
]
_SCENES = {
    "yard": [
        ("#e58a5e", "M24 76V58h62v18z"),
        (_SHADE, _row("h1v18h-1z", 58, 30, 37, 44, 51, 58, 65, 72, 79)),
        ("#62c4d4", "M88 80V50h42v30z"),
        (_RED, "M82 51l12-15h30l12 15z"),
        (_DARK, "M95 80V59h10v21z"),
        (_WHITE, "M112 58h12v10h-12z"),
        (_WOOD, "M42 82l3-42h6l3 42z"),
        (_DEEP_LEAF, _disc(30, 38, 15) + _disc(64, 37, 15) + _disc(47, 26, 20)),
        (_LEAF, _disc(41, 22, 11) + _disc(62, 33, 8)),
        ("#ffa63d", _disc(27, 41, 2) + _disc(51, 36, 2) + _disc(68, 43, 2) + _disc(39, 30, 2)),
        *_table(58, 82, "#c08a4e"),
    ],
    "shop": [
        *_palm(128, 80),
        ("#ffd35c", "M36 80V36h78v44z"),
        (_BLUE, "M48 36V22h54v14zM36 80v-7h78v7z"),
        (_WHITE, "M65 25h9v8h-9zM76 25h9v8h-9zM36 42h78l6 12H30z"),
        (_DARK, "M44 80V56h13v24zM65 57h42v12H65z" + _disc(69, 29, 1) + _disc(80, 29, 1)),
        (_RED, "M36 42h11l-4 12H30zM58 42h11l-1 12H55zM81 42h11l3 12H82zM103 42h11l6 12h-13z"),
        (_GRASS, _row("h3v7h-3z", 62, 69, 81, 93)),
        ("#ffa63d", _row("h3v6h-3z", 63, 75, 87, 99)),
        *_table(72, 84, _RED),
    ],
    "square": [
        ("#e3d6bd", "M34 84c0-8 22-11 46-11s46 3 46 11-22 10-46 10-46-2-46-10"),
        (_WOOD, "M28 78V52h4v26zM130 78V54h4v24z"),
        (_RED, _disc(23, 50, 9) + _disc(37, 50, 9) + _disc(30, 43, 10)),
        (_LEAF, _disc(126, 52, 9) + _disc(138, 52, 8) + _disc(132, 44, 10)),
        ("#f3a9a0", "M46 76V48h68v28z"),
        ("#b4553a", "M43 49l6-8h62l6 8zM67 20L80 4l13 16z"),
        (_WHITE, "M70 76V20h20v56z"),
        (_GOLD, _disc(80, 31, 6)),
        (_DARK, "M79 27h1.5v3.5H84V32h-5z" + _row("V60a3 3 0 016 0v16z", 76, 50, 60, 94, 104)),
        (_WOOD, "M75 76V58a5 5 0 0110 0v18z"),
        *_table(88, 83, _BLUE),
    ],
    "island": [
        (_DEEP_LEAF, "M22 72L56 16l22 28 22-20 40 48z"),
        (_WHITE, "M40 82V50h80v32z"),
        ("#7b3f8c", "M34 51l12-13h68l12 13z"),
        (_WHITE, "M62 51l18-18 18 18zM79 33V12h2v21z"),
        (_GOLD, "M81 12l16 5-16 5z" + _disc(80, 45, 3)),
        ("#24555f", _row("h8v21h-8z", 56, 46, 60, 92, 106) + "M74 80V56h12v24z"),
        ("#d9cfb8", "M37 80h86v4H37z"),
        (_RED, "M74 80h12l4 15H70z"),
        *_palm(22, 84),
        *_palm(136, 85),
    ],
    "caribbean": [
        ("#fff6", "M24 20l66 22-34 26zM136 20L70 42l34 26z"),
        (_DARK, "M23 80V20h2v60zM135 80V20h2v60z"),
        (_WHITE, "M17 14h14v8H17zM129 14h14v8h-14z"),
        ("#1f3a78", "M30 58q50-20 100 0v20q-50 22-100 0z"),
        (_WHITE, "M30 58q50-20 100 0-50 20-100 0"),
        ("#14705b", "M44 58q36-12 72 0-36 12-72 0"),
        (_GOLD, _row("v-6a3 3 0 016 0v6z", 84, 53, 65, 77, 89, 101)),
        (_RED, "M36 61l8 2-4 7zM116 63l8-2-4 9zM70 68h8l-4 7z"),
        (_GRASS, "M52 65l8 2-4 7zM100 67l8-2-4 9zM84 68h8l-4 7z"),
        (_GOLD, "M68 18h24v4h7q0 13-10 14-2 4-7 5v9h6v7H72v-7h6v-9q-5-1-7-5-10-1-10-14h7z"),
        (_SHADE, "M80 18h12v8q0 13-10 15v9h6v7h-8z"),
    ],
}

_CUP = "M12 6h24v4h9q0 15-12 17-2 4-7 5v9h6v5H16v-5h6v-9q-5-1-7-5Q3 25 3 10h9z"
_HANDLES = "M7 14q1 7 6 9l-1-9zM41 14q-1 7-6 9l1-9z"
_PLINTH = (_DARK, "M11 46h26v10H11z")
_STAR = "l2 5 5 .5-4 3.5 1.5 5-4.5-3-4.5 3 1.5-5-4-3.5 5-.5z"
TROPHIES = {
    "yard": [
        _PLINTH,
        ("#d08a4c", "M15 10h18v36H15z"),
        (_DARK, "M17 27h14v2H17z" + _disc(24, 19, 2) + _disc(20, 34, 2) + _disc(28, 41, 2)),
    ],
    "shop": [_PLINTH, ("#d08a4c", "M13 16h22q0 16-9 18v8h6v4H16v-4h6v-8q-9-2-9-18")],
    "square": [
        _PLINTH,
        ("#cfd6dc", "M7 12l17-6 17 6q0 26-17 34Q7 38 7 12"),
        (_BLUE, "M24 16" + _STAR),
    ],
    "island": [_PLINTH, ("#cfd6dc", _CUP + _HANDLES), ("#7b3f8c", "M24 11" + _STAR)],
    "caribbean": [_PLINTH, (_GOLD, _CUP + _HANDLES), (_RED, "M24 11" + _STAR)],
    "cup": [
        (_RED, "M10 4h10l8 24h-8z"),
        (_BLUE, "M28 4h10L28 28h-8z"),
        (_GOLD, _disc(24, 39, 15)),
        (_WOOD, "M24 32" + _STAR),
    ],
}
"""Each as its colours and paths, in a box of 48 by 56."""


def _drawing(kind: str, box: str, shapes: list[tuple[str, str]]) -> Markup:
    paths = [h("path", d=path, fill=fill) for fill, path in shapes]
    return h("svg." + kind, paths, viewBox=box, aria_hidden="true")


def scene(place: str) -> Markup:
    return _drawing("scene", "0 0 160 112", _ISLAND + _SCENES[place])


def trophy(name: str, is_won: bool = True) -> Markup:
    """The trophy of a place or of the cup, or its shadow if it is still to be won."""
    return _drawing("trophy" if is_won else "trophy.unwon", "0 0 48 56", TROPHIES[name])
