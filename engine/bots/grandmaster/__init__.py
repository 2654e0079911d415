"""The strongest bot: it works out which hands would explain the others' plays, then plays on."""

from __future__ import annotations

from engine.bots.certainty import first_certain
from engine.bots.grandmaster.kernel_input import analyse
from engine.bots.master import Master
from engine.games import rules_of
from engine.play.view import distinct_plays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.bots.grandmaster.types import Analysis
    from engine.play.types import View
    from engine.types import Below

_PROMISING = 850
"""A play that wins fewer thousandths of its playouts than this is not worth trying to prove."""


def needs_search(view: View) -> bool:
    return view["phase"] == "play" and len(view["tiles"]) > 1 and len(distinct_plays(view)) > 1


def settle_on(view: View, analysis: Analysis) -> Generator[None, None, tuple[str, bool]]:
    """The play that an analysis leads to, and whether it is proved to win the hand.

    Where a hand is worth a mark, a sure one beats any gamble. Where points count, it may not.
    """
    options = analysis["options"]
    in_marks = rules_of(view).in_marks
    hopeful = [
        each["action"] for each in options[: None if in_marks else 1] if each["wins"] >= _PROMISING
    ]
    can_prove = hopeful and rules_of(view).is_classic
    proved = (yield from first_certain(view, hopeful)) if can_prove else None
    return proved or options[0]["action"], proved is not None


class Grandmaster(Master):
    """Searches for its plays. It opens, or calls a new deal, as the master does."""

    def choose_play(self, view: View, below: Below) -> Generator[None, None, str]:
        if not needs_search(view):
            return distinct_plays(view)[0]
        return (yield from settle_on(view, analyse(view, "move")))[0]
