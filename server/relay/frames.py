"""What a socket is told. Tiles leave here only as that member's own view."""

import json
from typing import cast

from engine.online.types import Sitter, State, Waiter, You
from engine.play.view import seat_part, seat_view
from engine.types import Json
from server.codes import digest
from server.relay.announcements import Announcement
from server.relay.roster import Member
from server.relay.table import Table
from server.relay.visitor import Visitor

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Framer:
    """Writes the frame that tells each reader of a change. What all may see is written once."""

    def __init__(self, table: Table, now: float, announcements: list[Announcement]) -> None:
        self._table, self._announcements = table, announcements
        self._state = table.match and table.match.state
        self._is_secret = any(each.private for each in announcements)
        common = cast(Json, _common(table, now, False))
        del common["you"], common["view"], common["events"], common["players"]
        if not self._is_secret:
            common["events"] = [each.event for each in announcements]
        if not table.terms.quick:
            common["players"] = sitters(table, None)
        self._common, self._public = _encode(common)[:-1], ""
        if self._state:
            public = cast(Json, seat_view(self._state, None))
            for key in seat_part(self._state, None):
                del public[key]
            self._public = _encode(public)[1:]

    def text(self, member: Member | None, you: You) -> str:
        seat = you["seat"]
        own: Json = {"you": you}
        if self._is_secret:
            own["events"] = [each.for_seat(seat) for each in self._announcements]
        if self._table.terms.quick:
            own["players"] = sitters(self._table, member)
        if not self._state:
            return f'{self._common},"view":null,{_encode(own)[1:]}'
        own["view"] = seat_part(self._state, seat)  # last, so that the public part can follow it
        return f"{self._common},{_encode(own)[1:-2]},{self._public}}}"


def whole_frame(table: Table, member: Member | None, you: You, now: float) -> State:
    """A frame with the chat so far, and with what is otherwise sent only between hands."""
    frame, seat = _common(table, now, True), you["seat"]
    frame["you"], frame["view"] = you, seat_view(table.match.state, seat) if table.match else None
    frame["players"] = sitters(table, member)
    if member and member.unseen and table.last_hand and table.is_in_hand:
        frame["last_hand"] = {**table.last_hand, "seat": seat}
    return frame


def you_at(table: Table, member: Member | None, visitor: Visitor) -> You:
    devices = visitor.devices
    you: You = {"seat": member.seat if member else None, "shared": bool(member and member.share)}
    if table.match is None or table.club:
        you["removed"] = any(device in table.roster.removed for device in devices)
    if member:
        _add_what_is_theirs(you, table, member)
    elif devices and (kept := table.seat_kept_for(visitor.invited_as)) is not None:
        you["kept_seat"] = kept
    elif table.reservation and devices:
        if held := table.reservation.seats_held_by(devices):
            you["reserved_seat"] = held[0]
        if request := table.reservation.requests.get(devices[0]):
            you["asked"] = request["seat"]
    elif any(device in table.roster.replaced for device in devices):
        you["replaced"] = True
    return you


def _add_what_is_theirs(you: You, table: Table, member: Member) -> None:
    if member.seat is None:
        you["waiting"] = True
        if table.roster.waiters().index(member) < len(table.seats_to_be_had()):
            you["promised"] = True
    if table.may_start(member):
        you["may_start"] = True
    if table.may_direct(member):
        you["may_direct"] = True
    if member.knock_for_me:
        you["knock_for_me"] = True
    if member.ran_out:
        you["ran_out"] = True
    if member.doubles != "ask":
        you["doubles"] = member.doubles
    if table.terms.quick:
        you["alias"] = member.name
    if member.own:
        you["shows_name"] = True


def sitters(table: Table, reader: Member | None) -> list[Sitter | None]:
    seated = table.roster.seated()
    return [
        _person(table, seated[seat], reader) if seat in seated else _bot(table, seat)
        for seat in table.seats
    ]


def milliseconds_until(moment: float | None, now: float) -> int | None:
    return None if moment is None else max(0, round((moment - now) * 1000))


def _common(table: Table, now: float, is_whole: bool) -> State:
    match, terms, is_in_hand = table.match, table.terms, table.is_in_hand
    state: State = {
        "code": table.code,
        "version": table.version,
        "timer": terms.timer,
        "cover": terms.cover,
        "slams": terms.slams,
        "tally": table.tally,
        "paused": table.is_paused,
        "players": [],
        "match": match.id if match else None,
        "position": match.progress.position if match else 0,
        "deadline": milliseconds_until(table.deadline, now),
        "commitment": digest(table.seed),
        "shuffle": None,
        "you": {"seat": None, "shared": False},
        "view": None,
        "events": [],
    }
    if match and match.shuffle:
        state["shuffle"] = {"commitment": match.shuffle["commitment"]}
        if not is_in_hand:
            state["shuffle"] = {**match.shuffle}
    if is_whole or not is_in_hand:
        state["rules"], state["options"] = table.rules.id, table.rules.options
        state["bots"], state["quick"] = terms.bots, terms.quick
        state["reserved"] = table.reservation.names if table.reservation else None
    if is_whole:
        state["chat"] = table.chat
    _add_what_applies(state, table, now)
    return state


def _add_what_applies(state: State, table: Table, now: float) -> None:
    reservation = table.reservation
    if table.terms.is_slow:
        state["slow"] = True
    if not table.seats_to_be_had():
        state["full"] = True
    if waiters := table.roster.waiters():
        state["waiting"] = [_waiter(member) for member in waiters]
    if table.roster.guests:
        state["guests"] = [guest.shown() for guest in table.roster.guests]
    if table.club:
        state["club"] = table.club
    if table.match and table.match.counted:
        state["counted"] = table.match.counted
    if table.match and table.match.conceded_by is not None:
        state["conceded_by"] = table.match.conceded_by
    if reservation and reservation.event:
        state["event"], state["stopped"] = reservation.event, reservation.stopped
        state["clock"] = milliseconds_until(reservation.clock, now)


def _bot(table: Table, seat: int) -> Sitter | None:
    if table.match is None:
        return None
    player = table.match.head["players"][seat]
    if "bot" in player:
        return cast(Sitter, player)
    return {"name": player["name"], "bot": table.terms.bots}  # they were put out in mid-match


def _person(table: Table, member: Member, reader: Member | None) -> Sitter:
    sitter = cast(Sitter, {"id": member.id, **member.seen_by(reader)})
    if table.roster.host == member.id:
        sitter["host"] = True
    if not member.sockets:
        sitter["away"] = True
    if member.gone:
        sitter["gone"] = True
    if member.is_played_by_bot:
        sitter["covered"] = True
    if member.ready:
        sitter["ready"] = True
    if member.left:
        sitter["left"] = True
    return sitter


def _waiter(member: Member) -> Waiter:
    waiter = cast(Waiter, {"id": member.id, **member.seen_by(None)})
    if not member.sockets:
        waiter["away"] = True
    return waiter
