"""What a socket can ask of the table that it is at. Each checks before it changes anything."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.errors import RuleError
from engine.fields import one_of, required, string, whole
from engine.online.types import Ack, Doubles
from engine.play.actions import TALK, read_action
from engine.records.shuffle import hex_text
from engine.types import Json
from server.codes import digest, tidy_text
from server.refusal import Refusal
from server.relay.event_tables import take_reserved_seat
from server.relay.guests import name_in
from server.relay.notices import notify
from server.relay.roster import MOST_WAITERS, Member
from server.relay.table import Table
from server.relay.visitor import Visitor

REACTIONS = ("hello", "thanks", "laugh", "wow", "back_soon", "good_luck", "good_game")
"""All that can be said during a hand, or among strangers. None of them is about tiles."""
_ON_DOUBLES: tuple[Doubles, ...] = ("ask", "keep", "redeal")
_SLOW_NUDGE_GAP, _LIVE_NUDGE_GAP = 3600, 60


@dataclass
class Asking:
    """One message, and who sent it."""

    table: Table
    visitor: Visitor
    message: Json
    now: float

    def player(self) -> tuple[Member, int]:
        member = self.visitor.member_at(self.table)
        if member is None or member.seat is None:
            raise Refusal("not_seated")
        return member, member.seat

    def require_host(self) -> None:
        if self.player()[0].id != self.table.roster.host or self.table.terms.quick:
            raise Refusal("not_host")

    def require_lobby(self) -> None:
        if self.table.match:
            raise Refusal("already_started")

    def newcomers_name(self) -> str:
        if self.visitor.is_screen:
            raise Refusal("not_now")
        return name_in(self.message)

    def seat_named(self) -> int:
        return whole(required(self.message, "seat"), "seat", 0, self.table.seats[-1])

    def position_answered(self) -> int:
        position = whole(required(self.message, "position"), "position", 0, 10**9)
        match_id = string(required(self.message, "match"), "match", 64)
        place = self.table.playing().place
        if match_id != place.match or position > place.position:
            raise Refusal("stale")
        return position

    def welcome(self, member: Member) -> None:
        self.table.welcome(member, self.visitor.sid, self.visitor.connection, self.now)


def sit(asking: Asking) -> Refusal | None:
    table, devices, name = asking.table, asking.visitor.devices, asking.newcomers_name()
    wanted = one_of(asking.message.get("seat"), "seat", (None, *table.seats))
    look, invited_as = asking.visitor.look(asking.message), asking.visitor.invited_as
    member = (
        take_reserved_seat(table, devices, name, look, wanted, asking.now)
        if table.reservation
        else table.sit(devices, name, look, wanted, asking.now, invited_as)
    )
    if member is None:
        return Refusal("ask_the_desk")
    asking.welcome(member)
    return None


def leave(asking: Asking) -> None:
    asking.table.leave(asking.visitor.member_at(asking.table) or asking.player()[0])


def wait_for_seat(asking: Asking) -> None:
    table, devices, name = asking.table, asking.visitor.devices, asking.newcomers_name()
    member = table.roster.member_among(devices)
    if table.match is None or table.reservation or (member and member.seat is not None):
        raise Refusal("not_now")
    if not member and (not table.seats_to_be_had() or len(table.roster.waiters()) >= MOST_WAITERS):
        raise Refusal("table_full")
    asking.welcome(table.wait(devices, name, asking.visitor.look(asking.message)))


def stop_waiting(asking: Asking) -> None:
    member = asking.visitor.member_at(asking.table)
    if member and member.seat is None:
        asking.table.leave(member)


def give_seat(asking: Asking) -> None:
    """Gives a seat to someone who is waiting, or else to a bot."""
    table, seat, to = asking.table, asking.seat_named(), asking.message.get("to")
    if not table.may_direct(asking.player()[0]):
        raise Refusal("not_host")
    waiter = next((each for each in table.roster.waiters() if each.id == to), None)
    if table.match is None or (to is not None and waiter is None):
        raise Refusal("not_now")
    if seat not in table.seats_to_be_had():
        raise Refusal("seat_taken")
    if waiter:
        table.substitute(seat, waiter, asking.now)
    elif former := table.roster.seated().get(seat):
        former.covered = former.left = True


def come_back(asking: Asking) -> None:
    asking.table.hand_back(asking.player()[0], asking.now)


def draw_partners(asking: Asking) -> None:
    asking.require_host()
    asking.require_lobby()
    asking.table.roster.draw_seats(len(asking.table.seats))


def remove(asking: Asking) -> None:
    roster, seat = asking.table.roster, asking.seat_named()
    asking.require_host()
    asking.require_lobby()
    if (other := roster.seated().get(seat)) and other.id != roster.host:
        roster.put_out(other)
    roster.guests = [guest for guest in roster.guests if guest.seat != seat]


def configure(asking: Asking) -> None:
    """Changes the terms. Whoever may run the table in the host's place can only call in bots."""
    table = asking.table
    terms = table.terms.amended(asking.message)
    if not (terms == replace(table.terms, cover=True) and table.may_direct(asking.player()[0])):
        asking.require_host()
    table.configure(terms, asking.now)


def start(asking: Asking) -> None:
    table = asking.table
    terms, member = table.terms.amended(asking.message), asking.player()[0]
    asking.require_lobby()
    if not table.may_start(member):
        raise Refusal("not_now" if table.reservation else "not_host")
    if table.reservation or table.terms.quick:
        terms = table.terms
    elif member.id != table.roster.host:
        terms = replace(table.terms, bots=terms.bots)
    table.configure(terms, asking.now)
    table.start_match(asking.now)


def share(asking: Asking) -> Ack:
    """Takes a phone's own randomness for the deal that the server has committed to."""
    own = hex_text(required(asking.message, "share"), "share")
    member = asking.player()[0]
    if asking.message.get("commitment") != digest(asking.table.seed):
        raise Refusal("stale")
    member.share = member.share or own
    return {"share": member.share}


def ready(asking: Asking) -> None:
    """Marks a player ready for the next hand, or for a rematch."""
    member = asking.player()[0]
    if asking.position_answered() != asking.table.playing().progress.position:
        raise Refusal("stale")
    asking.table.ready(member, asking.now)


def act(asking: Asking) -> None:
    table, message = asking.table, asking.message
    action_id = string(required(message, "id"), "id", 64)
    action = read_action(string(required(message, "action"), "action", 40))
    slam = one_of(message.get("slam", False), "slam", (False, True))
    member, seat = asking.player()
    if action.seat != seat:
        raise Refusal("not_your_seat")
    position, match = asking.position_answered(), table.playing()
    is_late = position < match.progress.position
    # Seats talk at the same time, so talk may answer any earlier position of the same hand.
    is_same_hand = position > match.summary["checkpoint"]["position"]
    if is_late and not (is_same_hand and action.verb in (*TALK, "redeal", "concede")):
        raise Refusal("stale")
    if table.is_finished and match.phase != "over":
        raise Refusal("not_now")
    tile = f"{action.touching}-{action.leaving} {action.end}".strip()
    tidy = f"{seat} {tile if action.verb == 'play' else action.verb}"
    try:
        table.act(tidy, asking.now, action_id, slam)
    except RuleError:
        if not (is_late and action.verb in TALK):
            raise
        return  # the partner got there first, which is no fault
    member.ran_out = False
    table.hand_back(member, asking.now)


def knock_for_me(asking: Asking) -> None:
    is_on = one_of(required(asking.message, "on"), "on", (True, False))
    asking.player()[0].knock_for_me = is_on


def choose_for_doubles(asking: Asking) -> None:
    """Answers "keep or redeal?" before the deal, so that nobody waits and nothing is given away."""
    choice = one_of(required(asking.message, "choice"), "choice", _ON_DOUBLES)
    asking.player()[0].doubles = choice


def show_name(asking: Asking) -> None:
    """Shows a stranger's own name to the others who have shown theirs, or hides it again."""
    table, message, member = asking.table, asking.message, asking.player()[0]
    is_on = one_of(required(message, "on"), "on", (True, False))
    if not table.terms.quick or table.is_in_hand:
        raise Refusal("not_now")
    member.own = asking.visitor.player(message) if is_on else None
    if table.match and is_on:
        table.match.has_unsaved_result = True  # so that their histories have the names too


def seen(asking: Asking) -> None:
    asking.player()[0].unseen = False


def nudge(asking: Asking) -> Ack:
    table, (member, seat) = asking.table, asking.player()
    late = [other for other in table.waited_for() if other is not member]
    if not late:
        raise Refusal("not_now")
    gap = _SLOW_NUDGE_GAP if table.terms.is_slow else _LIVE_NUDGE_GAP
    late = [other for other in late if other.nudged + gap <= asking.now]
    if not late:
        raise Refusal("too_soon")
    for other in late:
        other.nudged = asking.now
        notify(table, other, "nudge", member.name)
    seats = sorted(other.seat for other in late if other.seat is not None)
    table.announce({"code": "nudge", "from": member.id, "seat": seat, "seats": seats})
    return {"nudged": seats}


def chat(asking: Asking) -> None:
    text = tidy_text(required(asking.message, "text"), "text", 200)
    member, seat = asking.player()
    asking.table.say(
        {"code": "chat", "from": member.id, "name": member.name, "seat": seat, "text": text}
    )


def react(asking: Asking) -> None:
    reaction = one_of(required(asking.message, "reaction"), "reaction", REACTIONS)
    member, seat = asking.player()
    asking.table.announce(
        {"code": "reaction", "from": member.id, "seat": seat, "reaction": reaction}
    )


COMMANDS: dict[str, Callable[[Asking], Ack | Refusal | None]] = {
    "sit": sit,
    "leave": leave,
    "wait": wait_for_seat,
    "unwait": stop_waiting,
    "give_seat": give_seat,
    "back": come_back,
    "draw": draw_partners,
    "remove": remove,
    "configure": configure,
    "start": start,
    "share": share,
    "ready": ready,
    "act": act,
    "knock_for_me": knock_for_me,
    "doubles": choose_for_doubles,
    "show_name": show_name,
    "seen": seen,
    "nudge": nudge,
    "chat": chat,
    "react": react,
}
"""A refusal that is returned, and not raised, is sent once what the command did is stored."""
