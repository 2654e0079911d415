"""What an organiser does to rounds. Each function changes the event that it is given."""

from __future__ import annotations

from engine.edits.edit import stable_id
from engine.errors import RuleError
from engine.records.sha256 import sha256
from engine.tournament.about import USUAL_MATCH
from engine.tournament.event import (
    Ledger,
    active_teams,
    all_matches,
    award_byes,
    counts_hands,
    is_pending,
    latest_matches,
    number_tables,
)
from engine.tournament.people import random_hex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import Event, EventMatch, Plan, Results
    from engine.types import Below

_MODULUS = 2**31 - 1
MINUTE = 60_000
GRACE = 5 * MINUTE
"""The break between rounds, the warning before time is up, and the least that a clock gives."""


def match_time(event: Event) -> int:
    return event.get("minutes", USUAL_MATCH) * MINUTE


def plan(event: Event) -> Plan:
    """How many teams and tables those waiting for the draw would make, and how long it takes."""
    teams, rounds = len(event["players"]) // 2, event["rounds_planned"]
    has_catch_up = teams % 2 == 1 and rounds % teams != 0 and not event.get("byes")
    sittings = rounds + (1 if has_catch_up else 0) + 1
    return {
        "teams": teams,
        "tables": teams // 2,
        "has_catch_up": has_catch_up,
        "duration": sittings * (match_time(event) + GRACE) - GRACE,
    }


def give_tokens(event: Event, below: Below) -> None:
    """Gives a secret token to each table that has none."""
    for match in all_matches(event):
        if len(match["teams"]) == 2 and "token" not in match:
            match["token"] = random_hex(below, 16)


def reseat(match: EventMatch, leaving: int, coming: int, below: Below) -> None:
    """Gives one team's seats in a match to another."""
    match["teams"] = [coming if team == leaving else team for team in match["teams"]]
    if match.get("stand_in") == leaving:
        match["stand_in"] = coming
    if "token" in match:  # a score pad or table made for the old pairing no longer counts
        match["token"] = random_hex(below, 16)
    match.pop("players", None)
    match.pop("other_tokens", None)
    match.pop("online", None)
    match.pop("heard", None)
    match.pop("disputed", None)
    match.pop("rematch", None)


def _begin(event: Event, match: EventMatch, now: int, below: Below) -> None:
    match.update({"started": now, "token": random_hex(below, 16)})
    if counts_hands(event["rules"]) and match["phase"] != "final":
        match["clock"] = now + match_time(event)


def idle_teams(event: Results) -> list[int]:
    """The teams with no table in the Swiss round being played: one sitting out, and latecomers."""
    matches = latest_matches(event)
    if not any([is_pending(match) and match.get("phase") == "swiss" for match in matches]):
        return []
    playing = [team for match in matches if len(match["teams"]) == 2 for team in match["teams"]]
    return [team for team in active_teams(event) if team not in playing]


def seat_idle_teams(event: Event, now: int, below: Below) -> None:
    teams = idle_teams(event)[:2]
    if len(teams) == 2:
        match: EventMatch = {"teams": teams, "phase": "swiss"}
        if teams[1] in Ledger(event).met[teams[0]]:
            match["rematch"] = True
        _begin(event, match, now, below)
        others = [each for each in event["rounds"][-1] if each["teams"][0] not in teams]
        event["rounds"][-1] = [*others, match]
        number_tables(event["rounds"][-1])


def _shared_luck(event: Event) -> Below:
    """Random numbers seeded by the event's ids, so that two officials pair round 1 alike."""
    seed = stable_id([event.get("id"), event["team_ids"][:1], event.get("undone", 0)])
    state = int(sha256(seed)[:7], 16) + 1

    def below(limit: int) -> int:
        nonlocal state
        state = state * 48271 % _MODULUS  # Park and Miller's generator
        return state * limit // _MODULUS

    return below


def pair_next_round(event: Event, rounds_seen: int, now: int, below: Below) -> None:
    """Pairs the next round if `rounds_seen` is current, so that a double tap pairs once."""
    from engine.tournament.pairing import next_round  # which the room never has to load

    if rounds_seen != len(event["rounds"]) or any([is_pending(m) for m in all_matches(event)]):
        return
    phase, matches = next_round(event, _shared_luck(event))
    if phase == "done" or not matches:
        return
    for match in matches:
        match["phase"] = phase
        if phase == "final":
            match["left_before"] = list(event["removed"])
        if len(match["teams"]) == 2:
            _begin(event, match, now, below)
    number_tables(matches)
    event["rounds"].append(matches)
    if len(event["rounds"]) == 2:
        event["field"] = len(active_teams(event))


def undo_round(event: Event, rounds_seen: int) -> None:
    """Drops the latest round, if `rounds_seen` is current."""
    if rounds_seen == len(event["rounds"]):
        event.update({"rounds": event["rounds"][:-1], "overridden": None})
        event["undone"] = event.get("undone", 0) + 1


def swap_teams(event: Event, first: int, second: int, below: Below) -> None:
    """Swaps two teams' places in the latest round. Either may be sitting out, or have no place."""
    matches = latest_matches(event)
    places = [[match for match in matches if team in match["teams"]] for team in (first, second)]
    moved = places[0] + places[1]
    if any([len(match["teams"]) == 2 and not is_pending(match) for match in moved]):
        raise RuleError("already_played")
    if places[0] != places[1]:
        for found, leaving, coming in ((places[0], first, second), (places[1], second, first)):
            for match in found:
                reseat(match, leaving, coming, below)
        earlier = event.copy()
        earlier["rounds"] = event["rounds"][:-1]
        met = Ledger(earlier).met
        for match in moved:
            if match["teams"][-1] in met[match["teams"][0]] and match.get("phase") != "final":
                match["rematch"] = True
        event["overridden"] = len(event["rounds"]) - 1


def put_on_clock(event: Event, match: EventMatch, now: int) -> None:
    if match.get("phase") != "final" and "clock" not in match:
        match["clock"] = max(match.get("started", now) + match_time(event), now + GRACE)


def give_byes(event: Event, byes: bool) -> None:
    """Chooses byes or a catch-up round, for those who have already sat out too."""
    if "catch-up" in Ledger(event).phases:
        raise RuleError("byes_too_late")
    event["byes"] = byes
    for match in all_matches(event):
        match.pop("bye", None)
    award_byes(event)
