"""The match being played at a table, and the part of it that is not yet stored."""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from engine.bots.seats import cast_players
from engine.online.types import Counted
from engine.play.actions import action_of
from engine.play.match import Match
from engine.play.rules import Rules
from engine.play.types import Event, Phase
from engine.play.view import awaited, phase_of
from engine.records.progress import Progress, begin
from engine.records.types import Head, Player, Shuffle, Summary
from server.relay.roster import Roster
from server.store.tables import StoredAction


class MatchPosition(NamedTuple):
    """A point in one match."""

    match: str
    position: int


@dataclass
class TableMatch:
    head: Head
    progress: Progress
    bot_moves: list[int]
    """For each seat, the choices that a bot made."""
    shuffle: Shuffle | None = None
    conceded_by: int | None = None
    is_substituted: bool = False
    counted: Counted | None = None
    unsaved: list[StoredAction] = field(default_factory=list)
    has_unsaved_result: bool = False

    @property
    def id(self) -> str:
        return self.head["id"]

    @property
    def place(self) -> MatchPosition:
        return MatchPosition(self.id, self.progress.position)

    @property
    def state(self) -> Match:
        return self.progress.match

    @property
    def summary(self) -> Summary:
        return self.progress.summary

    @property
    def phase(self) -> Phase:
        return phase_of(self.state)

    def awaited(self) -> list[int]:
        return awaited(self.state)

    def advance(self, action: str, action_id: str | None, shuffle: Shuffle | None) -> list[Event]:
        """Applies an action. Raises RuleError, having changed nothing, if it is illegal."""
        position = self.progress.position
        self.progress, events = self.progress.advance(action)
        if events[0]["code"] == "played" and self.state.hand:  # as the referee spells it
            action = action_of(self.state.hand.moves[-1])
        self.shuffle = shuffle or self.shuffle
        self.unsaved.append(StoredAction(position, action, action_id, shuffle))
        self.has_unsaved_result |= any(event["code"] in ("ended", "won") for event in events)
        return events


def begin_match(code: str, rules: Rules, roster: Roster, bots: str, now: float) -> TableMatch:
    """Starts a match for the roster, with bots of that level in the empty seats."""
    started = datetime.fromtimestamp(now, UTC).isoformat(timespec="milliseconds")
    head: Head = {
        "format": 1,
        "id": secrets.token_hex(16),
        "rules": rules.id,
        "options": rules.options,
        "players": _players(rules, roster, bots),
        "started": started.replace("+00:00", "Z"),
        "venue": "online",
        "table_code": code,
    }
    return TableMatch(head, begin(head), [0] * rules.seat_count)


def _players(rules: Rules, roster: Roster, level: str) -> list[Player]:
    seated, names = roster.seated(), [member.name for member in roster.members.values()]
    bots = iter(cast_players(rules, [level] * (rules.seat_count - len(seated)), names, False))
    seats = range(rules.seat_count)
    return [seated[seat].seen_by(None) if seat in seated else next(bots) for seat in seats]
