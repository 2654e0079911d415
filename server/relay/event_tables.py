"""A tournament's tables, whose seats belong to the phones that the desk names."""

from engine.online.types import Look
from engine.play.rules import Rules
from server.refusal import Refusal
from server.relay.reservation import Reservation, SeatRequest
from server.relay.roster import Member
from server.relay.table import Table, choose_seat
from server.relay.table_rows import create_table, load_table
from server.relay.terms import Terms
from server.store.connection import Database

_NOBODY = "nobody "
"""With a seat's number, it stands for the device at a seat whose player has been replaced."""


def open_event_table(
    db: Database, rules: Rules, event: str, names: list[str], holders: list[list[str]]
) -> str:
    return create_table(db, rules, Terms(), reservation=Reservation(event, names, holders))


def seat_requests(db: Database, code: str) -> list[SeatRequest]:
    table = load_table(db, code)
    return list(table.reservation.requests.values()) if table and table.reservation else []


def heed_desk(event: str, clock: float | None, is_decided: bool, table: Table, now: float) -> None:
    """Sets the clock of one of an event's tables, and stops it if the desk has decided it."""
    if reservation := _reserved_by(event, table):
        reservation.clock = clock
        reservation.stopped = (reservation.stopped or "desk") if is_decided else None
        if table.is_finished:
            table.deadline = None


def answer_request(event: str, request_id: str, approve: bool, table: Table, now: float) -> None:
    reservation = _reserved_by(event, table)
    if reservation is None:
        return
    for device, request in list(reservation.requests.items()):
        if request["id"] == request_id:
            del reservation.requests[device]
            if approve and device not in table.roster.members:
                reservation.holders[request["seat"]] = [device]
                _seat(table, reservation, [device], request.get("look", {}), request["seat"], now)


def reserve_seats(
    event: str, names: list[str], holders: list[list[str]], table: Table, now: float
) -> None:
    """Gives the seats to these players. One whose name stays keeps the phones that it had."""
    reservation = _reserved_by(event, table)
    if reservation is None:
        return
    for seat in table.seats:
        before, after = reservation.holders[seat], holders[seat]
        if names[seat] == reservation.names[seat]:
            reservation.holders[seat] = list(dict.fromkeys(before + after))
            continue
        reservation.names[seat], reservation.holders[seat] = names[seat], after
        sitter = table.roster.seated().get(seat)
        if sitter is None:
            continue
        device = table.roster.device_of(sitter)
        if device in after or device.startswith(_NOBODY):
            table.roster.enrol([device], names[seat])
        elif table.match is None:
            table.roster.let_go(sitter)
        else:
            _seat(table, reservation, [f"{_NOBODY}{seat}"], {}, seat, now).absent = True


def take_reserved_seat(
    table: Table, devices: list[str], name: str, look: Look, wanted: int | None, now: float
) -> Member | None:
    """Seats a phone. If the seat is not its own, this asks the desk and returns None."""
    reservation = table.reservation
    assert reservation
    member, permitted = table.roster.member_among(devices), reservation.seats_held_by(devices)
    if member and (table.match or wanted not in permitted):
        return member
    available = [seat for seat in permitted if _sitter(table, seat) in (None, member)]
    if wanted in available or (wanted is None and available):
        return _seat(table, reservation, devices, look, choose_seat(wanted, available), now)
    if wanted is None:
        named = [seat for seat in table.seats if reservation.names[seat].lower() == name.lower()]
        wanted = next(iter(permitted or named), None)
    if wanted is None:  # nothing for a desk to approve
        raise Refusal("seat_taken")
    reservation.ask(devices[0], wanted, name, look)
    return None


def _reserved_by(event: str, table: Table) -> Reservation | None:
    return table.reservation if table.reservation and table.reservation.event == event else None


def _sitter(table: Table, seat: int) -> Member | None:
    member = table.roster.seated().get(seat)
    return None if member is None or table.roster.device_of(member).startswith(_NOBODY) else member


def _seat(
    table: Table, reservation: Reservation, devices: list[str], look: Look, seat: int, now: float
) -> Member:
    former = table.roster.seated().get(seat)
    if former and former is not table.roster.member_among(devices):
        table.roster.let_go(former)
    member = table.roster.enrol(devices, reservation.names[seat])
    member.look = look
    reservation.requests.pop(devices[0], None)
    if table.match:
        table.substitute(seat, member, now)
    else:
        member.seat, table.moved = seat, now
    return member
