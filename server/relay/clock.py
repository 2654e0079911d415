"""What a table does by itself as time passes. All of it follows from the stored state."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from engine.bots import bot_to_act
from engine.tournament.event import event_score
from server.relay.notices import remind, stop_waiting_for
from server.relay.table import Table
from server.relay.terms import NIGHT
from server.settings import Settings

_SETTLING_IN = 1.5
"""Seconds between a table filling up and starting by itself, for the last phone's share."""
_STRANGERS_WAIT = 20.0
"""Seconds for which a quick lobby keeps the seat of someone who has lost their signal."""
_EARLIEST_REMINDER = 12 * 3600


class Duty(NamedTuple):
    due: float
    do: Callable[[float], None]


class BotTurn(NamedTuple):
    due: float
    seat: int


def duties(table: Table, settings: Settings) -> Iterator[Duty]:
    """What the table must do and when, in order of precedence. A paused table has nothing."""
    if table.is_paused or table.is_finished:
        return
    yield from _calling_time(table)
    yield from _hold_ups(table) if table.terms.is_slow else _absences(table, settings)
    if table.match is None:
        yield from _starting(table)
    elif table.is_in_hand:
        yield from _forced_moves(table, settings)
    elif not table.waited_for() and any(each.ready for each in table.roster.seated().values()):
        yield Duty(0, table.go_on)
    if table.deadline is not None:
        yield from _deadline(table, table.deadline)


def bot_turn(table: Table, settings: Settings) -> BotTurn | None:
    match = table.match
    if match is None or not any(bots := table.bots()) or table.is_paused:
        return None
    seat = bot_to_act(match.awaited(), match.state.talk.said, bots)
    if seat is None:
        return None
    return BotTurn(table.moved + (0 if match.phase == "keep" else settings.pace), seat)


def next_due(table: Table, settings: Settings) -> float | None:
    turn = bot_turn(table, settings)
    times = [duty.due for duty in duties(table, settings)] + ([turn.due] if turn else [])
    return min(times, default=None)


def stored_due(table: Table, settings: Settings) -> float | None:
    """When a table must be woken if nobody is connected, which only a slow one must."""
    return next_due(table, settings) if table.terms.is_slow else None


def _calling_time(table: Table) -> Iterator[Duty]:
    reservation = table.reservation
    if reservation and reservation.clock is not None and table.phase == "between":
        scores = sorted(event_score(table.rules.id, table.playing().summary))
        if scores[-1] != scores[-2]:  # level sides play one more hand
            yield Duty(reservation.clock, lambda _: table.call_time())


def _absences(table: Table, settings: Settings) -> Iterator[Duty]:
    is_quick_lobby = table.terms.quick and table.match is None
    patience = min(settings.away, _STRANGERS_WAIT) if is_quick_lobby else settings.away
    for member in table.roster.seated().values():
        is_uncovered = table.match is not None and table.terms.cover and not member.covered
        if member.away_since is not None and (is_uncovered or not member.gone):
            yield Duty(member.away_since + patience, partial(table.give_up_on, member))


def _hold_ups(table: Table) -> Iterator[Duty]:
    """Where no bot would step in, a slow table waits for as long as two deadlines would take."""
    host, timer = table.roster.hosting(), table.terms.timer
    needed, since = [], table.moved
    if table.match and not table.terms.cover:  # only a move counts, and not a look
        needed, since = table.waited_for(), max(since, (table.deadline or 0) - timer)
    elif not table.match and host and host.away_since is not None:
        needed = [host] if len(table.roster.seated()) > 1 else []
        since = max(since, host.away_since)
    for member in needed:
        if not member.gone:
            yield Duty(since + timer + max(timer, NIGHT), partial(stop_waiting_for, table, member))


def _starting(table: Table) -> Iterator[Duty]:
    are_all_here = all(member.sockets for member in table.roster.seated().values())
    if not table.free_seats() and (table.reservation or (table.terms.quick and are_all_here)):
        yield Duty(table.moved + _SETTLING_IN, table.start_match)


def _forced_moves(table: Table, settings: Settings) -> Iterator[Duty]:
    for member in table.roster.members.values():
        if action := table.forced_move(member):
            pause = 0 if table.phase == "keep" else settings.pace
            yield Duty(table.moved + pause, partial(table.act, action))


def _deadline(table: Table, deadline: float) -> Iterator[Duty]:
    if table.terms.cover:
        yield Duty(deadline, table.time_out)
    if table.terms.is_slow and not table.is_reminded:
        warning = min(table.terms.timer / 4, _EARLIEST_REMINDER)
        yield Duty(deadline - warning, lambda _: remind(table))
