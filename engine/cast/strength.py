"""What a rating means: the chance of winning a hand."""

from __future__ import annotations

from engine.cast import bot_of
from engine.cast.ratings import RATINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.records.types import Player

ANCHOR = 1500
"""The rating of the plain `club` bot."""
SCALE = 400
"""A pair that is this far ahead wins ten hands for each that it loses."""


def rating_of(player: Player) -> int:
    """A bot's rating: its character's, or its level's if it has none."""
    return RATINGS[bot_of(player)]


def hand_chance(ours: list[float], theirs: list[float]) -> float:
    """The chance that players of the first ratings win a decided hand. A pair is its average."""
    lead = sum(ours) / len(ours) - sum(theirs) / len(theirs)
    return 1 / (1 + 10 ** (-lead / SCALE))
