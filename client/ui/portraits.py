"""Drawing a face from its parts, inside a circle 40 across."""

from __future__ import annotations

from client.ui.markup import Markup
from engine.profile.faces import face_from_name, is_face, is_flag, make_face, parts_of

COLOURS = {
    "skin": {
        "fair": "#f2cba8", "olive": "#dba878", "tan": "#c48752", "brown": "#a9683f",
        "deep": "#8a5331", "dark": "#6d4028",
    },
    "colour": {
        "black": "#241a14", "brown": "#57341d", "grey": "#8f8c88", "white": "#f4f1ea",
        "red": "#a5401c", "blond": "#d6a23f",
    },
    "shirt": {
        "red": "#c2412d", "green": "#1f7a4d", "pink": "#b3367a", "blue": "#2558a8",
        "gold": "#e39a00", "white": "#fffdf7", "purple": "#6a3fa0", "black": "#2b2b2e",
    },
}  # fmt: skip

_CROP = "M8.6 19a11.4 11.5 0 0122.8 0q-2-5.5-11.4-5.5T8.6 19z"
_FRINGE = "M8.6 20a11.4 12 0 0122.8 0Q23 17 20 12q-3 5-11.4 8z"
_HAIR = {  # behind the head, and over it
    "short": ("", _CROP),
    "bald": ("", ""),
    "afro": ("M20 2.5a14.5 13.5 0 10.01 0z", _CROP),
    "bob": ("M7 20a13 13.5 0 0126 0v7q-13 5-26 0z", _FRINGE),
    "long": ("M7.5 19a12.5 12.5 0 0125 0l1 15h-27z", _FRINGE),
    "bun": ("M20 1.5a5 4.5 0 10.01 0z", _FRINGE),
    "locs": (
        "M6 19a14 13 0 0128 0v11a1.5 1.5 0 01-3 0v2a1.5 1.5 0 01-3 0H12"
        "a1.5 1.5 0 01-3 0v-2a1.5 1.5 0 01-3 0z",
        "M8 19a12 12 0 0124 0l-3-3-2 1-2-3-2.5 1.5L20 13l-2.5 2.5L15 14l-2 3-2-1z",
    ),
    "braids": (
        "M9 19q-4 3-2 5-2 3 0 5-1 4 2 5 3-1 2-5zM31 19q4 3 2 5 2 3 0 5 1 4-2 5-3-1-2-5z",
        _FRINGE,
    ),
    "curls": (
        "M9 23a4 4 0 01-2-7 4.5 4.5 0 014-7 5 5 0 019-3 5 5 0 019 3 4.5 4.5 0 014 7 4 4 0 01-2 7z",
        "M9 17a11 9 0 0122 0q-4 0-5-3-3 2-6 0-3 2-6 0-1 3-5 3z",
    ),
    "parted": ("", "M8.6 20C6 5 33 3 31.4 20L28 13.5q-7 2-14-.5z"),
    "puffs": ("M10 5.5a4.8 4.8 0 10.01 0zM30 5.5a4.8 4.8 0 10.01 0z", _CROP),
    "receding": ("", "M9 22q-2-8 4-10l-1.5 7zM31 22q2-8-4-10l1.5 7z"),
}
_STRAW = 'fill="#fbf3dc" stroke="#6b5a34" stroke-width=".8"'
_HATS = {
    "cap": '<path fill="SHIRT" d="M8.7 15a11.3 9.5 0 0122.6 0H36v2H8.7z"/>',
    "straw": f'<path {_STRAW} d="M13 4.5h14l2 7.5h6q1 3-2 3H7q-3 0-2-3h6z"/>'
    '<path fill="SHIRT" d="M11.7 9.5h16.6L29 12H11z"/>',
    "wrap": '<path fill="SHIRT" d="M8.5 19Q5 6 18 5q1-5 6-3l-1 3q7-3 7 2l-2 1q6 3 3.5 11'
    'Q20 10 8.5 19z"/><path fill="none" stroke="#ffe9a8" d="M10 14q6-6 14-6M18 12q6-2 12 2"/>',
    "flat": '<path fill="#6f6a5e" d="M8 16Q6 6 20 6t12 10q-12-3-24 0z"/>'
    '<path fill="#4a463d" d="M9 15q11-5 22 0v1.5q-11-2.5-22 0z"/>',
    "church": '<path fill="SHIRT" d="M12 10q1-7 8-7t8 7q9 2 8 6-16-4-32 0-1-4 8-6z"/>'
    '<circle fill="#fff3c4" cx="26" cy="9.5" r="2.6"/>',
    "tam": '<path fill="#1f7a4d" d="M9 16Q2 4 20 3t11 13q-11-3-22 0z"/>'
    '<path fill="none" stroke="#ffc845" stroke-width="2" d="M7.7 11q12.3-5 24.6 0"/>'
    '<path fill="none" stroke="#c2412d" stroke-width="2" d="M8.7 15q11.3-4 22.6 0"/>',
    "band": '<path fill="SHIRT" d="M8.7 17l1.5-4q9.8-3 19.6 0l1.5 4q-11.3-3.5-22.6 0z"/>',
    "crown": '<path fill="#f2a900" stroke="#6b4a00" stroke-linejoin="round"'
    ' d="M11 13l-1-8 5.5 3.5L20 2.5l4.5 6L30 5l-1 8z"/>',
}
_GLASSES = {
    "square": '<path fill="#fff4" d="M12.5 17.2h6v4.6h-6zM21.5 17.2h6v4.6h-6zM18.5 19h3"/>',
    "round": '<path fill="#fff4" d="M15.7 16.4a3.1 3.1 0 10.01 0z'
    'M24.3 16.4a3.1 3.1 0 10.01 0zM18.8 19h2.4"/>',
    "shades": '<path fill="#1c120b" d="M12 17.5h7q0 4.5-3.5 4.5T12 17.5z'
    'M21 17.5h7q0 4.5-3.5 4.5T21 17.5zM19 18h2"/>',
}
_MOUSTACHE = '<path fill="HAIR" d="M14.5 25q2-3.5 5.5-2.3 3.5-1.2 5.5 2.3-5.5-1.3-11 0z"/>'
_EXTRAS = {
    "moustache": _MOUSTACHE,
    "beard": '<path fill="HAIR" d="M9 20q0 13 11 13t11-13q-2 5-5 4.5-1 4.5-6 4.5t-6-4.5'
    'Q11 25 9 20z"/>' + _MOUSTACHE,
    "goatee": '<path fill="HAIR" d="M16.5 28.7h7Q23 33 20 33t-3.5-4.3z"/>' + _MOUSTACHE,
    "earrings": '<path fill="none" stroke="#ffc845" stroke-width="1.2"'
    ' d="M9 23a2.2 2.2 0 10.01 0zM31 23a2.2 2.2 0 10.01 0z"/>',
    "lipstick": '<path fill="#c21f45" d="M15.2 24.3q4.8 1 9.6 0-1.3 4-4.8 4t-4.8-4z"/>',
    "flower": '<path fill="#e8344e" d="M29 10a2.2 2.2 0 014 2 2.2 2.2 0 01-1 4.3'
    ' 2.2 2.2 0 01-4.3-.5A2.4 2.4 0 0129 10z"/>'
    '<circle fill="#ffe66b" cx="30.3" cy="13.3" r="1.2"/>',
}
_BOTS_HATS = {"easy": "cap", "master": "straw", "grandmaster": "crown"}
_drawn: dict[str, str] = {}


def bot_face(level: str, seat: int) -> str:
    """The face of a bot that has only a level. Even seats have women's names."""
    return make_face(
        skin=("brown", "deep", "deep", "tan")[seat % 4],
        hair="short" if seat % 2 else "afro",
        colour="white" if level == "grandmaster" else "black",
        hat=_BOTS_HATS.get(level, "none"),
        glasses="square" if level == "master" else "none",
        shirt=("red", "green", "pink", "blue")[seat % 4],
    )


def portrait(face: object, flag: object, name: str) -> Markup:
    """The inside of a face's SVG. One that is missing or misshapen is made from the name."""
    key = f"{face}/{name}"
    if key not in _drawn:
        _drawn[key] = _drawing(parts_of(str(face) if is_face(face) else face_from_name(name)))
    if not (flag and is_flag(flag)):
        return Markup(_drawn[key])
    emblem = flag_emblem(str(flag)).html
    return Markup(f'{_drawn[key]}<text x="25" y="38" font-size="12">{emblem}</text>')


def flag_emblem(flag: str) -> Markup:
    """A country's flag, as the two characters that a phone draws as one."""
    return Markup("".join([f"&#{0x1F1A5 + ord(letter)};" for letter in flag]))


def _drawing(parts: dict[str, str]) -> str:
    behind, over = _HAIR[parts["hair"]]
    hair = '<path fill="HAIR" stroke="#0003" stroke-width=".5" d="'
    layers = (
        f'{hair}{behind}"/>' if behind else "",
        '<path fill="SHIRT" d="M7.5 35.6c3.5-7 21.5-7 25 0a20 20 0 01-25 0z"/>',
        f'<circle fill="{COLOURS["skin"][parts["skin"]]}" cx="20" cy="20" r="11"/>',
        f'{hair}{over}"/>' if over else "",
        '<path fill="none" stroke="#1c120b" stroke-width="1.8" stroke-linecap="round"',
        ' d="M16 19v1M24 19v1M16.3 25q3.7 3.3 7.4 0"/>',
        f'<g stroke="#1c120b">{_GLASSES.get(parts["glasses"], "")}</g>',
        _HATS.get(parts["hat"], ""),
        _EXTRAS.get(parts["extra"], ""),
    )
    drawing = "".join(layers).replace("HAIR", COLOURS["colour"][parts["colour"]])
    return drawing.replace("SHIRT", COLOURS["shirt"][parts["shirt"]])
