"""What a table wants of each player, and when to tell one who is not looking."""

from server.relay.announcements import Notice, NoticeKind
from server.relay.roster import Call, Member
from server.relay.table import Table


def call_for(table: Table, member: Member) -> Call | None:
    phase = table.phase
    if phase == "lobby":
        is_wanted = not table.free_seats() and not table.terms.quick and table.may_start(member)
        return "table_full" if is_wanted else None
    if phase == "over" and member.unseen:
        return "match_over"
    if phase != "over" and table.terms.is_slow and member.covered and not member.left:
        return "paused" if table.is_paused else "covered"
    if member not in table.waited_for():
        return None
    return "your_move" if table.is_in_hand else "hand_over" if phase == "between" else "rematch"


def note_seen(table: Table, member: Member) -> None:
    """Notes that a player has seen the table as it now stands."""
    if not table.is_in_hand:
        member.unseen = False
    if _alerts(table):
        member.alerted = call_for(table, member)


def has_seen(table: Table, member: Member | None) -> bool:
    """Whether `note_seen` would change nothing."""
    if member is None:
        return True
    is_told = not _alerts(table) or member.alerted == call_for(table, member)
    return is_told and (table.is_in_hand or not member.unseen)


def alert_the_absent(table: Table) -> None:
    """Queues a notice for each absent player whom the table wants, once for each call.

    A call made while a socket is open waits for that socket to be found dead.
    """
    for member in table.roster.seated().values() if _alerts(table) else ():
        call = call_for(table, member)
        if call is None:
            member.alerted = None
        elif call != member.alerted and not member.sockets:
            member.alerted = call
            notify(table, member, call)


def remind(table: Table) -> None:
    table.is_reminded = True
    for member in table.waited_for():
        notify(table, member, "deadline")


def stop_waiting_for(table: Table, absentee: Member, now: float) -> None:
    """Gives up on someone who holds up a slow table, and tells the others that they may go on."""
    table.give_up_on(absentee, now)
    for member in table.roster.seated().values():
        if not (member.gone or member.left):
            notify(table, member, "held_up", absentee.name)


def notify(table: Table, member: Member, kind: NoticeKind, about: str = "") -> None:
    others = [each.name for each in table.roster.seated().values() if each is not member]
    if not others and table.match:
        others = [each["name"] for each in table.match.head["players"] if "bot" in each]
    names = [about] if about else others
    table.notices.append(Notice(kind, table.roster.device_of(member), names))


def _alerts(table: Table) -> bool:
    """Whether the table sends notices: a slow one does, and any lobby, whose host may be away."""
    return table.terms.is_slow or table.match is None
