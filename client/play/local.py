"""A match played on this device: it deals, referees, moves the bots and saves every action."""

from __future__ import annotations

from browser import window

from client.platform.chance import below, random_id
from client.platform.language import t
from client.platform.page import (
    after_paint,
    announce,
    feature,
    in_slices,
    now,
    pause,
    spawn,
    timestamp,
)
from client.platform.settings import beat, setting
from client.platform.storage.database import StorageError
from client.platform.storage.matches import append_actions, load_match
from client.table.source import Source
from engine.bots import bot_to_act, think
from engine.bots.names import LEVELS, bot_player
from engine.errors import RuleError
from engine.games import GAMES, rules_for
from engine.play.tiles import shuffled_deal
from engine.play.view import awaited, legal_actions, phase_of, seat_view
from engine.records.progress import begin, resume

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.records.progress import Progress
    from engine.types import Below, Json

_kept_in_memory: list[LocalMatch] = []
"""The match that could not be saved, so that leaving the table does not lose it."""


def usual_head() -> Json:
    """A new match as the set-up screen last described it."""
    rules = rules_for(setting("game"), setting("options").get(setting("game")))
    players = [{"name": setting("name")}]
    for seat in (1, 2, 3):
        is_partner = rules.sides[seat] == rules.sides[0]
        players.append(bot_player(setting("partner" if is_partner else "opponents"), seat))
    return {"rules": rules.id, "options": rules.options, "players": players, "viewpoint": 0}


def new_head(fields: Json) -> Json:
    return {"format": 1, "id": random_id(), "started": timestamp(), "venue": "device", **fields}


def new_local_match(fields: Json) -> LocalMatch:
    head = new_head(fields)
    return LocalMatch(head, begin(head))


def can_carry_on(head: Json) -> bool:
    """Whether it was played on a device, in a game and against bots that this version has."""
    levels = [player.get("bot") for player in head["players"]]
    is_known = head["rules"] in GAMES and all([level in (None, *LEVELS) for level in levels])
    return head.get("venue") == "device" and is_known and None in levels


async def saved_local_match(match_id: str | None) -> LocalMatch | None:
    """With no id, the match last played."""
    for kept in _kept_in_memory:
        if match_id in (None, kept.head["id"]):
            return kept
    found = await saved_progress(match_id)
    return LocalMatch(*found) if found and can_carry_on(found[0]) else None


async def saved_progress(match_id: str | None) -> tuple[Json, Progress, int] | None:
    """A stored match's head, progress and edition. Raises StorageError."""
    found = await load_match(match_id)
    if found is None or found[0]["head"]["rules"] not in GAMES:
        return None
    entry, log = found
    recent = log[entry["summary"]["checkpoint"]["position"] :]
    progress = resume(entry["head"], entry["summary"], recent)
    return entry["head"], progress, entry.get("edition", 0)


class LocalMatch(Source):
    allows_hints = True
    label = ""

    def __init__(self, head: Json, progress: Progress, edition: int = 0) -> None:
        Source.__init__(self)
        self._edition = edition
        self.head = head
        self.progress = progress
        self._people = [seat for seat in range(4) if not head["players"][seat].get("bot")]
        self.is_shared = len(self._people) > 1
        self.seat = self._people[0]
        self._is_covered = self.is_shared
        self._unsaved: list[str] = []
        self._busy = False
        self._turn = 0
        self._channel: Any = None
        self.on_rematch: Callable[[LocalMatch], None] = lambda _: None
        self.on_moved: Callable[[], None] = lambda: None

    def next_deal(self) -> str:
        return shuffled_deal(below)

    def below_for(self, view: Json) -> Below:
        """The randomness for one decision of a bot."""
        return below

    async def bot_action(self, seat: int) -> str:
        players, view = self.head["players"], seat_view(self.progress.match, seat)
        advise = not players[(seat + 2) % 4].get("bot")
        return await in_slices(think(players[seat]["bot"], view, self.below_for(view), advise))

    def is_last(self) -> bool:
        return False

    def start(self) -> None:
        if feature(window, "BroadcastChannel") is not None:
            self._channel = window.BroadcastChannel.new("knock-table")
            self._channel.onmessage = self._claimed_elsewhere
            self._channel.postMessage(self.head["id"])
        if self.progress.match.hand is None:
            self.next_hand()
        else:
            self._publish([])
            spawn(self._move_bots())

    def stop(self) -> None:
        Source.stop(self)
        self._turn += 1
        announce("played")
        if self._channel is not None:
            self._channel.close()

    async def set_up(self, actions: list[str]) -> None:
        """Begin a new match part of the way in."""
        for action in actions:
            self.progress = self.progress.advance(action)[0]
        self._unsaved = actions[:-1]
        await self.save(self.progress, actions[-1])

    def act(self, action: str) -> None:
        spawn(self._apply(action))

    def next_hand(self) -> None:
        spawn(self._apply(self.next_deal()))

    def play_again(self) -> None:
        match = self.progress.match
        if match.winner is not None:
            head = {
                "rules": match.rules.id,
                "options": match.rules.options,
                "players": self.head["players"],
            }
            head.update({"viewpoint": self.head.get("viewpoint"), "tally": self._tally()})
            self.on_rematch(new_local_match(head))

    def _tally(self) -> list[int]:
        """Matches won by each side in this run of rematches."""
        match = self.progress.match
        tally = list(self.head.get("tally") or [0] * match.rules.side_count)
        if match.winner is not None:
            tally[match.winner] += 1
        return tally

    def _publish(self, events: list[Json]) -> None:
        self.listener(self._frame(events))

    def _frame(self, events: list[Json]) -> Json:
        unsaved = t("This device cannot save. The match lasts until you close the app.")
        if self.is_shared and self.seat not in awaited(self.progress.match):
            self._is_covered = True
        return {
            "view": seat_view(self.progress.match, None if self._is_covered else self.seat),
            "is_shared": self.is_shared,
            "anchor": self.seat,
            "pass_to": self._person_awaited() if self._is_covered else None,
            "frozen": self._has_nothing_to_confirm(),
            "events": events,
            "players": self.head["players"],
            "tally": self._tally(),
            "is_last": self.is_last(),
            "label": self.label,
            "notice": unsaved if self._unsaved else None,
        }

    def _person_awaited(self) -> int | None:
        seats = [seat for seat in awaited(self.progress.match) if seat in self._people]
        return seats[0] if seats else None

    def uncover(self) -> None:
        """On a shared phone, tiles show only to the person whose move it is, once they ask."""
        seat = self._person_awaited()
        if seat is not None:
            self.seat, self._is_covered = seat, False
            self._publish([])

    def _has_nothing_to_confirm(self) -> bool:
        """Against bots, a hand that cannot be redealt is kept without asking."""
        match = self.progress.match
        return (
            not self.is_shared
            and phase_of(match) == "keep"
            and len(legal_actions(match, self.seat)) == 1
        )

    def _claimed_elsewhere(self, message: Any) -> None:
        if message.data == self.head["id"]:
            self.on_moved()

    async def _apply(self, action: str) -> None:
        """Commit, then tell: a tile is never seen that a reload could take back."""
        while self._busy:
            await pause(10)
        try:
            progress, events = self.progress.advance(action)
        except RuleError:  # a second tap on something already done
            return
        self._busy = True
        self._turn += 1
        is_current = await self.save(progress, action)
        self._busy = False
        if not is_current:
            self.on_moved()
            return
        self.progress = progress
        await pause()
        frame = self._frame(events)
        await pause()
        self.listener(frame)
        if events[-1]["code"] in ("ended", "won"):
            window.setTimeout(lambda: announce("played"), 3 * beat())
        spawn(self._move_bots())

    async def save(self, progress: Progress, action: str) -> bool:
        """False if another tab or device has played on. A failed write is retried with the next."""
        self._unsaved.append(action)
        entry = {
            "id": self.head["id"],
            "head": self.head,
            "summary": progress.summary,
            "position": progress.position,
            "edition": self._edition,
        }
        _kept_in_memory.clear()
        try:
            is_current = await append_actions(entry, self._unsaved)
        except StorageError:
            _kept_in_memory.append(self)
            return True
        self._unsaved = []
        return is_current

    async def _move_bots(self) -> None:
        """Make the next move that needs no person. Any other action meanwhile cancels it."""
        if not self.is_live:
            return
        turn, match, began = self._turn, self.progress.match, now()
        levels = [player.get("bot") for player in self.head["players"]]
        await (pause() if turn else after_paint())
        seat = bot_to_act(awaited(match), match.talk.said, [bool(level) for level in levels])
        if seat is None:
            if turn == self._turn and self._has_nothing_to_confirm():
                await self._apply(f"{self.seat} keep")
            return
        if turn != self._turn:
            return
        action = await self.bot_action(seat)
        if not action.endswith(" keep"):
            await pause(began + beat() - now())
        if turn == self._turn:
            await self._apply(action)
