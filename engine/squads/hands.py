"""The hands at a club match's tables.

A table's Nth hand is the register `hand/TABLE/N`, so two phones that tap it write one hand. If they
name different winners, or tapped it far apart, somebody is asked, and meanwhile the first counts.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.log import Log
    from engine.squads.types import Changes, Tap

_SAME_HAND_WITHIN = 150_000
"""Milliseconds between two phones' taps, beyond which they may be of different hands."""


def _said_by(tap: Tap) -> list[object]:
    return [tap["won"], tap.get("points"), tap.get("bonus"), bool(tap.get("decider"))]


class Hand:
    def __init__(self, key: str, versions: list[Tap], by: str) -> None:
        _, table, place = key.split("/")
        number, _, slipped_in = place.partition("-")
        self.key, self.table, self.number, self.by = key, int(table), int(number), by
        self.versions = sorted(versions, key=_time_of) if len(versions) > 1 else versions
        self.tap = first = self.versions[0]
        self.won, self.at, self.stamp = first["won"], first["at"], first["stamp"]
        self.rank = (self.number, self.at + 1 if slipped_in else 0)
        self.is_agreed = True
        """Whether every phone that tapped it said the same."""
        for other in self.versions[1:]:
            self.stamp = min(self.stamp, other["stamp"])
            self.is_agreed = self.is_agreed and _said_by(other) == _said_by(first)
        is_apart = self.versions[-1]["at"] - self.at > _SAME_HAND_WITHIN
        self.is_in_question = is_apart or not self.is_agreed
        self.index = 0
        """Its place at its table, from 0."""
        self.worth, self.counts = 0, False

    def is_within(self, seen: list[int]) -> bool:
        """Whether it had arrived when these stamps were noted."""
        return self.table <= len(seen) and self.stamp <= seen[self.table - 1]


def _time_of(tap: Tap) -> int:
    return tap["at"]


def hands_by_table(log: Log, tables: int) -> list[list[Hand]]:
    found: list[list[Hand]] = [[] for _ in range(tables)]
    for key in log.written_keys("hand/"):
        edits = [edit for edit in log.standing(key) if edit["value"] is not None]
        if edits:
            taps: list[Tap] = [edit["value"] for edit in edits]  # type: ignore[misc]
            hand = Hand(key, taps, edits[-1]["by"])
            if 1 <= hand.table <= tables:
                found[hand.table - 1].append(hand)
    for hands in found:
        hands.sort(key=lambda hand: hand.rank)
        for index, hand in enumerate(hands):
            hand.index = index
    return found


def stamps_of(tables: list[list[Hand]]) -> list[int]:
    return [max([0] + [hand.stamp for hand in hands]) for hands in tables]


def next_number(hands: list[Hand]) -> int:
    return hands[-1].number + 1 if hands else 1


def count_each(asked: list[Hand], hands: list[Hand]) -> Changes:
    """Settles a table's questions by making a hand of each tap. Later taps slip in by time."""
    changes: Changes = {}
    for hand in asked:
        changes[hand.key] = hand.tap
        for tap in hand.versions[1:]:
            after = max([each.number for each in hands if each.at <= tap["at"]])
            changes[f"hand/{hand.table}/{after}-{tap['stamp']}-{tap['at']}"] = tap
    return changes
