"""The coach: reasons for a play, what the table has given away, and a hand looked back on."""

from __future__ import annotations

from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.types import View
    from engine.records.types import Head


def can_coach(game: View | Head) -> bool:
    """Whether the coach knows this game: it needs four seats and two ends."""
    return rules_of(game).is_line_of_four
