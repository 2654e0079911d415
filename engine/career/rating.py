"""The player's strength on the cast's scale, and how sure that is.

It is a normal belief that each match's hands update, as in Glicko. Hands are counted rather than
matches, so that a bus ride and a title match each weigh as much as they show.
"""

from __future__ import annotations

from engine.career.places import strength_at
from engine.cast import CAST
from engine.cast.strength import SCALE, hand_chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.career.types import Attempt

START, START_SPREAD = 1450, 150
_SLOPE = 2.302585 / SCALE / 2
"""The log-odds of a hand that one point of rating is worth. The player is half of a pair."""
_DRIFT = 8
"""The variance that each hand adds, since people get better."""
_NINE_IN_TEN = 1.645


class Rating:
    """Never changed once made."""

    def __init__(
        self, mean: float = START, variance: float = START_SPREAD**2, hands: int = 0
    ) -> None:
        self.mean = mean
        self.variance = variance
        self.hands = hands

    def value(self) -> int:
        return round(self.mean)

    def range(self) -> tuple[int, int]:
        """What holds the true strength 9 times in 10, and more often once it has settled."""
        reach = _NINE_IN_TEN * self.variance**0.5
        return round(self.mean - reach), round(self.mean + reach)

    def is_above(self, strength: int) -> bool:
        """Whether enough hands have shown that, with about 5 chances in 6 of being right."""
        return self.hands >= 12 and self.mean - self.variance**0.5 > strength

    def after(self, attempt: Attempt) -> Rating:
        """A match that was not played out has one more hand lost, and counts only if it costs."""
        is_played_out = attempt["ending"] in ("won", "lost")
        won, lost = attempt["hands"]
        hands = won + lost + (0 if is_played_out else 1)
        partner, *rivals = strengths_in(attempt)
        chance = hand_chance([self.mean, partner], rivals)
        shown = hands * _SLOPE * _SLOPE * chance * (1 - chance)
        variance = 1 / (1 / (self.variance + _DRIFT * hands) + shown)
        mean = self.mean + variance * _SLOPE * (won - hands * chance)
        if is_played_out:
            return Rating(mean, variance, self.hands + hands)
        return Rating(min(mean, self.mean), self.variance, self.hands)


def strengths_in(attempt: Attempt) -> list[float]:
    """The partner's, and then the rivals'."""
    seated = zip(attempt["cast"], attempt["levels"])
    return [strength_at(CAST[name], level) for name, level in seated]
