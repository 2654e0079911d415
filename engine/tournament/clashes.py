"""What officials must settle after working apart, and what they can put back."""

from __future__ import annotations

from engine.tournament.event import all_matches, is_pending
from engine.tournament.registers import seats_key
from engine.tournament.replay import last_value, read_ids, read_pairing, valid
from engine.tournament.teams import team_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.log import Log
    from engine.tournament.replay import Replay
    from engine.tournament.types import Choice, Clash, Event, EventMatch, Person, Registers

_SETTINGS = "title date time place note capacity minutes rounds_planned game byes".split()
_SETTINGS += ["system", "legs", "playoff"]
_OF_A_MATCH = ("token", "started", "clock", "online", "result", "players")


def _matters(replay: Replay, key: str) -> bool:
    """Whether a clash in a register needs a person. For a match's start, say, either will do."""
    kind, _, name = key.partition("/")
    if kind in ("team", "name", "out"):
        return name in replay.event["team_ids"]
    if kind == "round":
        return name.split("/")[:1] == replay.draws[-1:] and name.split("/")[-1].isdigit()
    if kind == "result":
        return name in replay.seats
    return kind in ("person", "prize") or (kind == "about" and name in _SETTINGS)


def _choice(log: Log, key: str, value: object) -> Choice:
    """The choice of a value for a register. A pairing brings back its matches as they were."""
    changes: Registers = {key: value}
    pairing = valid(read_pairing, value) if key.startswith("round/") else None
    for table in pairing["tables"] if pairing else ():
        seats = seats_key(int(key.split("/")[-1]), table["teams"])
        if log.value("token/" + seats) is None:
            for name in [f"{kind}/{seats}" for kind in _OF_A_MATCH]:
                if log.value(name) is None and last_value(log, name) is not None:
                    changes[name] = last_value(log, name)
    return {"key": key, "value": value, "changes": changes}


def clashes_in(replay: Replay) -> list[Clash]:
    """All that needs settling, the most far-reaching first, since one can do away with others."""
    log = replay.log
    found: list[Clash] = []
    draws: list[object] = list(replay.draws)
    if draws and None in [edit["value"] for edit in log.standing("teams")]:
        draws.append(None)
    if len(draws) > 1:
        choices = [_draw_choice(replay, draw) for draw in draws]
        found.append({"kind": "values", "key": "teams", "choices": choices})
    keys = [key for key in log.clashes() if _matters(replay, key)]
    for key in sorted(keys, key=lambda key: not key.startswith("round/")):
        choices = [_choice(log, key, edit["value"]) for edit in log.standing(key)]
        found.append({"kind": "values", "key": key, "choices": choices})
    if not any([clash["key"].startswith(("teams", "round/")) for clash in found]):
        strays = [key for key in log.keys("result/") if key[7:] not in replay.seats]
        found += [_stray(replay, key) for key in strays]
    return found + [_twins(replay, first, second) for first, second in replay.twins]


def _draw_choice(replay: Replay, draw: object) -> Choice:
    others = [other for other in replay.draws if other != draw]
    changes: Registers = {key: None for each in others for key in replay.log.keys(f"round/{each}/")}
    return {"key": "teams", "value": draw, "changes": {**changes, "teams": draw}}


def _stray(replay: Replay, key: str) -> Clash:
    """The clash over a result whose match another official unpaired. The first choice drops it."""
    log = replay.log
    choices = [_choice(log, key, None)]
    _, number, *teams = key.split("/")
    if number == str(len(replay.event["rounds"]) + 1) or number == str(len(replay.event["rounds"])):
        round_key = f"round/{''.join(replay.draws[-1:])}/{number}"
        for edit in log.history(round_key)[::-1]:
            pairing = valid(read_pairing, edit["value"])
            if pairing and teams in [sorted(table["teams"]) for table in pairing["tables"]]:
                choices.append(_choice(log, round_key, edit["value"]))
                break
    return {"kind": "stray", "key": key, "choices": choices}


def _twins(replay: Replay, first: Person, second: Person) -> Clash:
    """The clash over two people with one name: they are two, or one."""
    key = "person/" + second["id"]
    two = _choice(replay.log, key, {"name": second["name"], "state": second["state"]})
    kept, gone = sorted([first, second], key=lambda person: _redundancy(replay.event, person))
    one: Choice = {"key": key, "value": None, "changes": _as_one(replay, kept, gone)}
    return {"kind": "twin", "key": key, "choices": [two, one]}


def _tables_of(event: Event, team: int) -> list[EventMatch]:
    return [m for m in all_matches(event) if team in m["teams"] and len(m["teams"]) == 2]


def _redundancy(event: Event, person: Person) -> list[int]:
    """Sorts two entries for one person, so that the one with less to lose comes last."""
    team = team_of(event, person["name"])
    if team is None:
        return [2 if person["state"] == "coming" else 1]
    tables = _tables_of(event, team)
    played = [match for match in tables if not is_pending(match)]
    return [0, -len(played), -len(tables), event["draw"].index(team)]


def _as_one(replay: Replay, kept: Person, gone: Person) -> Registers:
    """What makes two entries one person. A team that this leaves short frees its other player.

    That team vanishes if it has had no table, and is withdrawn if it has.
    """
    event, log = replay.event, replay.log

    def renamed(ids: object) -> list[str]:
        found = valid(read_ids, ids) or []
        return list(dict.fromkeys([kept["id"] if each == gone["id"] else each for each in found]))

    changes: Registers = {"person/" + gone["id"]: None}
    for kind in ("phone", "member", "promised"):
        if kind in gone and kind not in kept:
            changes[f"{kind}/{kept['id']}"] = gone.get(kind)
    for team in [team for team, names in enumerate(event["members"]) if gone["name"] in names]:
        team_id = event["team_ids"][team]
        ids = valid(read_ids, log.value("team/" + team_id)) or []
        others = [each for each in ids if each != gone["id"]]
        if team in event["removed"]:
            changes["team/" + team_id] = renamed(ids)
        elif len(others) < 2 and not _tables_of(event, team):
            changes["team/" + team_id] = None
        elif len(others) < 2 and kept["id"] not in others:
            changes.update({"team/" + team_id: renamed(ids), "out/" + team_id: "withdrawn"})
        else:
            changes["team/" + team_id] = others
    for key in log.keys("players/"):
        sides = log.value(key)
        if isinstance(sides, list) and gone["id"] in str(sides):
            changes[key] = [renamed(side) for side in sides]
    return changes


def earlier_values(replay: Replay, most: int) -> list[Choice]:
    """Results, pairings and the like that were overwritten or undone, the latest first."""
    log, rounds = replay.log, len(replay.event["rounds"])
    found: list[Choice] = []
    for edit in log.edits()[::-1]:
        key = edit["key"]
        if not edit["replaces"] or key.startswith("person/") or not _matters(replay, key):
            continue
        if key.startswith("round/") and int(key.split("/")[-1]) not in (rounds, rounds + 1):
            continue
        for earlier in [each for each in log.history(key) if each["id"] in edit["replaces"]]:
            value = earlier["value"]
            is_listed = any([each["key"] == key and each["value"] == value for each in found])
            if value is not None and value != log.value(key) and not is_listed:
                found.append(_choice(log, key, value))
        if len(found) >= most:
            break
    return found


def names_in(log: Log, people: object) -> str:
    """Some people's names from their ids, even if they are in no team that stands."""
    found = [last_value(log, "person/" + each) for each in valid(read_ids, people) or []]
    return " & ".join([str(each.get("name")) for each in found if isinstance(each, dict)])


def team_name(log: Log, team_id: str) -> str:
    title = log.value("name/" + team_id)
    return title if isinstance(title, str) else names_in(log, last_value(log, "team/" + team_id))
