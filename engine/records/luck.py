"""What a fair deal gives, to set beside what a player was dealt."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from engine.play.rules import Rules


def by_chance(rules: Rules) -> dict[Literal["doubles", "pips"], tuple[float, float]]:
    """The mean and the standard deviation of what one seat gets in one deal."""
    halves = [(int(name[0]), int(name[2])) for name in rules.tiles.names]

    def spread(values: list[int]) -> tuple[float, float]:
        count, size = len(values), rules.hand_size
        mean = sum(values) / count
        variance = sum([(value - mean) ** 2 for value in values]) / count
        return size * mean, (size * variance * (count - size) / (count - 1)) ** 0.5

    return {
        "doubles": spread([1 if high == low else 0 for high, low in halves]),
        "pips": spread([high + low for high, low in halves]),
    }
