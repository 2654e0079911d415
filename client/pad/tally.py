"""A match played with real tiles: its hands' outcomes, and the passes of the hand in progress."""

from __future__ import annotations

from client.platform.chance import random_id
from client.platform.page import announce, timestamp
from client.platform.storage.database import StorageError, put_value, transact
from client.platform.storage.matches import entry_in
from client.platform.storage.shelves import put_whole
from engine.play.scored import outcome_json, scored_action
from engine.records.progress import begin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


def new_pad_head(rules: str, options: Json, names: list[str], **more: Any) -> Json:
    labels = {"format": 1, "id": random_id(), "started": timestamp(), "venue": "pad"}
    return {
        **labels,
        "rules": rules,
        "options": options,
        "players": [{"name": n} for n in names],
        **more,
    }


class Tally:
    """Never changed once made. Raises RuleError if an outcome is impossible."""

    def __init__(self, head: Json, outcomes: list[Json], passes: list[list[int]]) -> None:
        self.head = head
        self.progress = begin(head)
        self.outcomes: list[Json] = []
        self.results: list[Json] = []
        self.openers: list[list[int]] = [[]]
        for outcome in outcomes:
            if self.progress.match.winner is not None:
                break
            openers = self.progress.match.standing.openers
            if openers and outcome["opener"] not in openers:  # an earlier hand has been corrected
                outcome = {**outcome, "opener": openers[0]}
            self.progress = self.progress.advance(scored_action(outcome))[0]
            self.outcomes.append(outcome)
            self.results.append(self.progress.match.result or {})
            self.openers.append(self.progress.match.standing.openers)
        self.rules = self.progress.match.rules
        self.winner = self.progress.match.winner
        self.passes = passes if self.winner is None else []
        pairs = [(seat, latest) for seat, latest in self.passes]
        self.score = self.rules.with_passes(self.progress.match.standing.score, pairs)

    def without_last_entry(self) -> Tally:
        if self.head.get("called"):
            return Tally({**self.head, "called": False}, self.outcomes, self.passes)
        if self.passes or not self.outcomes:
            return Tally(self.head, self.outcomes, self.passes[:-1])
        return Tally(self.head, self.outcomes[:-1], self.outcomes[-1]["passes"])


def stored_tally(entry: Json, log: list[str]) -> Tally:
    outcomes = [outcome_json(action) for action in log if action.startswith("scored ")]
    return Tally(entry["head"], outcomes, entry["head"].get("passes", []))


async def save_tally(tally: Tally) -> bool:
    async def work(transaction: Any) -> None:
        match_id = tally.head["id"]
        stored = await entry_in(transaction, match_id)
        revision = (stored or {}).get("head", {}).get("revision", 0) + 1
        head = {**tally.head, "passes": tally.passes, "revision": revision}
        entry = {
            "id": match_id,
            "head": head,
            "summary": tally.progress.summary,
            "position": len(tally.outcomes),
        }
        log = "\n".join([scored_action(outcome) for outcome in tally.outcomes])
        put_whole(
            transaction,
            {**entry, "sync": "waiting", "change": (stored or {}).get("change")},
            log,
            stored,
        )
        put_value(transaction, "pad", match_id)

    try:
        await transact(work, True)
    except StorageError:
        return False
    announce("played")
    return True
