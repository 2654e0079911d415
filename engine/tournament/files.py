"""An event file, made ready for the desk."""

from __future__ import annotations

from engine.edits.edit import is_plain
from engine.errors import RuleError, quoted
from engine.fields import sequence, string, whole
from engine.games import rules_for
from engine.lists.names import name_key
from engine.tournament.about import MOST_PAIRED, SETTINGS, checked_setting
from engine.tournament.event import LARGEST_TEAM, LAST_MOMENT, number_tables, read_heard
from engine.tournament.people import MOST_PEOPLE, id_from, spelling, take_stock, unique_name
from engine.tournament.reading import read_event, team_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import Event, Person, Presence
    from engine.types import Json


def desk_event(given: object) -> Event:
    """Checks an event file, and gives it all that the desk needs except its tables' tokens."""
    found: Json = {"format": 1, "title": "", "rules": "cafe", **read_event(given)}
    found["options"] = rules_for(found["rules"], found.get("options")).options
    string(found["title"], "title", 200)
    for name in [name for name in SETTINGS if name in found]:
        try:
            found[name] = checked_setting(name, found[name])
        except RuleError:  # a file is free to use these keys in other ways
            del found[name]
    found["revision"] = whole(found.get("revision", 0), "revision", 0, 10**9)
    whole(len(found["rounds"]), "the number of rounds", 0, MOST_PAIRED)
    teams = found["teams"]
    members = found.get("members", [name.split(" & ") for name in teams])
    found["members"] = [
        _names(names)[:LARGEST_TEAM] for names in sequence(members, "members", len(teams))
    ]
    for key in ("players", "prizes"):
        found[key] = _names(found.get(key, []))
    for matches in found["rounds"]:
        for match in matches:
            _check_table(match, len(teams))
        number_tables(matches)
    found["team_ids"] = _team_ids(found.get("team_ids"), len(teams))
    found["people"] = _people(found)
    members = [person for person in found["people"] if "member" in person]
    found["pairs"], found["member_ids"] = [], {each["name"]: each["member"] for each in members}
    event: Event = {**found}  # type: ignore[typeddict-item]
    take_stock(event)
    return event


def require_partners(game: str) -> None:
    if not rules_for(game).has_partners:
        raise RuleError("not_for_partners", found=quoted(game))


def _names(given: object) -> list[str]:
    names = sequence(given, "a list of names")
    if len(names) > MOST_PEOPLE:
        raise RuleError("too_many_people", limit=MOST_PEOPLE)
    return [string(name, "a name", 200) for name in names]


def _check_table(match: Json, team_count: int) -> None:
    for key in ("started", "clock", "table"):
        if key in match:
            match[key] = whole(match[key], key, 0, LAST_MOMENT)
    for key in ("token", "online"):
        string(match.get(key, ""), key, 64)
    if "heard" in match:
        match["heard"] = read_heard(match["heard"])
    if "left_before" in match:
        match["left_before"] = team_list(match["left_before"], "left_before", team_count)


def _is_id(given: object) -> bool:
    return isinstance(given, str) and len(given) <= 24 and is_plain(given)


def _team_ids(given: object, count: int) -> list[str]:
    """The file's own team ids if they are sound, with new ones for teams typed in after them."""
    ids = given[:count] if isinstance(given, list) else []
    ids = ids if all([_is_id(each) for each in ids]) else []
    draw = ids[0].split("-")[0] if ids else "0"
    ids += [f"{draw}-{team:03}" for team in range(len(ids), count)]
    if sorted({each for each in ids if each.startswith(draw + "-")}) != ids:
        return [f"0-{team:03}" for team in range(count)]
    return ids


def _people(found: Json) -> list[Person]:
    """Everyone whom the event names. Namesakes who are both here get a number."""
    people: dict[str, Person] = {}
    ids: set[str] = set()

    def note(name: str, person_id: str, state: Presence) -> str:
        if spelling(name) not in people:
            if len(people) >= MOST_PEOPLE:
                raise RuleError("too_many_people", limit=MOST_PEOPLE)
            person_id = person_id or id_from(name.lower())
            while person_id in ids:
                person_id = id_from(person_id + name)
            ids.add(person_id)
            people[spelling(name)] = {"id": person_id, "name": name, "state": state}
        return people[spelling(name)]["name"]

    listed = found.get("people")
    for each in listed[:MOST_PEOPLE] if isinstance(listed, list) else ():
        if isinstance(each, dict) and _is_id(each.get("id")):
            name = string(each.get("name"), "a name", 200)
            note(name, each["id"], "coming" if each.get("state") == "coming" else "left")
            if each.get("promised") is True:
                people[spelling(name)]["promised"] = True
    present: set[str] = set()
    as_listed = [list(names) for names in found["members"]]
    for team, names in enumerate([*found["members"], found["players"]]):
        for place, name in enumerate(names):
            if team not in found["removed"]:
                if spelling(name) in present:
                    name = unique_name(" ".join(name.split()), present)
                present.add(spelling(name))
            names[place] = note(name, "", "left")

    def player(name: str, team: int) -> str:
        """Whom a name in a match means: one of that team, anyone so spelt, or a new person."""
        own = found["members"][team]
        if name in as_listed[team]:
            return own[as_listed[team].index(name)]
        alike = [each for each in own if name_key(each) == name_key(name)]
        return alike[0] if alike and spelling(name) not in people else note(name, "", "left")

    for match in [each for matches in found["rounds"] for each in matches if "players" in each]:
        sides = zip(match["teams"], match["players"])
        match["players"] = [
            list(dict.fromkeys([player(name, team) for name in names])) for team, names in sides
        ]
    members = found.get("member_ids")
    for person in people.values() if isinstance(members, dict) else ():
        if person["name"] in found["member_ids"]:
            person["member"] = string(found["member_ids"][person["name"]], "member_ids", 64)
    return list(people.values())
