"""A match played on this device: it deals, referees, moves the bots and saves every action."""

from __future__ import annotations

from browser import window

from client.platform.chance import below
from client.platform.language import t
from client.platform.page import (
    after_paint,
    announce,
    feature,
    in_slices,
    load_gently,
    now,
    pause,
    spawn,
)
from client.platform.settings import beat
from client.platform.storage.database import StorageError
from client.platform.storage.matches import append_actions, load_match
from client.play.heads import new_head
from client.table.source import Source
from engine.bots import bot_to_act, think
from engine.bots.names import ALL_LEVELS
from engine.errors import RuleError
from engine.play.actions import read_action
from engine.play.view import awaited, legal_actions, phase_of, seat_events, seat_view, shown_hands
from engine.records.progress import begin, resume
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.platform.types import BrowserObject
    from client.table.types import Frame
    from engine.play.match import Match
    from engine.play.types import Event, ShownHand, View
    from engine.records.progress import Progress
    from engine.records.types import Head
    from engine.sync.types import Played
    from engine.types import Below

_QUIET_BEFORE_UPLOAD = _SAVE_AGAIN_AFTER = 4000
_LATEST = ""
_kept_in_memory: dict[str, LocalMatch] = {}
"""Matches that could not be saved, by id, so that leaving the table does not lose them."""


def new_local_match(fields: Head) -> LocalMatch:
    head = new_head(fields)
    return LocalMatch(head, begin(head))


def can_carry_on(head: Head) -> bool:
    """Whether it was played on a device, in a game and against bots that this version has."""
    levels = [player.get("bot") for player in head["players"]]
    is_known = can_read(head) and all([level in (None, *ALL_LEVELS) for level in levels])
    return head.get("venue") == "device" and is_known and None in levels


async def saved_local_match(match_id: str | None) -> LocalMatch | None:
    """Loads a match to play on: with no id, the last but for practice. Raises StorageError."""
    kept = _kept_in_memory.get(match_id or _LATEST)
    if kept is not None and can_carry_on(kept.head):
        return kept
    found = await saved_progress(match_id)
    if found is None or not can_carry_on(found[0]) or (found[0].get("practice") and not match_id):
        return None
    return LocalMatch(*found)


async def saved_progress(match_id: str | None) -> tuple[Head, Progress, int] | None:
    """Loads a stored match's head, progress and edition. Raises StorageError."""
    found = await load_match(match_id)
    if found is None or not can_read(found[0]["head"]):
        return None
    stored, log = found
    head, summary = stored["head"], stored["summary"]
    recent = log[summary["checkpoint"]["position"] :]
    return head, resume(head, summary, recent), stored.get("edition", 0)


class LocalMatch(Source):
    """The table's source for a match on this device.

    A subclass may override the methods up to `save`, to fix the deals or keep it elsewhere.
    """

    allows_hints = True
    label = ""

    def __init__(self, head: Head, progress: Progress, edition: int = 0) -> None:
        Source.__init__(self)
        self.edition = edition
        self.head = head
        self.progress = progress
        self._is_bot = [bool(player.get("bot")) for player in head["players"]]
        self.is_shared = self._is_bot.count(False) > 1
        self.seat = self._is_bot.index(False)
        self.on_rematch: Callable[[LocalMatch], None] = lambda _: None
        self.on_moved: Callable[[], None] = lambda: None
        self._is_covered = self._is_busy = False
        self._conceded_by: int | None = None
        self._unsaved: list[str] = []
        self._turn = self._timer = 0
        self._channel: BrowserObject = None
        self._ended: dict[int, Match] = {}
        """The match at the end of each deal, from 1."""
        self._shown: tuple[int, list[ShownHand]] = (0, [])

    def next_deal(self) -> str:
        return self.progress.match.rules.deal(below)

    def below_for(self, view: View) -> Below:
        """The randomness for one decision of a bot."""
        return below

    async def earlier_hands(self) -> list[ShownHand]:
        """The hands before this one, from which the grandmaster and the coach learn."""
        deals = self.progress.summary["deals"]
        if self._shown[0] != deals:
            if deals > 1 and 1 not in self._ended:  # the match was picked up part of the way in
                await self._recall_stored()
            ended = [self._ended[deal] for deal in range(1, deals) if deal in self._ended]
            self._shown = deals, shown_hands(ended)
        return self._shown[1]

    async def _recall_stored(self) -> None:
        await load_gently("client.platform.stored_hands")
        from client.platform.stored_hands import finished_hands

        try:
            found = await load_match(self.head["id"])
        except StorageError:  # they learn from here on
            return
        for deal, states in enumerate(await finished_hands(*found) if found else [], 1):
            self._ended[deal] = states[-1]

    async def bot_action(self, seat: int) -> str:
        await load_gently("engine.bots.habits")
        from engine.bots.habits import as_seen_by
        from engine.cast import bot_of, character_of

        match, player = self.progress.match, self.head["players"][seat]
        view, partner = seat_view(match, seat), match.rules.partner_of(seat)
        advise = partner is not None and not self._is_bot[partner]
        if player["bot"] == "grandmaster" and len(view["legal"]) > 1:
            await load_gently("client.coach.grandmaster")
            from client.coach.grandmaster import choose

            character, view["earlier"] = character_of(player), await self.earlier_hands()
            view = as_seen_by(character, view) if character else view
            return await choose(view, self.below_for(view), advise)
        return await in_slices(think(bot_of(player), view, self.below_for(view), advise))

    def is_last(self) -> bool:
        return False

    async def save(self, progress: Progress, action: str) -> bool:
        """Stores an action. Returns False if another tab or device has played on."""
        self._unsaved.append(action)
        return await self._store(progress)

    async def _store(self, progress: Progress) -> bool:
        """Stores the unsaved actions. After a failure they stay in memory, and it tries again."""
        window.clearTimeout(self._timer)
        played: Played = {
            "id": self.head["id"],
            "head": self.head,
            "summary": progress.summary,
            "position": progress.position,
            "edition": self.edition,
        }
        is_real = self.head.get("venue") == "device" and not self.head.get("practice")
        keys = [self.head["id"], _LATEST] if is_real else [self.head["id"]]
        for key in keys:
            _kept_in_memory.pop(key, None)
        try:
            is_current = await append_actions(played, self._unsaved)
        except StorageError:
            for key in keys:
                _kept_in_memory[key] = self
            if feature(window, "indexedDB") is not None:
                self._timer = window.setTimeout(lambda: spawn(self._retry()), _SAVE_AGAIN_AFTER)
            return True
        self._unsaved = []
        # Once play goes quiet, so that a phone put down in mid-hand has sent all that it has.
        wait = 3 * beat() if progress.match.result else _QUIET_BEFORE_UPLOAD
        self._timer = window.setTimeout(lambda: announce("played"), wait)
        return is_current

    async def _retry(self) -> None:
        if self._is_busy:  # with a later action, whose saving takes these along
            return
        self._is_busy = True
        try:
            is_current = await self._store(self.progress)
        finally:
            self._is_busy = False
        if not is_current and self.is_live:
            self.on_moved()
        elif not self._unsaved:
            self.listener(self._frame([]))

    async def is_overtaken(self) -> bool:
        """Whether the stored match is no longer the one on this table. Raises StorageError."""
        while self._is_busy:
            await pause(10)
        position, found = self.progress.position, await load_match(self.head["id"])
        if self._is_busy or self._unsaved or position != self.progress.position:
            return False  # saving makes the same check
        stored = (found[0]["position"], found[0].get("edition", 0)) if found else (0, 0)
        return stored != (position, self.edition)

    async def set_up(self, actions: list[str]) -> None:
        """Begins a new match part of the way in. The talk before the first tile may be left out."""
        for action in actions:
            self.progress = self.progress.advance(action, False)[0]
        self._unsaved = actions[:-1]
        await self.save(self.progress, actions[-1])

    def start(self) -> None:
        self._is_covered = self.is_shared
        if feature(window, "BroadcastChannel") is not None:
            self._channel = window.BroadcastChannel.new("knock-table")
            self._channel.onmessage = self._claimed_elsewhere
            self._channel.postMessage(self.head["id"])
        if self.progress.match.hand is None and self.progress.match.winner is None:
            self.next_hand()
        else:
            self.listener(self._frame([]))
            spawn(self._move_bots())

    def stop(self) -> None:
        Source.stop(self)
        self._turn += 1
        if not self._unsaved:
            window.clearTimeout(self._timer)
        announce("played")
        if self._channel is not None:
            self._channel.close()

    def act(self, action: str) -> None:
        spawn(self._apply(action))

    def next_hand(self) -> None:
        spawn(self._apply(self.next_deal()))

    def play_again(self) -> None:
        if self.progress.match.winner is not None and self.is_live:
            from client.games.yard import rules_for_rematch

            rules = rules_for_rematch(self.progress.match.rules)
            head: Head = {"rules": rules.id, "options": rules.options, "tally": self._tally()}
            head.update({"players": self.head["players"], "viewpoint": self.head.get("viewpoint")})
            if self.head.get("practice"):
                head["practice"] = True
            self.on_rematch(new_local_match(head))

    def uncover(self) -> None:
        """Shows the tiles of the person whose move it is, on a shared phone."""
        seat = self._person_awaited()
        if seat is not None and not self._is_busy:
            self.seat, self._is_covered = seat, False
            self.listener(self._frame([]))

    def cover(self) -> None:
        if self.is_shared and not self._is_covered:
            self._is_covered = True
            self.listener(self._frame([]))

    def _tally(self) -> list[int]:
        """Matches won by each side in this run of rematches."""
        match = self.progress.match
        tally = list(self.head.get("tally") or [0] * match.rules.side_count)
        if match.winner is not None:
            tally[match.winner] += 1
        return tally

    def _frame(self, events: list[Event]) -> Frame:
        match = self.progress.match
        if self.is_shared and self._person_awaited() != self.seat:
            self._is_covered = True
        seat = None if self._is_covered else self.seat
        unsaved = t("This device cannot save. The match lasts until you close the app.")
        is_stored = self.head.get("venue") == "device"
        return {
            "view": seat_view(match, seat),
            "events": seat_events(match, events, seat),
            "players": self.head["players"],
            "is_shared": self.is_shared,
            "anchor": self.seat,
            "pass_to": self._person_awaited() if self._is_covered else None,
            "frozen": self._has_nothing_to_confirm(),
            "tally": self._tally(),
            "is_last": self.is_last(),
            "label": t("Practice") if self.head.get("practice") else self.label,
            "match_id": self.head["id"] if is_stored and not self._unsaved else None,
            "talk_id": self.head["id"],
            "hand": self.progress.summary["deals"],
            "conceded_by": self._conceded_by,
            "notice": unsaved if self._unsaved else None,
        }

    def _person_awaited(self) -> int | None:
        """The seat that should have the phone: its holder's, while they have something to do."""
        seats = [seat for seat in awaited(self.progress.match) if not self._is_bot[seat]]
        return None if not seats else self.seat if self.seat in seats else seats[0]

    def _has_nothing_to_confirm(self) -> bool:
        """Whether the hand is kept without asking: against bots, when it cannot be redealt."""
        match = self.progress.match
        return (
            not self.is_shared
            and phase_of(match) == "keep"
            and len(legal_actions(match, self.seat)) == 1
        )

    def _claimed_elsewhere(self, message: BrowserObject) -> None:
        if message.data == self.head["id"]:
            self.on_moved()

    async def _apply(self, action: str) -> None:
        """Saves an action and then shows it, so no tile is seen that a reload could take back."""
        while self._is_busy:
            await pause(10)
        try:
            progress, events = self.progress.advance(action)
        except RuleError:  # a second tap on something already done
            return
        self._is_busy = True
        self._turn += 1
        try:
            is_current = await self.save(progress, action)
        finally:
            self._is_busy = False
        if not is_current:
            if self.is_live:
                self.on_moved()
            return
        self.progress = progress
        if progress.match.result:
            self._ended[progress.summary["deals"]] = progress.match
        if events[0]["code"] == "conceded":
            self._conceded_by = read_action(action).seat
        await pause()
        frame = self._frame(events)
        await pause()
        was_covered_since = self._is_covered and frame["view"]["seat"] is not None
        self.listener(self._frame(events) if was_covered_since else frame)
        spawn(self._move_bots())

    async def _move_bots(self) -> None:
        """Makes the next move that needs no person. Any other action meanwhile cancels it."""
        if not self.is_live:
            return
        turn, match, began = self._turn, self.progress.match, now()
        await (pause() if turn else after_paint())
        seat = bot_to_act(awaited(match), match.talk.said, self._is_bot)
        if turn != self._turn:
            return
        if seat is None:
            if self._has_nothing_to_confirm():
                await self._apply(f"{self.seat} keep")
            return
        action = await self.bot_action(seat)
        verb = read_action(action).verb
        if verb != "keep":
            await pause(began + (beat() // 2 if verb == "draw" else beat()) - now())
        if turn == self._turn:
            await self._apply(action)
