"""What makes a mined puzzle's answer right: it is sure to win, and no other play is."""

from __future__ import annotations

from engine.bots.certainty import Prover
from engine.play.view import distinct_plays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.coach.types import Theme
    from engine.play.types import View

WORK = 20_000


def sure_plays(view: View, theme: Theme) -> Generator[None, None, list[str] | None]:
    """The plays that win wherever the unseen tiles are and whatever anyone does; for the `bonus`
    theme, with a key or capicú. None if that takes too long to settle for every play."""
    prover, found = Prover(view, WORK, theme == "bonus"), []
    for action in distinct_plays(view):
        if (yield from prover.wins(action)):
            found.append(action)
    return None if prover.gave_up else found


def sure_play(view: View, theme: Theme) -> Generator[None, None, str]:
    """A play that keeps the win, for playing a solved puzzle out."""
    plays = distinct_plays(view)
    if len(plays) > 1 and len(view["tiles"]) > 1:
        plays = (yield from sure_plays(view, theme)) or plays
    return plays[0]
