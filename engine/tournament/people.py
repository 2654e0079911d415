"""Who is at an event, and who is coming. Each function changes the event that it is given."""

from __future__ import annotations

from engine.edits.edit import stable_id
from engine.errors import RuleError
from engine.lists.names import name_key
from engine.tournament.about import MOST_TEAMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import Event, Person, Presence
    from engine.types import Below

PRESENCES: tuple[Presence, ...] = ("here", "coming", "left")
MOST_PLAYERS = 2 * MOST_TEAMS
MOST_PEOPLE = 600
MOST_FROM_PHONES = 400
"""How many people phones may add: fewer, so that strangers never leave the desk no room."""


def random_hex(below: Below, digits: int) -> str:
    return "".join([hex(16**4 + below(16**4))[3:] for _ in range(digits // 4)])


def id_from(text: str) -> str:
    """A person's id that every copy makes alike, from a club's member id or a bare name."""
    return stable_id(text)[4:]


def everyone(event: Event) -> list[str]:
    """The names of those who are here: the teams still playing, then those in no team."""
    removed = event["removed"]
    teams = [names for team, names in enumerate(event["members"]) if team not in removed]
    return [name for names in teams for name in names] + event["players"]


def take_stock(event: Event) -> None:
    """Sets each person's `state` from the lists of players."""
    present = set(everyone(event))
    for person in event["people"]:
        if person["name"] in present:
            person["state"] = "here"
        elif person["state"] == "here":
            person["state"] = "left"


def spelling(name: str) -> str:
    """A name as typed, but for capitals and spacing. It parts two people whom `name_key` joins."""
    return " ".join(name.lower().split())


def unique_name(name: str, taken: set[str]) -> str:
    """The name, with a number after it if it is in `taken`, which is in lower case."""
    unique, count = name, 1
    while unique.lower() in taken:
        count = count + 1 if count < 9 else max(count + 1, len(taken))  # a crowd stays quick
        unique = f"{name[:190]} ({count})"
    return unique


def person_named(event: Event, name: str) -> Person | None:
    name = name.lower()
    return next((each for each in event["people"] if each["name"].lower() == name), None)


def namesake_of(event: Event, name: str) -> Person | None:
    """The person on the list whom a typed name could mean: one spelt so, or else one like it."""
    key = name_key(name)
    alike = [each for each in event["people"] if name_key(each["name"]) == key]
    return next((each for each in alike if each["name"].lower() == name.lower()), [*alike, None][0])


def person_with(event: Event, person_id: str) -> Person | None:
    return next((each for each in event["people"] if each["id"] == person_id), None)


def enrol(event: Event, name: str, person_id: str, member: str = "") -> Person:
    """Puts someone new on the list, as neither here nor coming. A member is listed only once."""
    people = event["people"]
    for person in people if member else ():
        if person.get("member") == member:
            return person
    if len(people) >= MOST_PEOPLE:
        raise RuleError("too_many_people", limit=MOST_PEOPLE)
    name = unique_name(name, {person["name"].lower() for person in people})
    added: Person = {"id": person_id, "name": name, "state": "left"}
    if member:
        added["member"] = member
        if person_with(event, id_from("member " + member)) is None:
            added["id"] = id_from("member " + member)
    people.append(added)
    return added


def check_in(event: Event, person: Person) -> None:
    """Marks someone as here. They wait with those in no team."""
    present = everyone(event)
    if person["name"] not in present:
        if len(present) >= MOST_PLAYERS:
            raise RuleError("too_many_teams", limit=MOST_TEAMS)
        event["players"].append(person["name"])
    person["state"] = "here"


def sign_in(event: Event, name: str, below: Below, member: str = "") -> Person:
    """Signs someone in at the desk. A namesake who is expected, or has left, is taken as them."""
    take_stock(event)
    _promise_places(event)
    person = namesake_of(event, name)
    if person is None or person["state"] == "here" or (member and "member" in person):
        person = enrol(event, name, random_hex(below, 12), member)
    elif member:
        person["member"] = member
    check_in(event, person)
    return person


def coming(event: Event) -> tuple[list[Person], list[Person]]:
    """Those expected who have a place, and then the waiting list, in the order of asking.

    A place that was promised is kept, even if the desk fills the room past its capacity.
    """
    expected = [person for person in event["people"] if person["state"] == "coming"]
    promised = [person for person in expected if person.get("promised")]
    others = [person for person in expected if not person.get("promised")]
    free = max(0, (event.get("capacity") or MOST_PLAYERS) - len(everyone(event)) - len(promised))
    return promised + others[:free], others[free:]


def _promise_places(event: Event) -> None:
    for person in coming(event)[0]:
        person["promised"] = True


def from_phone(event: Event, phone: str, name: str, member: str, person_id: str) -> Person:
    """Whom a phone is answering for. It becomes theirs unless the desk or another phone has them.

    A namesake is a new person; `person_id` is how a player says that they are the one listed.
    """
    person, namesake = person_with(event, person_id), namesake_of(event, name)
    if person is None and member:
        person = next((each for each in event["people"] if each.get("member") == member), None)
    if person is None and namesake is not None and (not member or "member" not in namesake):
        is_free = "phone" not in namesake and namesake["state"] != "here"
        person = namesake if is_free or namesake.get("phone") == phone else None
    if person is None:  # this phone's earlier try may have been given a number
        mine = [each for each in event["people"] if each.get("phone") == phone]
        person = next((each for each in mine if each["name"].startswith(name + " (")), None)
    if person is None:
        if len(event["people"]) >= MOST_FROM_PHONES:
            raise RuleError("too_many_people", limit=MOST_FROM_PHONES)
        name = unique_name(name, {each["name"].lower() for each in event["people"]})
        person_id = id_from(name.lower())
        while person_with(event, person_id) is not None:
            person_id = id_from(person_id)
        person = enrol(event, name, person_id, member)
    if person["state"] != "here":
        person.setdefault("phone", phone)
    return person


def answer(event: Event, person: Person, state: Presence) -> None:
    """Takes a phone's answer. Past the capacity, being here only joins the waiting list.

    Only the desk gives anyone a team, or takes them out of one.
    """
    if person["state"] == "here":
        if state == "left" and person["name"] in event["players"]:
            event["players"].remove(person["name"])
            person["state"] = "left"
    elif state == "left":
        person["state"] = "left"
    else:
        if person["state"] == "left":  # to the back of the queue
            event["people"] = [each for each in event["people"] if each is not person] + [person]
            person.pop("promised", None)
        person["state"] = "coming"
        if state == "here" and person in coming(event)[0]:
            check_in(event, person)
    _promise_places(event)


def regulars_to_come(event: Event) -> list[tuple[str, str]]:
    """The id and name of each of the club's regulars who is not here."""
    here = [person for person in event["people"] if person["state"] == "here"]
    members = {person.get("member") for person in here}
    names = {name_key(person["name"]) for person in here if "member" not in person}
    return [
        (regular["id"], regular["name"])
        for regular in event.get("regulars", [])
        if regular["id"] not in members and name_key(regular["name"]) not in names
    ]
