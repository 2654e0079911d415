"""What an organiser does to an event. Each function changes the event that it is given."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, sequence, string, whole
from engine.rules import rules_for
from engine.tiles import shuffled
from engine.tournament.event import (
    MOST_ROUNDS,
    MOST_TEAMS,
    Ledger,
    active_teams,
    counts_hands,
    is_pending,
    read_event,
)
from engine.tournament.pairing import next_round

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Below, Json

MINUTE = 60_000
MATCH_TIME = 40 * MINUTE
WARNING_TIME = 35 * MINUTE
_CHANGEOVER = 5 * MINUTE


def desk_event(given: object) -> Json:
    """Any event file, checked and given all that the desk needs."""
    blank: Json = {
        "format": 1,
        "title": "",
        "rules": "cafe",
        "players": [],
        "prizes": [],
        "signed": [],
    }
    event = {**blank, **read_event(given)}
    rules = rules_for(event["rules"], event.get("options"))
    event["options"] = rules.options
    string(event["title"], "title", 200)
    members = event.setdefault("members", [name.split(" & ") for name in event["teams"]])
    for names in [
        *sequence(members, "members", len(event["teams"])),
        event["players"],
        event["prizes"],
        event["signed"],
    ]:
        for name in sequence(names, "a list of names"):
            string(name, "a name", 200)
    for index, match in enumerate([match for matches in event["rounds"] for match in matches]):
        for key in ("started", "clock", "table"):
            whole(mapping(match, "a match").get(key, 0), key, 0, 10**15)
        for key in ("token", "online"):
            string(match.get(key, ""), key, 64)
        sequence(match.get("heard", []), "heard")
        if len(match["teams"]) == 2:
            match.setdefault("token", f"imported{index}")
    for matches in event["rounds"]:
        _number_tables(matches)
    return event


def _number_tables(matches: list[Json]) -> None:
    for table, match in enumerate([match for match in matches if len(match["teams"]) == 2], 1):
        match["table"] = table


def plan(players: int, rounds: int) -> Json:
    teams = players // 2
    has_catch_up = teams % 2 == 1 and rounds % teams != 0
    sittings = rounds + (1 if has_catch_up else 0) + 1
    return {
        "teams": teams,
        "tables": teams // 2,
        "has_catch_up": has_catch_up,
        "duration": sittings * (MATCH_TIME + _CHANGEOVER) - _CHANGEOVER,
    }


def _add_team(event: Json, names: list[str], below: Below) -> None:
    if len(event["teams"]) >= MOST_TEAMS:
        raise RuleError("too_many_teams", limit=MOST_TEAMS)
    event["draw"].insert(below(len(event["draw"]) + 1), len(event["teams"]))
    event["teams"].append(" & ".join(names))
    event["members"].append(names)


def _set_members(event: Json, team: int, names: list[str]) -> None:
    """A team that still goes by its players' names keeps doing so."""
    if event["teams"][team] == " & ".join(event["members"][team]):
        event["teams"][team] = " & ".join(names)
    event["members"][team] = names


def everyone(event: Json) -> list[str]:
    """`players` are those in no team: everybody before the draw, and the reserves after it."""
    return [name for team in active_teams(event) for name in event["members"][team]] + event[
        "players"
    ]


def sign_in(event: Json, name: str, below: Below) -> None:
    """A second person of the same name gets a number."""
    taken, unique, count = [each.lower() for each in everyone(event)], name, 1
    if len(taken) >= 2 * MOST_TEAMS:
        raise RuleError("too_many_teams", limit=MOST_TEAMS)
    while unique.lower() in taken:
        count += 1
        unique = f"{name} ({count})"
    event["players"].append(unique)
    if event["teams"]:
        _seat_latecomers(event, below)


def draw_teams(event: Json, below: Below) -> None:
    if len(event["players"]) < 4 or event["teams"]:
        return
    names = event["players"] if event.get("fixed_pairs") else shuffled(event["players"], below)
    for first in range(0, len(names) - 1, 2):
        _add_team(event, names[first : first + 2], below)
    event["players"] = names[len(names) // 2 * 2 :]
    _seat_latecomers(event, below)


def undo_draw(event: Json) -> None:
    if not event["rounds"]:
        event.update(
            {"players": everyone(event), "teams": [], "members": [], "draw": [], "removed": []}
        )


def _seat_latecomers(event: Json, below: Below) -> None:
    """Before round 2 any two singles make a team; later, only in a removed team's place."""
    waiting, active = event["players"], active_teams(event)
    is_early = len(event["rounds"]) < 2
    has_vacancy = len(active) < event.get("field", 0) and Ledger(event).next_phase() == "swiss"
    threes = [team for team in active if len(event["members"][team]) > 2]
    if (is_early or has_vacancy) and waiting and len(waiting) + len(threes) >= 2:
        if len(waiting) == 1:
            *pair, third = event["members"][threes[0]]
            _set_members(event, threes[0], pair)
            waiting.append(third)
        _add_team(event, waiting[:2], below)
        del waiting[:2]
    elif is_early and waiting and active and not event.get("odd_one_waits"):
        team = active[below(len(active))]
        _set_members(event, team, [*event["members"][team], waiting.pop()])


def swap_players(event: Json, first: str, second: str) -> None:
    """Either may be a reserve."""
    swapped = {first: second, second: first}
    for team in active_teams(event):
        _set_members(event, team, [swapped.get(name, name) for name in event["members"][team]])
    event["players"] = [swapped.get(name, name) for name in event["players"]]


def remove_player(event: Json, name: str, scores: dict[str, list[int]]) -> None:
    """A reserve takes the place. Without one, a team of two cannot go on."""
    if name in event["players"]:
        event["players"].remove(name)
    for team in [team for team in active_teams(event) if name in event["members"][team]]:
        others = [each for each in event["members"][team] if each != name]
        if len(others) < 2 and not event["players"]:
            remove_team(event, team, scores)
            event["players"] += others
        else:
            _set_members(
                event, team, others if len(others) > 1 else [*others, event["players"].pop(0)]
            )


def remove_team(event: Json, team: int, scores: dict[str, list[int]]) -> None:
    """`scores` holds the score so far, by token, of each match that has begun."""
    if team in event["removed"]:
        return
    event["removed"].append(team)
    matches = event["rounds"][-1] if event["rounds"] else []
    resting = [m for m in matches if len(m["teams"]) == 1 and m["teams"][0] not in event["removed"]]
    for match in [match for match in matches if team in match["teams"] and is_pending(match)]:
        if match["token"] in scores or not resting:
            match.update({"forfeit": team, "score": scores.get(match["token"], [0, 0])})
        else:
            _reseat(match, team, resting[0]["teams"][0])
            matches.remove(resting[0])


def _reseat(match: Json, leaving: int, coming: int) -> None:
    match["teams"] = [coming if team == leaving else team for team in match["teams"]]
    if match.get("stand_in") == leaving:
        match["stand_in"] = coming
    if "token" in match:  # a score pad or table made for the old pairing no longer counts
        match["token"] = match["token"][:12] + f"x{match['teams'][0]}x{match['teams'][1]}"
    for key in ("online", "rematch", "heard"):
        match.pop(key, None)


def pair_next_round(event: Json, rounds_seen: int, now: int, below: Below) -> None:
    """Does nothing unless `rounds_seen` is current, so a double tap pairs once."""
    if rounds_seen != len(event["rounds"]) or any(
        [is_pending(m) for r in event["rounds"] for m in r]
    ):
        return
    phase, matches = next_round(event, below)
    for match in matches:
        match["phase"] = phase
        if len(match["teams"]) == 2:
            match.update(
                {"started": now, "token": "".join([hex(below(16))[2:] for _ in range(12)])}
            )
            if counts_hands(event["rules"]) and phase != "final":
                match["clock"] = now + MATCH_TIME
    _number_tables(matches)
    if matches:
        event["rounds"].append(matches)
    if len(event["rounds"]) == 2:
        event["field"] = len(active_teams(event))


def swap_teams(event: Json, first: int, second: int) -> None:
    """In the latest round. Either may be the team that sits out, or one with no place in it."""
    matches = event["rounds"][-1]
    places = [[match for match in matches if team in match["teams"]] for team in (first, second)]
    if any(
        [len(match["teams"]) == 2 and not is_pending(match) for found in places for match in found]
    ):
        raise RuleError("already_played")
    if places[0] != places[1]:
        for found, leaving, coming in ((places[0], first, second), (places[1], second, first)):
            for match in found:
                _reseat(match, leaving, coming)
        met = Ledger({**event, "rounds": event["rounds"][:-1]}).met
        for match in places[0] + places[1]:
            if match["teams"][-1] in met[match["teams"][0]] and match.get("phase") != "final":
                match["rematch"] = True


def find_match(event: Json, token: str) -> Json | None:
    found = [
        match for matches in event["rounds"] for match in matches if match.get("token") == token
    ]
    return found[0] if found else None


def set_score(match: Json, score: list[int] | None) -> None:
    """None takes the result back."""
    if score is not None and score[0] == score[1]:
        raise RuleError("level_score", n=score[0])
    for key in ("score", "forfeit", "disputed"):
        match.pop(key, None)
    if score is not None:
        match["score"] = [whole(points, "a score", 0, 10**6) for points in score]


def hear_result(match: Json, score: list[int]) -> None:
    """From a table. The first one stands; any that differs is left for the organiser to settle."""
    if score in match.get("heard", []) or score[0] == score[1]:
        return
    match["heard"] = [*match.get("heard", []), score]
    if is_pending(match) and len(match["heard"]) == 1:
        match["score"] = score
    elif score != match.get("score"):
        match["disputed"] = True


def put_on_clock(match: Json, now: int) -> None:
    if match.get("phase") != "final" and "clock" not in match:
        match["clock"] = max(match.get("started", now) + MATCH_TIME, now + 5 * MINUTE)


def set_rounds(event: Json, rounds: int) -> None:
    event["rounds_planned"] = whole(rounds, "rounds_planned", 1, MOST_ROUNDS)


def give_byes(event: Json, byes: bool) -> None:
    """Instead of a catch-up round; it applies to those who have already sat out too."""
    ledger = Ledger(event)
    if "catch-up" in ledger.phases:
        raise RuleError("already_played")
    event["byes"] = byes
    for matches, phase in zip(event["rounds"], ledger.phases):
        present = [team for match in matches for team in match["teams"]]
        if phase == "swiss" and byes:
            matches += [
                {"teams": [team], "phase": phase} for team in ledger.active if team not in present
            ]
        for match in matches:
            if len(match["teams"]) == 1:
                match["bye"] = byes
