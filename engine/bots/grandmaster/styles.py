"""The kinds of player that the grandmaster tells apart, and which it expects of a stranger."""

from __future__ import annotations

from engine.bots.weights.styles import FITTED

_FIRST_GUESSES = {
    "grandmaster": (24, 80),
    "master": (44, 56),
    "club": (44, 36),
    "habitual": (36, 28),
    "searching": (52, 16),
    "beginner": (28, 22),
    "wayward": (14, 10),
    "random": (14, 8),
}
"""The chance in 256 of each style, in an opponent, and in a partner or the asker."""
_AT_LEVEL = {
    "easy": ("beginner", "wayward"),
    "club": ("club", "habitual"),
    "master": ("master", "master"),
    "grandmaster": ("grandmaster", "grandmaster"),
}
"""The styles of a level's plain bot and of its characters."""
_LOOSE = ("beginner", "wayward", "random")


def style_weights() -> list[int]:
    return [weight for style in _FIRST_GUESSES for weight in FITTED[style]]


def first_guesses(has_partners: bool, levels: list[str]) -> list[int]:
    """For each seat, from the asker's on. Seven eighths of a guess go by a known level."""
    guesses = []
    for role, level in zip((1, 0, int(has_partners), 0), levels):
        usual = _AT_LEVEL.get(level)
        for style, guess in _FIRST_GUESSES.items():
            guesses.append(guess[role] // 8 + 112 * usual.count(style) if usual else guess[role])
    return guesses


def by_style(chances: list[int]) -> dict[str, int]:
    return dict(zip(_FIRST_GUESSES, chances))


def looseness_of(chances: list[int]) -> int:
    """Of a seat's chance of each style, the part that is for the styles with no plan."""
    return sum([chance for style, chance in by_style(chances).items() if style in _LOOSE])
