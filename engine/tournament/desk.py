"""What an organiser does to rounds and results. Each function changes what it is given."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, sequence, string, whole
from engine.games import rules_for
from engine.tournament.event import (
    MOST_ROUNDS,
    Ledger,
    active_teams,
    counts_hands,
    is_pending,
    latest_matches,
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
    event["revision"] = whole(event.get("revision", 0), "revision", 0, 10**9)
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


def reseat(match: Json, leaving: int, coming: int) -> None:
    match["teams"] = [coming if team == leaving else team for team in match["teams"]]
    if match.get("stand_in") == leaving:
        match["stand_in"] = coming
    if "token" in match:  # a score pad or table made for the old pairing no longer counts
        match["token"] = match["token"][:12] + f"x{match['teams'][0]}x{match['teams'][1]}"
    for key in ("online", "rematch", "heard"):
        match.pop(key, None)


def _begin(event: Json, match: Json, now: int, below: Below) -> None:
    match.update({"started": now, "token": "".join([hex(below(16))[2:] for _ in range(12)])})
    if counts_hands(event["rules"]) and match["phase"] != "final":
        match["clock"] = now + MATCH_TIME


def idle_teams(event: Json) -> list[int]:
    """Those with no table in a Swiss round being played: one sitting out, and any latecomers."""
    matches = latest_matches(event)
    if not any([is_pending(match) and match.get("phase") == "swiss" for match in matches]):
        return []
    playing = [team for match in matches if len(match["teams"]) == 2 for team in match["teams"]]
    return [team for team in active_teams(event) if team not in playing]


def seat_idle_teams(event: Json, now: int, below: Below) -> None:
    teams = idle_teams(event)[:2]
    if len(teams) == 2:
        match: Json = {"teams": teams, "phase": "swiss"}
        if teams[1] in Ledger(event).met[teams[0]]:
            match["rematch"] = True
        _begin(event, match, now, below)
        others = [each for each in event["rounds"][-1] if each["teams"][0] not in teams]
        event["rounds"][-1] = [*others, match]
        _number_tables(event["rounds"][-1])


def pair_next_round(event: Json, rounds_seen: int, now: int, below: Below) -> None:
    """Does nothing unless `rounds_seen` is current, so a double tap pairs once."""
    if rounds_seen != len(event["rounds"]) or any(
        [is_pending(m) for r in event["rounds"] for m in r]
    ):
        return
    phase, matches = next_round(event, below)
    for match in matches:
        match["phase"] = phase
        if phase == "final":
            match["left_before"] = list(event["removed"])
        if len(match["teams"]) == 2:
            _begin(event, match, now, below)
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
                reseat(match, leaving, coming)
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
    """None takes the result back. A forfeit stands when only its score is corrected."""
    if score is None:
        match.pop("score", None)
        match.pop("forfeit", None)
    elif score[0] == score[1] and "forfeit" not in match:
        raise RuleError("level_score", n=score[0])
    else:
        match["score"] = [whole(points, "a score", 0, 10**6) for points in score]
    match.pop("disputed", None)


def hear_result(match: Json, score: list[int]) -> None:
    """From a table. The first one stands; any that differs is left for the organiser to settle."""
    if score in match.get("heard", []) or score[0] == score[1]:
        return
    match["heard"] = [*match.get("heard", []), score]
    if is_pending(match) and len(match["heard"]) == 1:
        match["score"] = score
    elif score != match.get("score"):
        match["disputed"] = True


def hear_retraction(event: Json, match: Json, score: list[int]) -> None:
    """A table takes back what it sent. Once the next round is paired, the organiser settles it."""
    if score not in match.get("heard", []):
        return
    match["heard"].remove(score)
    if match.get("score") == score and "forfeit" not in match and match in event["rounds"][-1]:
        set_score(match, None)
    if match["heard"] != [match.get("score")] and (match["heard"] or match.get("score") == score):
        match["disputed"] = True
    else:
        match.pop("disputed", None)


def put_on_clock(match: Json, now: int) -> None:
    if match.get("phase") != "final" and "clock" not in match:
        match["clock"] = max(match.get("started", now) + MATCH_TIME, now + 5 * MINUTE)


def set_rounds(event: Json, rounds: int) -> None:
    event["rounds_planned"] = whole(rounds, "rounds_planned", 1, MOST_ROUNDS)


def give_byes(event: Json, byes: bool) -> None:
    """Instead of a catch-up round; it applies to those who have already sat out too."""
    ledger = Ledger(event)
    if "catch-up" in ledger.phases:
        raise RuleError("byes_too_late")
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
