"""The match being played at a table, and the part of it that is not yet stored."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.play.match import Match
from engine.play.types import Event, Phase
from engine.play.view import awaited, phase_of
from engine.records.progress import Progress
from engine.records.types import Head, Shuffle, Summary
from server.store.tables import StoredAction


class Place(NamedTuple):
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
    unsaved: list[StoredAction] = field(default_factory=list)
    has_unsaved_result: bool = False

    @property
    def id(self) -> str:
        return self.head["id"]

    @property
    def place(self) -> Place:
        return Place(self.id, self.progress.position)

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
        """Raises RuleError, having changed nothing, if the action is against the rules."""
        position = self.progress.position
        self.progress, events = self.progress.advance(action)
        self.shuffle = shuffle or self.shuffle
        self.unsaved.append(StoredAction(position, action, action_id, shuffle))
        self.has_unsaved_result |= any(event["code"] in ("ended", "won") for event in events)
        return events
