"""The stored hand that an address names."""

from __future__ import annotations

from client.platform.net.problems import Problem
from client.platform.stored_hands import find_match, finished_hands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.match import Match
    from engine.records.types import Head


def numbers_in(path: list[str]) -> list[int]:
    """The three numbers after a match's id in an address, with 0 for any that is missing."""
    parts = [*path[1:], "", "", ""][:3]
    return [int(part) if part.isascii() and part.isdigit() else 0 for part in parts]


async def find_hands(path: list[str]) -> tuple[Head, list[str], list[list[Match]]]:
    """A match's head, log and hands, if the hand named was played with tiles. Raises Problem."""
    entry, log = await find_match(path[0] if path else "")
    hands, number = await finished_hands(entry, log), numbers_in(path)[0]
    if not 1 <= number <= len(hands) or hands[number - 1][0].hand is None:
        raise Problem({"error": "gone"})
    return entry["head"], log, hands
