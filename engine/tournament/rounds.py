"""What an organiser does to rounds. Each function changes the event that it is given."""

from __future__ import annotations

from engine.edits.edit import stable_id
from engine.errors import RuleError
from engine.records.sha256 import sha256
from engine.tournament.about import (
    MOST_IN_A_ROUND_ROBIN,
    MOST_PAIRED,
    USUAL_MATCH,
    checked_setting,
    system_of,
)
from engine.tournament.event import (
    KNOCKOUT_PHASES,
    active_teams,
    all_matches,
    counts_hands,
    is_pending,
    latest_matches,
    number_tables,
    players_of,
)
from engine.tournament.ledger import Ledger, award_byes
from engine.tournament.pairing import next_round
from engine.tournament.people import random_hex
from engine.tournament.standings import has_wrong_finalists
from engine.tournament.systems import round_robin, rounds_for, swiss
from engine.tournament.systems.knockout import Bracket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules
    from engine.tournament.types import Event, EventMatch, Plan
    from engine.types import Below

_MODULUS = 2**31 - 1
MINUTE = 60_000
GRACE = 5 * MINUTE
"""The break between rounds, the warning before time is up, and the least that a clock gives."""


def match_time(event: Event) -> int:
    return event.get("minutes", USUAL_MATCH) * MINUTE


def plan(event: Event) -> Plan:
    """How many teams and tables those waiting for the draw would make, and how long it takes."""
    teams, planned = len(event["players"]) // 2, event["rounds_planned"]
    rounds = rounds_for(event, teams, planned)
    in_swiss = swiss.round_count(teams, planned, bool(event.get("byes")))
    return {
        "teams": teams,
        "tables": teams // 2,
        "rounds": rounds,
        "has_catch_up": system_of(event) == "swiss" and in_swiss > planned,
        "duration": rounds * (match_time(event) + GRACE) - GRACE,
    }


def change_system(event: Event, name: str, value: object) -> None:
    """Changes `system`, `rounds_planned`, `legs` or `playoff`, unless its rounds are paired."""
    ledger, value = Ledger(event), checked_setting(name, value)
    in_first_leg = len(ledger.phases) <= max(0, round_robin.round_count(len(ledger.numbered)))
    is_late = (name == "system" and event["rounds"]) or (name == "legs" and not in_first_leg)
    if ledger.knockout_rounds or (is_late and value != event.get(name)):
        raise RuleError("system_too_late")
    if name == "system":
        event.pop("playoff", None)
    event[name] = value  # type: ignore[literal-required]


def change_game(event: Event, rules: Rules) -> None:
    """Changes the game and its house rules, unless a round is paired."""
    if event["rounds"]:
        raise RuleError("system_too_late")
    event.update({"rules": rules.id, "options": rules.options})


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


def seated_players(event: Event) -> list[str]:
    """Everyone who has or had a table in the latest round."""
    tables = [match for match in latest_matches(event) if len(match["teams"]) == 2]
    return [name for match in tables for side in players_of(event, match) for name in side]


def idle_teams(event: Event) -> list[int]:
    """The teams that could still be given a table in this round: one sitting out, and latecomers.

    In a knockout they come in twos, each a team that had a bye and the latecomer that it meets.
    """
    matches, system = latest_matches(event), system_of(event)
    if system != "swiss" and len(event["rounds"]) != 1:
        return []
    if system == "knockout":
        ties = Bracket(event, Ledger(event)).rounds[0][::-1]
        waiting = [tie["teams"] for tie in ties if tie["is_open"] and tie["match"] is None]
        return [team for teams in waiting for team in teams if team is not None]
    if not any([is_pending(match) and match.get("phase") == system for match in matches]):
        return []
    playing = [team for match in matches if len(match["teams"]) == 2 for team in match["teams"]]
    idle = [team for team in active_teams(event) if team not in playing]
    seated = set(seated_players(event) if idle else [])
    return [team for team in idle if not seated & set(event["members"][team])]


def seat_idle_teams(event: Event, now: int, below: Below) -> None:
    teams = idle_teams(event)[:2]
    if len(teams) == 2:
        matches = event["rounds"][-1]
        match: EventMatch = {"teams": teams, "phase": system_of(event)}
        if teams[1] in Ledger(event).met[teams[0]]:
            match["rematch"] = True
        if "left_before" in matches[0]:
            match["left_before"] = list(matches[0]["left_before"])
        _begin(event, match, now, below)
        others = [each for each in matches if each["teams"][0] not in teams]
        place = len(others)
        if match["phase"] == "knockout":  # which lists its matches in the order of the bracket
            place = [each["teams"][0] in teams for each in [*matches, match]].index(True)
        event["rounds"][-1] = [*others[:place], match, *others[place:]]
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
    if rounds_seen != len(event["rounds"]) or any([is_pending(m) for m in all_matches(event)]):
        return
    ledger, is_first = Ledger(event), not event["rounds"] and system_of(event) != "swiss"
    if is_first:  # a team that has already left gets no number
        ledger.numbered = [team for team in ledger.numbered if team in ledger.active]
        if system_of(event) == "round-robin" and len(ledger.active) > MOST_IN_A_ROUND_ROBIN:
            raise RuleError("too_many_for_round_robin", limit=MOST_IN_A_ROUND_ROBIN)
    phase, matches = next_round(event, _shared_luck(event), ledger)
    if phase == "done" or not matches or rounds_seen >= MOST_PAIRED:
        return
    for match in matches:
        match["phase"] = phase
        if is_first or phase in KNOCKOUT_PHASES:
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
        event["rounds"] = event["rounds"][:-1]
        if event.get("overridden") == rounds_seen - 1:
            event["overridden"] = None
        event["undone"] = event.get("undone", 0) + 1


def _before_latest_round(event: Event) -> Event:
    earlier = event.copy()
    earlier["rounds"] = event["rounds"][:-1]
    return earlier


def can_mend_round(event: Event) -> bool:
    """Whether a correction has left the wrong teams in the latest round, and in no other."""
    earlier = _before_latest_round(event)
    is_decided = not any([is_pending(match) for match in all_matches(earlier)])
    return is_decided and has_wrong_finalists(event) and not has_wrong_finalists(earlier)


def mend_round(event: Event, now: int, below: Below) -> None:
    """Pairs the latest round again after a correction. A match that was right stays as it is."""
    if not can_mend_round(event):
        return
    before, earlier = event["rounds"][-1], _before_latest_round(event)
    earlier["removed"] = list(before[0].get("left_before", event["removed"]))
    pair_next_round(earlier, len(earlier["rounds"]), now, below)
    for matches in earlier["rounds"][len(event["rounds"]) - 1 :]:
        for index, match in enumerate(matches):
            same = [each for each in before if sorted(each["teams"]) == sorted(match["teams"])]
            matches[index] = (same or [match])[0]
        number_tables(matches)
    event["rounds"] = earlier["rounds"]


def swap_teams(event: Event, first: int, second: int, below: Below) -> None:
    """Swaps two teams' places in the latest round. Either may be sitting out, or have no place."""
    matches = latest_matches(event)
    places = [[match for match in matches if team in match["teams"]] for team in (first, second)]
    moved = places[0] + places[1]
    if any([len(match["teams"]) == 2 and not is_pending(match) for match in moved]):
        raise RuleError("already_played")
    if len(Ledger(event).knockout_rounds) > 1:
        raise RuleError("not_reseeded")
    if places[0] != places[1]:
        if system_of(event) != "swiss" and len(event["rounds"]) == 1:  # they exchange numbers
            by = {first: second, second: first}
            drawn = dict.fromkeys([*event["draw"], *range(len(event["teams"]))])
            event["draw"] = [by.get(team, team) for team in drawn]
        for found, leaving, coming in ((places[0], first, second), (places[1], second, first)):
            for match in found:
                reseat(match, leaving, coming, below)
        met = Ledger(_before_latest_round(event)).met
        for match in moved:
            is_swiss = match.get("phase", "swiss") in ("swiss", "catch-up")
            if is_swiss and match["teams"][-1] in met[match["teams"][0]]:
                match["rematch"] = True
        event["overridden"] = len(event["rounds"]) - 1


def clock_end(event: Event, match: EventMatch, now: int) -> int:
    """When a match's time would run out, if it were put on the clock now."""
    return max(match.get("started", now) + match_time(event), now + GRACE)


def put_on_clock(event: Event, match: EventMatch, now: int) -> None:
    if match.get("phase") != "final" and "clock" not in match:
        match["clock"] = clock_end(event, match, now)


def take_off_clock(event: Event, match: EventMatch) -> None:
    """Lets a match be played to its end, unless its game is always on the clock."""
    if not counts_hands(event["rules"]):
        match.pop("clock", None)


def give_byes(event: Event, byes: bool) -> None:
    """Chooses byes or a catch-up round, for those who have already sat out too."""
    phases = Ledger(event).phases
    if "catch-up" in phases:
        raise RuleError("byes_too_late")
    event["byes"] = byes
    for matches, phase in zip(event["rounds"], phases):
        for match in matches if phase == "swiss" else ():
            match.pop("bye", None)
    award_byes(event)
