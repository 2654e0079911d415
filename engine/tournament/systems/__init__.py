"""The ways to run an event. Each says who meets next, and needs no desk.

An event is a table, by `swiss` or `round_robin`, and then a `knockout`. It may lack either.
"""

from __future__ import annotations

from engine.tournament.about import playoff_of, system_of
from engine.tournament.systems import knockout, round_robin, swiss

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from engine.tournament.event import Tally
    from engine.tournament.types import EventMatch, Format, Phase, Results
    from engine.types import Below

    class System(Protocol):
        def phase_due(self, event: Results, tally: Tally) -> Phase | None:
            """The phase of its next round, or None once it has paired them all."""

        def pair(self, event: Results, tally: Tally, below: Below) -> list[EventMatch]:
            """The matches of its next round."""


def systems_left(event: Results, tally: Tally) -> list[System]:
    """The systems that may still pair a round, in their order."""
    if system_of(event) == "knockout" or tally.knockout_rounds:
        return [knockout]
    return [swiss, knockout] if system_of(event) == "swiss" else [round_robin, knockout]


def rounds_for(night: Format, teams: int, swiss_rounds: int = 3) -> int:
    """How many rounds a night takes for so many teams, with any catch-up round and playoff.

    `rounds_for({"system": "round-robin", "playoff": 4}, 6)` is 7.
    """
    system = system_of(night)
    if system == "knockout" or teams < 2:
        return knockout.round_count(teams)
    if system == "swiss":
        table = swiss.round_count(teams, swiss_rounds, bool(night.get("byes")))
    else:
        table = round_robin.round_count(teams, night.get("legs", 1))
    return table + knockout.round_count(min(teams, playoff_of(night)))
