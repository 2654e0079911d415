"""One online table: its people and its match. It knows no socket, database or clock."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.cast import bot_of
from engine.online.types import ChatLine, Look, Slammed, TableEvent, TablePhase
from engine.play.actions import read_action
from engine.play.rules import Rules
from engine.play.types import Event, View
from engine.play.view import legal_actions, seat_view
from engine.records.shuffle import derived_deal
from engine.records.types import Shuffle
from server.codes import digest
from server.refusal import Refusal
from server.relay.aliases import new_alias
from server.relay.announcements import Announcement, Notice, announcements_of
from server.relay.guests import Guest
from server.relay.reservation import Reservation
from server.relay.roster import Connection, Member, Roster
from server.relay.table_match import TableMatch, begin_match
from server.relay.terms import NIGHT, Terms

_CHAT_KEPT = 20


def _new_seed() -> str:
    return secrets.token_hex(16)


@dataclass
class Table:
    code: str
    rules: Rules
    terms: Terms
    club: str | None = None
    reservation: Reservation | None = None
    request: str | None = None
    """The id of the message that opened it, by which a repeat is known."""
    roster: Roster = field(default_factory=Roster)
    match: TableMatch | None = None
    tally: list[int] = field(default_factory=list)
    chat: list[ChatLine] = field(default_factory=list)
    seed: str = field(default_factory=_new_seed)
    """The server's seed for the next deal."""
    moved: float = 0.0
    deadline: float | None = None
    is_reminded: bool = False
    last_hand: View | None = None
    """The end of the last hand, kept after the next deal for those who have not seen it."""
    version: int = 0
    announcements: list[Announcement] = field(default_factory=list)
    """What has happened since the table was last stored."""
    notices: list[Notice] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.tally = self.tally or [0] * self.rules.side_count

    @property
    def seats(self) -> range:
        return range(self.rules.seat_count)

    @property
    def phase(self) -> TablePhase:
        return self.match.phase if self.match else "lobby"

    @property
    def is_in_hand(self) -> bool:
        return self.phase in ("keep", "choose", "play")

    @property
    def is_finished(self) -> bool:
        """Whether an event's table is done: its one match is over, or was stopped."""
        if not self.reservation or self.is_in_hand:
            return False
        return self.phase == "over" or self.reservation.stopped is not None

    @property
    def is_paused(self) -> bool:
        """Whether nobody is playing: none is connected or, at a slow table, bots cover all."""
        players = self.roster.seated().values()
        if self.terms.is_slow:
            return all(member.covered for member in players)
        return not any(member.sockets for member in players)

    def playing(self) -> TableMatch:
        if self.match is None:
            raise Refusal("not_now")
        return self.match

    def free_seats(self) -> list[int]:
        seated = self.roster.seated()
        return [seat for seat in self.seats if seat not in seated]

    def unkept_seats(self) -> list[int]:
        kept = [guest.seat for guest in self.roster.guests]
        return [seat for seat in self.free_seats() if seat not in kept]

    def seats_to_be_had(self) -> list[int]:
        """The seats that no person has, or that someone has given up."""
        if self.match is None:
            return self.free_seats()
        if self.reservation:
            return []
        given_up = [seat for seat, each in self.roster.seated().items() if each.left or each.gone]
        return self.free_seats() + given_up

    def bots(self) -> list[bool]:
        """Which seats a bot is playing, as their owner or as cover."""
        seated = self.roster.seated()
        return [seat not in seated or seated[seat].is_played_by_bot for seat in self.seats]

    def bot_at(self, seat: int) -> str:
        """The character who has a seat, or else the level that covers for its person."""
        player = self.playing().head["players"][seat]
        return bot_of(player) if "bot" in player else self.terms.bots

    def waited_for(self) -> list[Member]:
        """The people who must do something before play can go on."""
        if self.match is None or self.is_finished:
            return []
        players = [each for each in self.roster.seated().values() if not each.is_played_by_bot]
        if self.is_in_hand:
            seats = self.match.awaited()
            return [each for each in players if each.seat in seats and not self.forced_move(each)]
        if self.phase == "over" and not any(each.ready for each in players):
            return []
        return [each for each in players if not each.ready]

    def forced_move(self, member: Member) -> str | None:
        """The knock, draw, keep or redeal that this player has asked to have made for them."""
        has_chosen = self.terms.is_slow and member.doubles != "ask"
        if not (member.knock_for_me or has_chosen) or self.match is None or member.seat is None:
            return None
        legal = legal_actions(self.match.state, member.seat)
        verb = read_action(legal[0]).verb if legal else None
        if verb == "keep" and has_chosen:
            return legal[-1] if member.doubles == "redeal" else legal[0]
        return legal[0] if verb in ("pass", "draw") and member.knock_for_me else None

    def open_for(self) -> str | None:
        """The game that strangers may join this table for."""
        is_open = self.terms.quick and not self.match and self.free_seats()
        return self.rules.id if is_open and not self.is_paused else None

    def may_direct(self, member: Member) -> bool:
        """Whether a member may run the table.

        The host may. So may any player, once the host or someone who holds up the match has gone.
        """
        host = self.roster.hosting()
        if member.seat is None or host is None or self.terms.quick:
            return False
        return host is member or host.gone or any(map(self._holds_up, self.roster.members.values()))

    def _holds_up(self, member: Member) -> bool:
        """Whether a slow table with no cover has given up on a move that it still needs."""
        may_be_held_up = self.terms.is_slow and not self.terms.cover
        return may_be_held_up and member.gone and member in self.waited_for()

    def may_start(self, member: Member) -> bool:
        if self.match or member.seat is None:
            return False
        is_full = not self.free_seats()
        if self.reservation:
            return is_full and not self.is_finished
        return self.terms.quick or self.may_direct(member) or (self.terms.is_slow and is_full)

    # Coming and going

    def welcome(self, member: Member, sid: str, connection: Connection, now: float) -> None:
        if member.seat is not None and self.is_paused and not self.terms.is_slow:
            self._begin_absences(now)  # time stood still while nobody was here
            self._restart_timer(now)
        still_holds_up = self._holds_up(member)
        member.connect(sid, connection)
        self.hand_back(member, now)
        member.gone = still_holds_up

    def hand_back(self, member: Member, now: float) -> None:
        """Gives a person their seat back from the bot that may have been playing it."""
        was_paused, was_played = self.is_paused, member.is_played_by_bot
        member.take_control()
        is_their_turn = self.is_in_hand and member.seat in self.playing().awaited()
        if was_played and (was_paused or is_their_turn):
            self._restart_timer(now)
        self._limit_deadline(now)

    def sit(
        self,
        devices: list[str],
        name: str,
        look: Look,
        wanted: int | None,
        now: float,
        invited_as: str | None = None,
    ) -> Member:
        if self.match:
            raise Refusal("already_started")
        member = self.roster.member_among(devices)
        own = [member.seat if member else None, self.seat_kept_for(invited_as)]
        seat = choose_seat(wanted, [each for each in own if each is not None] + self.unkept_seats())
        member = self._enrol(devices, name, look, [])
        member.seat, self.moved = seat, now
        self.release_seat(invited_as)
        if not self.terms.quick:
            self.roster.host = self.roster.host or member.id
        return member

    def wait(self, devices: list[str], name: str, look: Look) -> Member:
        return self._enrol(devices, name, look, self._bots_names())

    def follow_profile(self, member: Member, name: str, look: Look) -> None:
        """Takes up a member's new name and face. A desk's names and made-up ones stay."""
        if not (self.terms.quick or self.reservation):
            if "person" in member.look:
                look = {**look, "person": member.look["person"]}
            self._enrol([self.roster.device_of(member)], name, look, self._bots_names())

    def _bots_names(self) -> list[str]:
        players = self.match.head["players"] if self.match else []
        return [each["name"] for each in players if "bot" in each]

    def _enrol(self, devices: list[str], name: str, look: Look, taken: list[str]) -> Member:
        """Finds or makes a member. Among strangers they go by a made-up name, and nothing else."""
        if self.terms.quick:
            known = self.roster.member_among(devices)
            name, look = known.name if known else new_alias(), {}
        member = self.roster.enrol(devices, name, taken)
        member.look = look
        return member

    def seat_kept_for(self, person: str | None) -> int | None:
        return next((guest.seat for guest in self.roster.guests if guest.person == person), None)

    def keep_seat(self, guest: Guest) -> None:
        """Keeps a seat for a guest, unless they have one."""
        if self.match:
            raise Refusal("already_started")
        present = [member.look.get("person") for member in self.roster.members.values()]
        if guest.person not in present and self.seat_kept_for(guest.person) is None:
            seat = choose_seat(guest.seat, self.unkept_seats())
            self.roster.guests.append(guest._replace(seat=seat))

    def keep_seats(self, guests: Iterable[Guest]) -> None:
        for guest in sorted(guests, key=lambda guest: guest.seat is None):
            self.keep_seat(guest)

    def release_seat(self, person: str | None) -> None:
        self.roster.guests = [guest for guest in self.roster.guests if guest.person != person]

    def leave(self, member: Member) -> None:
        """Lets a member go. In a match the seat stays theirs, and a bot plays it at any table."""
        if self.match is None or member.seat is None:
            self.roster.let_go(member)
            return
        member.covered = member.left = member.dismissed = True
        member.ready = member.unseen = False
        if self.roster.host == member.id:
            self.roster.hand_on_hosting(member)

    def give_up_on(self, member: Member, now: float) -> None:
        """Marks a member as gone, after too long away. In a lobby they keep their seat."""
        member.gone = True
        if self.match is None:
            if self.terms.quick:
                self.roster.let_go(member)
            return
        member.covered = member.covered or self.terms.cover
        if self.roster.host == member.id:
            self.roster.hand_on_hosting(member)

    def substitute(self, seat: int, member: Member, now: float) -> None:
        """Seats a member in mid-match, in place of a bot or of whoever has the seat."""
        former = self.roster.seated().get(seat)
        member.seat, member.substitute, member.covered = seat, True, True
        if former:
            self.roster.replace(former)
        if not member.sockets:
            member.away_since = now
        self.playing().is_substituted = True
        if self.terms.is_slow:
            self.moved = now  # the wait for them begins
        self.hand_back(member, now)

    def unlink(self, removed: str, remover: str, now: float) -> None:
        """Hands a removed device's claims to the device that removed it."""
        self.roster.unlink(removed, remover, now)
        if self.reservation:
            self.reservation.unlink(removed, remover)

    def reopen(self, now: float) -> None:
        """Takes up a table from a receipt. Its next deal may have been made since, and seen."""
        self.seed = _new_seed()
        for member in self.roster.members.values():
            member.sockets, member.share = {}, ""
        self._begin_absences(now)
        self._restart_timer(now)

    def _begin_absences(self, now: float) -> None:
        for member in self.roster.members.values():
            if not member.sockets:
                member.away_since = now

    # Time

    def configure(self, terms: Terms, now: float) -> None:
        before, self.terms = self.terms, terms
        if before.is_slow != terms.is_slow:
            self._begin_absences(now)
        if (before.cover, before.is_slow) != (terms.cover, terms.is_slow):
            for member in self.roster.seated().values():
                member.gone = member.gone and before.is_slow == terms.is_slow
                member.covered = member.left or (member.gone and terms.cover)
                member.stood_in = False
        if (before.timer, before.cover) != (terms.timer, terms.cover):
            self._restart_timer(now)

    def allow_for_sleep(self, seconds: float, now: float) -> None:
        """Gives back time during which the server was asleep, and nobody could play."""
        self._begin_absences(now)
        if self.deadline is not None:
            self.deadline = (
                self.deadline + seconds if self.terms.is_slow else now + self.terms.timer
            )

    def catch_up_with(self, now: float) -> None:
        """Brings back to now whatever a clock that was set back has left in the future."""
        self.moved = min(self.moved, now)
        for member in self.roster.members.values():
            member.nudged, member.missed_at = min(member.nudged, now), min(member.missed_at, now)
            member.away_since = member.away_since and min(member.away_since, now)
        self._limit_deadline(now)

    def _limit_deadline(self, now: float) -> None:
        if self.deadline is not None and self.deadline > now + self.terms.timer:
            self.deadline = min(self.deadline, self._fresh_deadline(now))

    def _fresh_deadline(self, now: float) -> float:
        """When a turn that began now would end. A night's sleep costs only one deadline."""
        late = [each for each in self.waited_for() if each.missed] if self.terms.is_slow else []
        return max([now + self.terms.timer, *(each.missed_at + NIGHT for each in late)])

    def _restart_timer(self, now: float) -> None:
        """Sets the deadline afresh. Between hands, a live table waits until somebody is ready."""
        players, runs = self.roster.seated().values(), self.is_in_hand
        if self.match and not runs and not self.is_finished and self.terms.cover:
            is_slow_break = self.terms.is_slow and self.phase == "between"
            runs = is_slow_break or any(member.ready for member in players)
        self.deadline = self._fresh_deadline(now) if runs and self.terms.timer else None
        self.is_reminded = False

    def time_out(self, now: float) -> None:
        match, late = self.playing(), self.waited_for()
        if match.phase == "choose":
            self.act(f"{match.state.talk.openers[0]} claim", now)
            return
        for member in late:
            self._note_missed_deadline(member, now)
        if self.is_in_hand:
            self.deadline = None
        else:
            self.go_on(now)

    def _note_missed_deadline(self, member: Member, now: float) -> None:
        """Covers for a late player. At a slow table, one busy day costs only one move."""
        member.missed, member.missed_at, member.ran_out = member.missed + 1, now, self.is_in_hand
        if self.terms.is_slow and member.missed > 1:
            self.give_up_on(member, now)
        elif self.terms.is_slow:
            member.stood_in = self.is_in_hand
        elif self.phase != "between":
            member.covered = True

    def call_time(self) -> None:
        assert self.reservation
        self.reservation.stopped, self.deadline = "time", None
        self.playing().has_unsaved_result = True

    # Play

    def ready(self, member: Member, now: float) -> None:
        if self.is_in_hand or self.is_finished:
            raise Refusal("not_now")
        self.hand_back(member, now)
        if self.phase == "over" and not self.waited_for():
            self.moved = now  # the wait for a rematch begins
        member.ready, member.unseen = True, False
        if self.deadline is None:
            self._restart_timer(now)

    def go_on(self, now: float) -> None:
        if self.phase == "between":
            self._deal(now)
        else:
            self.start_match(now)

    def start_match(self, now: float) -> None:
        self._change_places()
        self._keep_last_hand()
        self.match = begin_match(self.code, self.rules, self.roster, self.terms.bots, now)
        self._deal(now)

    def _change_places(self) -> None:
        """Reseats for a new match.

        Those who left lose their seats, as do the gone if anyone waits.
        """
        roster, is_slow = self.roster, self.terms.is_slow
        roster.guests = []
        for member in roster.seated().values():
            if is_slow and not self.match:
                member.gone = member.covered = False
            is_ghost = self.terms.quick and not self.match and not member.sockets
            has_declined = self.match is not None and not member.ready
            member.absent = has_declined or not (member.sockets or is_slow)
            member.substitute = False
            if member.left or is_ghost:
                roster.let_go(member)
        for waiter in roster.waiters():
            if (waiter.sockets or is_slow) and (seats := self.seats_to_be_had()):
                former, waiter.seat = roster.seated().get(seats[0]), seats[0]
                if former:
                    roster.replace(former)

    def _keep_last_hand(self) -> None:
        view = self.match and seat_view(self.match.state, None)
        if not any(member.unseen for member in self.roster.members.values()):
            self.last_hand = None
        elif view and (view["turned_up"] or view["winner"] is not None):
            self.last_hand = view
        elif view and view["result"]:  # a new deal matters less than a result that is still unseen
            self.last_hand = self.last_hand or view

    def _deal(self, now: float) -> None:
        self._keep_last_hand()
        seated = self.roster.seated()
        shares = [seated[seat].share if seat in seated else "" for seat in self.seats]
        seed, self.seed = self.seed, _new_seed()
        for member in self.roster.members.values():
            member.ready, member.share = False, ""
        shuffle: Shuffle = {"commitment": digest(seed), "seed": seed, "shares": shares}
        self._apply(derived_deal(seed, shares, digest, self.rules), now, None, shuffle)

    def act(
        self, action: str, now: float, action_id: str | None = None, slam: bool = False
    ) -> None:
        """Plays an action. Raises RuleError, having changed nothing, if it is illegal."""
        first = len(self.announcements)
        events = self._apply(action, now, action_id, None)
        played, parsed = events[0], read_action(action)
        if parsed.verb == "concede":
            self.playing().conceded_by = parsed.seat
        if slam and played["code"] == "played" and self._may_show_slam(parsed.seat):
            slammed: Slammed = {**played, "slam": True}
            self.announcements[first] = Announcement(slammed, [])

    def act_as_bot(self, action: str, now: float) -> None:
        match, seat = self.playing(), read_action(action).seat
        match.bot_moves[seat] += len(legal_actions(match.state, seat)) > 1
        self.act(action, now)

    def _may_show_slam(self, seat: int) -> bool:
        """Whether a seat's slam is shown. Any but the last could be a signal to a partner."""
        return self.terms.slams == "any" or not seat_view(self.playing().state, seat)["tiles"]

    def _apply(
        self, action: str, now: float, action_id: str | None, shuffle: Shuffle | None
    ) -> list[Event]:
        match = self.playing()
        before = match.phase
        events = match.advance(action, action_id, shuffle)
        self.moved = now
        self.announcements += announcements_of(match.state, events)
        for seat, member in self.roster.seated().items():
            if member.stood_in and (before != match.phase or seat not in match.awaited()):
                member.stood_in = False
            if before != match.phase and not member.covered:
                member.alerted = None
        last = events[-1]
        if last["code"] == "won":
            self.tally[last["side"]] += 1
        if self.terms.is_slow and not self.is_in_hand:
            self._hold_result(last["code"] == "ended" and last["end"] == "redeal")
        if before == "play" or before != match.phase:  # seats that decide together share a deadline
            self._restart_timer(now)
        return events

    def _hold_result(self, is_redeal: bool) -> None:
        """Has a slow table show everyone how the hand ended. A new deal waits for no more."""
        players = self.roster.seated().values()
        for member in players if is_redeal else ():
            member.ready = member.doubles != "ask" and not (member.sockets or member.covered)
        if not any(member.unseen for member in players):
            self.last_hand = None
        elif is_redeal:
            return
        for member in players:
            member.unseen = member.unseen or not (member.left or member.absent)

    def announce(self, event: TableEvent) -> None:
        self.announcements.append(Announcement(event, []))

    def say(self, line: ChatLine) -> None:
        if self.terms.quick:
            raise Refusal("phrases_only")
        if self.is_in_hand:
            raise Refusal("no_talking")
        self.chat = [*self.chat[1 - _CHAT_KEPT :], line]
        self.announce(line)


def choose_seat(wanted: int | None, available: list[int]) -> int:
    if wanted is None and not available:
        raise Refusal("table_full")
    if wanted is not None and wanted not in available:
        raise Refusal("seat_taken")
    return available[0] if wanted is None else wanted
