"""Faces and flags. A face is one character for each of its parts, which says which one it has.

>>> make_face(skin="brown", hair="locs", hat="tam")
'3606000'
"""

from __future__ import annotations

from engine.fields import wrong

# Stored faces count along these lists, so a new choice goes at the end of its own.
PARTS = {
    "skin": ("fair", "olive", "tan", "brown", "deep", "dark"),
    "hair": (
        "short", "bald", "afro", "bob", "long", "bun", "locs", "braids", "curls", "parted",
        "puffs", "receding",
    ),
    "colour": ("black", "brown", "grey", "white", "red", "blond"),
    "hat": ("none", "cap", "straw", "wrap", "flat", "church", "tam", "band", "crown"),
    "glasses": ("none", "square", "round", "shades"),
    "extra": ("none", "moustache", "beard", "goatee", "earrings", "lipstick", "flower"),
    "shirt": ("red", "green", "pink", "blue", "gold", "white", "purple", "black"),
}  # fmt: skip
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def make_face(**parts: str) -> str:
    """The face with these parts, and the first choice of each of the others."""
    return "".join([_DIGITS[PARTS[p].index(parts[p])] if p in parts else "0" for p in PARTS])


def is_face(value: object) -> bool:
    return (
        isinstance(value, str)
        and len(value) == len(PARTS)
        and all([digit in _DIGITS[: len(PARTS[part])] for part, digit in zip(PARTS, value)])
    )


def is_flag(value: object) -> bool:
    """Whether it has the shape of a country's code, such as JM."""
    return isinstance(value, str) and len(value) == 2 and all([c in _LETTERS for c in value])


def checked_face(value: object) -> str:
    """Returns a face that came from outside. Raises RuleError."""
    if not is_face(value):
        raise wrong("face", '"3606000"', value)
    return str(value)


def checked_flag(value: object) -> str:
    """Returns a flag that came from outside. Raises RuleError."""
    if not is_flag(value):
        raise wrong("flag", '"JM"', value)
    return str(value)


def parts_of(face: str) -> dict[str, str]:
    return {part: PARTS[part][_DIGITS.index(digit)] for part, digit in zip(PARTS, face)}


def face_from_name(name: str) -> str:
    """The face of someone who has not made one. It suits anyone, and is the same everywhere."""
    number = 7
    for letter in name.lower():
        if ord(letter) < 0x250:  # browsers count an emoji differently
            number = (number * 31 + ord(letter)) % 1_000_003
    return make_face(
        skin=PARTS["skin"][1 + number % 4],
        hair=("short", "afro", "locs", "curls")[number // 4 % 4],
        hat=("none", "cap", "none", "band", "straw")[number // 16 % 5],
        shirt=PARTS["shirt"][number // 80 % 8],
    )
