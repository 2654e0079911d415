"""Saying how a hand or a day went."""

from __future__ import annotations

from client.platform.language import t, tn
from client.ui.markup import Markup, h
from engine.daily.deal import HANDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.daily.types import DayScore, HandScore

_SIGNS = {"won": "✓", "tied": "=", "lost": "✕"}


def outcome_word(score: HandScore) -> str:
    words = {"won": t("Hand won"), "tied": t("Hand tied"), "lost": t("Hand lost")}
    return words[score["outcome"]]


def margin_words(margin: int, is_pips: bool = True) -> str:
    sign = "+" if margin > 0 else "\u2212" if margin < 0 else ""
    if is_pips:
        return sign + tn("{n} pip", "{n} pips", abs(margin))
    return sign + tn("{n} point", "{n} points", abs(margin))


def hands_won(score: DayScore) -> str:
    return t("{won} of {hands} hands won", won=score["won"], hands=HANDS)


def mark(score: HandScore) -> Markup:
    outcome = score["outcome"]
    return h("span.daily-mark." + outcome, _SIGNS[outcome], role="img", label=outcome_word(score))


def hand_marks(scores: list[HandScore]) -> Markup:
    """A mark for each of the day's hands, empty until it is played."""
    rest = [h("span.daily-mark", n + 1, aria_hidden="true") for n in range(len(scores), HANDS)]
    return h("div.daily-marks", [mark(score) for score in scores], rest)
