"""What a table does by itself as time passes. All of it follows from the stored state."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.bots import bot_to_act
from engine.play.view import awaited
from engine.tournament.event import event_score
from engine.types import Json
from server.relay.presence import give_up_seat, hand_on_hosting
from server.relay.table import Table
from server.settings import Settings

_SETTLING_IN = 1.5
"""Seconds between a table filling up and starting by itself, for the last phone's share."""


def duties(table: Table, settings: Settings) -> Iterator[tuple[float, Callable[[float], None]]]:
    """When each thing falls due, and the function that does it. A paused table has none."""
    if table.is_paused() or (table.state["stopped"] and not table.is_in_hand):
        return
    state, seated, phase = table.state, table.seated(), table.phase
    if state["clock"] is not None and phase == "between":
        ours, theirs = event_score(state["rules"], state["summary"])
        if ours != theirs:  # level sides play one more hand
            yield state["clock"], partial(_call_time, table)
    for member in seated.values():
        if member["away_since"] is None:
            continue
        due = member["away_since"] + settings.away
        if state["host"] == member["id"]:
            yield due, partial(_replace_host, table, member)
        is_coverable = phase != "lobby" and state["cover"] and not member["covered"]
        if is_coverable or (phase == "lobby" and state["quick"]):
            yield due, partial(_unseat, table, member)
    if phase == "lobby":
        if len(seated) == 4 and (state["quick"] or state["reserved"]):
            yield state["moved"] + _SETTLING_IN, table.start_match
    elif not table.is_in_hand:
        go_on = table.deal if phase == "between" else table.start_match
        ready = [member["ready"] for member in seated.values() if not member["covered"]]
        if ready and all(ready):
            yield 0, go_on
        elif state["deadline"] and state["cover"] and phase == "between":
            yield state["deadline"], go_on
    elif state["deadline"] and state["cover"]:
        yield state["deadline"], partial(_time_out, table)


def bot_turn(table: Table, settings: Settings) -> tuple[float, int] | None:
    """When a bot is next to act, and for which seat."""
    if table.progress is None or table.is_paused():
        return None
    match = table.progress.match
    seat = bot_to_act(awaited(match), match.talk.said, table.bots())
    if seat is None:
        return None
    return table.state["moved"] + (0 if table.phase == "keep" else settings.pace), seat


def heed_desk(event: str, clock: float | None, is_decided: bool, table: Table, now: float) -> None:
    """A tournament's desk sets the clock of its own tables, and stops those it has decided."""
    state = table.state
    if state["event"] == event:
        stopped = (state["stopped"] or "desk") if is_decided else None
        state.update(clock=clock, stopped=stopped)
        table.is_changed = True


def _call_time(table: Table, now: float) -> None:
    table.state.update(stopped="time", deadline=None)
    table.is_changed = True


def _replace_host(table: Table, host: Json, now: float) -> None:
    hand_on_hosting(table, host)
    table.is_changed = True


def _unseat(table: Table, member: Json, now: float) -> None:
    give_up_seat(table, member)


def _time_out(table: Table, now: float) -> None:
    assert table.progress
    match, seated = table.progress.match, table.seated()
    if table.phase == "choose":
        table.apply(f"{match.talk.openers[0]} claim", now)
        return
    for seat in awaited(match):
        if seat in seated:
            seated[seat]["covered"] = True
    table.state["deadline"] = None
    table.is_changed = True
