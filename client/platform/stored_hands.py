"""A stored match, cut into its finished hands."""

from __future__ import annotations

from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.page import pause
from client.platform.storage.database import StorageError
from client.platform.storage.matches import load_match
from engine.errors import RuleError
from engine.games.start import new_match
from engine.play.actions import is_talk, kind_of
from engine.play.match import step
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.play.match import Match
    from engine.sync.types import StoredMatch

SHARED = "shared-"
_cut: dict[str, list[list[Match]]] = {}


async def find_match(reference: str) -> tuple[StoredMatch, list[str]]:
    """Loads a match from this device by id, or `shared-TOKEN` from the server. Raises Problem."""
    if reference.startswith(SHARED):
        entry: Any = await call("GET", "shared/" + reference[len(SHARED) :])
        entry["head"]["viewpoint"] = None
        found: tuple[StoredMatch, list[str]] | None = (entry, entry["log"].split("\n"))
    else:
        try:
            found = await load_match(reference)
        except StorageError:
            raise Problem({"error": "unsaved"}) from None
    if found is None:
        raise Problem({"error": "gone"})
    if not can_read(found[0]["head"]):
        raise Problem({"error": "update_needed"})
    return found


def is_redeal(states: list[Match]) -> bool:
    result = states[-1].result
    return result is not None and result["end"] == "redeal"


def hand_numbers(hands: list[list[Match]]) -> list[int]:
    """What players call each of a match's deals: a hand from 1, or 0 if it was thrown in."""
    numbers, played = [], 0
    for states in hands:
        played += 0 if is_redeal(states) else 1
        numbers.append(0 if is_redeal(states) else played)
    return numbers


async def finished_hands(entry: StoredMatch, log: list[str]) -> list[list[Match]]:
    """Replays a match. Each finished hand is its states: after the deal and after each action."""
    key = f"{entry['id']} {entry.get('edition')} {len(log)}"
    if key not in _cut:
        head, hands = entry["head"], []
        match = new_match(head["rules"], head.get("options"), head.get("start"))
        states: list[Match] = []
        for action in log:
            if kind_of(action) in ("concede", "stopped") or is_talk(action):
                continue
            try:
                match = step(match, action)[0]
            except RuleError:  # a record that the server refused still shows what it can
                break
            states.append(match)
            if match.result is not None:
                hands.append(states)
                states = []
                await pause()
        _cut.clear()
        _cut[key] = hands
    return _cut[key]
