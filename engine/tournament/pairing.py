"""Who plays whom next."""

from __future__ import annotations

from engine.tournament.event import is_pending
from engine.tournament.ledger import Ledger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import EventMatch, NextPhase, Results
    from engine.types import Below


def next_round(
    event: Results, below: Below, ledger: Ledger | None = None
) -> tuple[NextPhase, list[EventMatch]]:
    """The next phase and its matches, or a round's matches that still have no result."""
    ledger = ledger or Ledger(event)
    for matches, playing in zip(event["rounds"], ledger.phases):
        pending: list[EventMatch] = [
            {"teams": match["teams"]} for match in matches if is_pending(match)
        ]
        if pending:
            return playing, pending
    phase = ledger.next_phase()
    return phase, [] if phase == "done" else ledger.due()[1].pair(event, ledger, below)
