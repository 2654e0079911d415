"""An event as the registers of its desk's log. docs/reference/events.md lists the keys.

What two officials may change without getting in each other's way has its own key, and what they
must agree on shares one. `replay` reads them back.
"""

from __future__ import annotations

from engine.tournament.about import SETTINGS
from engine.tournament.event import is_pending, players_of
from engine.tournament.ledger import Ledger
from engine.tournament.people import take_stock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import Event, EventMatch, PairedTeams, Pairing, Registers


def seats_key(number: int, team_ids: list[str]) -> str:
    """Names a match by its round and its teams, so two officials who pair it make one match."""
    return f"{number}/{min(team_ids)}/{max(team_ids)}"


def match_key(event: Event, number: int, match: EventMatch) -> str:
    return seats_key(number, [event["team_ids"][team] for team in match["teams"]])


def match_at(event: Event, key: str) -> EventMatch | None:
    number = int(key.split("/")[0])
    matches = [match for each in event["rounds"][number - 1 : number] for match in each]
    return next((match for match in matches if match_key(event, number, match) == key), None)


def in_key_order(result: list[int], step: int) -> list[int]:
    """Turns a result that a table sent round if `step` is -1, with any winning side that it has."""
    return result[:2][::step] + [side if step == 1 else 1 - side for side in result[2:]]


def registers_of(event: Event) -> Registers:
    take_stock(event)
    found: Registers = {"about/game": {"rules": event["rules"], "options": event["options"]}}
    for name in SETTINGS:
        value = event.get(name)
        if value or (name in ("overridden", "playoff") and value == 0):
            found["about/" + name] = value
    for place, prize in enumerate(event["prizes"]):
        if prize:
            found[f"prize/{place}"] = prize
    person_ids = {}
    for person in event["people"]:
        person_id = person_ids[person["name"]] = person["id"]
        found["person/" + person_id] = {"name": person["name"], "state": person["state"]}
        if "member" in person:
            found["member/" + person_id] = person["member"]
        if "phone" in person:
            found["phone/" + person_id] = person["phone"]
        if person.get("promised"):
            found["promised/" + person_id] = True
    for pair in event["pairs"]:
        found["pair/" + pair["people"][0]] = {"people": list(pair["people"]), "name": pair["name"]}
    ids = event["team_ids"]
    if not ids:
        return found
    draw = found["teams"] = ids[0].split("-")[0]
    found["luck/" + draw] = [ids[team] for team in event["draw"]]
    for team, names in enumerate(event["members"]):
        found["team/" + ids[team]] = [person_ids[name] for name in names]
        if event["teams"][team] != " & ".join(names):
            found["name/" + ids[team]] = event["teams"][team]
    for team in event["removed"]:
        found["out/" + ids[team]] = "disqualified" if team in event["disqualified"] else "withdrawn"
    for index, phase in enumerate(Ledger(event).phases):
        pairing: Pairing = {"phase": phase, "tables": []}
        found[f"round/{draw}/{index + 1}"] = pairing
        for match in event["rounds"][index]:
            pairing["tables"].append(_table(event, match))
            if "left_before" in match:
                pairing["left_before"] = [ids[team] for team in match["left_before"]]
            if len(match["teams"]) == 2:
                _add_match(found, ids, index + 1, match)
            if "players" in match or not is_pending(match):
                sides = [[person_ids[name] for name in names] for names in players_of(event, match)]
                step = 1 if ids[match["teams"][0]] < ids[match["teams"][-1]] else -1
                found["players/" + match_key(event, index + 1, match)] = sides[::step]
    return found


def _table(event: Event, match: EventMatch) -> PairedTeams:
    ids = event["team_ids"]
    table: PairedTeams = {"teams": [ids[team] for team in match["teams"]]}
    if match.get("bye") and not (event.get("byes") and match.get("phase", "swiss") == "swiss"):
        table["bye"] = True
    if match.get("rematch"):
        table["rematch"] = True
    if "stand_in" in match:
        table["stand_in"] = ids[match["stand_in"]]
    return table


def _add_match(found: Registers, ids: list[str], number: int, match: EventMatch) -> None:
    """Adds a match's registers, with its scores in the order of the key's teams."""
    first, second = ids[match["teams"][0]], ids[match["teams"][1]]
    seats, step = seats_key(number, [first, second]), 1 if first < second else -1
    if "token" in match:
        found["token/" + seats] = match["token"]
    if "started" in match:
        found["started/" + seats] = match["started"]
    if "clock" in match:
        found["clock/" + seats] = match["clock"]
    if "online" in match:
        found["online/" + seats] = match["online"]
    if match.get("heard"):
        found["heard/" + seats] = [in_key_order(each, step) for each in match["heard"]]
    if match.get("disputed"):
        found["disputed/" + seats] = True
    if match.get("stands"):
        found["stands/" + seats] = True
    if "score" in match or "forfeit" in match:
        result: Registers = {"score": match.get("score", [0, 0])[::step]}
        if "forfeit" in match:
            result["conceded" if match.get("conceded") else "forfeit"] = ids[match["forfeit"]]
        elif "winner" in match:
            result["winner"] = ids[match["winner"]]
        found["result/" + seats] = result


def differences(before: Registers, after: Registers) -> Registers:
    changed = {key: value for key, value in after.items() if before.get(key) != value}
    return {**changed, **{key: None for key in before if key not in after}}
