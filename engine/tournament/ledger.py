"""How far an event has got: the phase of each round, and of the next."""

from __future__ import annotations

from engine.tournament.about import system_of
from engine.tournament.event import KNOCKOUT_PHASES, Tally, is_pending
from engine.tournament.systems import systems_left

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.systems import System
    from engine.tournament.types import EventMatch, NextPhase, Phase, Results


class Ledger(Tally):
    """The tally of a whole event. A round that names no phase has the one that was due."""

    def __init__(self, event: Results) -> None:
        Tally.__init__(self, event)
        self._event = event
        for matches in event["rounds"]:
            self.add(self._phase_of(matches), matches)

    def due(self) -> tuple[Phase | None, System]:
        """The phase of the round to pair next, if there is one, and the system that pairs it."""
        for system in systems_left(self._event, self):
            if phase := system.phase_due(self._event, self):
                break
        return phase, system

    def next_phase(self) -> NextPhase:
        if "final" in self.phases or len(self.active) < 2:
            return "done"
        return self.due()[0] or "done"

    def _phase_of(self, matches: list[EventMatch]) -> Phase:
        phase = (matches[0].get("phase") if matches else None) or self.due()[0] or "final"
        # A catch-up round no longer looks due once the team that was owed it has been removed.
        if phase in KNOCKOUT_PHASES and system_of(self._event) == "swiss":
            is_no_final = phase == "final" and len(matches) != 1 and "knockout" not in self.phases
            if is_no_final or any(["stand_in" in match for match in matches]):
                return "catch-up"
        return phase


def is_over(event: Results) -> bool:
    is_done = bool(event["rounds"]) and Ledger(event).next_phase() == "done"
    return is_done and not any([is_pending(match) for match in event["rounds"][-1]])


def award_byes(event: Results) -> None:
    """Gives each team a bye for every Swiss round that it had no table in, if byes are on."""
    if not event.get("byes"):
        return
    ledger = Ledger(event)
    owed = set(ledger.active)  # and a removed team, for the rounds before its last
    for matches, phase in list(zip(event["rounds"], ledger.phases))[::-1]:
        listed = {team for match in matches for team in match["teams"]}
        owed |= listed
        if phase == "swiss":
            for team in sorted(owed - listed):
                matches.append({"teams": [team], "phase": phase})
            for match in [match for match in matches if len(match["teams"]) == 1]:
                match["bye"] = True
