"""The event that a desk's log adds up to. Any edits will do: what makes no sense is skipped."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, one_of, required, sequence, string, whole
from engine.games import rules_for
from engine.tournament.about import MOST_PAIRED, MOST_TEAMS, SETTINGS, checked_setting
from engine.tournament.event import (
    LARGEST_TEAM,
    LAST_MOMENT,
    PHASES,
    counts_hands,
    is_pending,
    leading_side,
    number_tables,
    read_heard,
    read_score,
)
from engine.tournament.ledger import award_byes
from engine.tournament.people import MOST_PEOPLE, PRESENCES, take_stock, unique_name
from engine.tournament.registers import (
    differences,
    in_key_order,
    match_key,
    registers_of,
    seats_key,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.edits.log import Log
    from engine.edits.types import Edit
    from engine.tournament.types import Event, EventMatch, Pairing, Person, Registers, StoredResult
    from engine.types import Json, T

_MOST_PRIZES = MOST_TEAMS
_MOST_RIVAL_PAIRINGS = 8
"""In all the rounds together, so that no log can make replaying it slow."""


def blank_event() -> Event:
    return {
        "format": 1,
        "title": "",
        "rules": "cafe",
        "options": rules_for("cafe").options,
        "rounds_planned": 3,
        "people": [],
        "players": [],
        "pairs": [],
        "member_ids": {},
        "teams": [],
        "team_ids": [],
        "members": [],
        "removed": [],
        "disqualified": [],
        "draw": [],
        "rounds": [],
        "prizes": [],
        "revision": 0,
    }


def valid(read: Callable[[object], T], value: object) -> T | None:
    try:
        return None if value is None else read(value)
    except RuleError:
        return None


def read_text(value: object) -> str:
    return string(value, "text", 200)


def read_ids(value: object) -> list[str]:
    return [string(each, "id", 64) for each in sequence(value, "ids")[:MOST_PEOPLE]]


def _is_token(value: object) -> bool:
    """Whether a value will do as a table's secret. Anyone can guess one that begins `imported`."""
    return isinstance(value, str) and 0 < len(value) <= 64 and not value.startswith("imported")


def _read_moment(value: object) -> int:
    return whole(value, "time", 0, LAST_MOMENT)


def _read_sides(value: object) -> list[list[str]]:
    return [read_ids(side)[:LARGEST_TEAM] for side in sequence(value, "players")[:2]]


def read_person(value: object) -> Person:
    found = mapping(value, "a person")
    state = one_of(found.get("state"), "state", PRESENCES)
    return {"id": "", "name": read_text(found.get("name")), "state": state}


def read_result(value: object) -> StoredResult:
    found = mapping(value, "a result")
    loser, winner = found.get("forfeit", found.get("conceded")), found.get("winner")
    return {
        "score": read_score(found.get("score")),
        "winner": winner if isinstance(winner, str) else "",
        "forfeit": loser if isinstance(loser, str) else "",
        "is_conceded": "conceded" in found,
    }


def read_pairing(value: object) -> Pairing:
    found = mapping(value, "a round")
    pairing: Pairing = {"phase": one_of(found.get("phase"), "phase", PHASES), "tables": []}
    if "left_before" in found:
        pairing["left_before"] = read_ids(found["left_before"])
    for table in sequence(found.get("tables"), "tables")[:MOST_TEAMS]:
        whole(len(read_ids(required(mapping(table, "a table"), "teams"))), "teams", 1, 2)
        pairing["tables"].append(table)
    return pairing


def last_value(log: Log, key: str) -> object:
    """What a register holds, or held before it was emptied."""
    value = log.value(key)
    for edit in log.history(key) if value is None else ():
        value = value if edit["value"] is None else edit["value"]
    return value


def _value_before(log: Log, key: str, clock: int) -> object:
    """What a register held before the edits made at `clock`. None if that is not certain."""
    earlier = [edit for edit in log.history(key) if edit["clock"] < clock]
    replaced = [each for edit in earlier for each in edit["replaces"]]
    values = [edit["value"] for edit in earlier if edit["id"] not in replaced]
    return values[0] if values and values.count(values[0]) == len(values) else None


class Replay:
    """A desk's log, read as an `event`. Wherever two edits clash, one is used for the present."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.event = blank_event()
        self.event["revision"] = len(log)
        self.twins: list[tuple[Person, Person]] = []
        """People whom two officials signed in under one name."""
        self.pairings: dict[str, Edit] = {}
        """The edit that each round's matches come from, by its key."""
        self.seats: set[str] = set()
        self._repairs: Registers = {}
        self._values: dict[str, Registers] = {}
        for key, value in log.items():
            kind = key.split("/", 1)[0]
            if kind not in self._values:
                self._values[kind] = {}
            self._values[kind][key] = value
        self._read_settings()
        self.draws = self._rival_draws()
        teams = self._read_teams(self.draws[-1]) if self.draws else []
        self._read_people(teams)
        self._read_rounds()
        self._read_players()

    def changes(self, change: Callable[[Event], object]) -> Registers:
        """What to write for a change. It is made to `event`, so this replay is used up."""
        before = registers_of(self.event)
        change(self.event)
        after = registers_of(self.event)
        changed = differences(before, after)
        for key in [key for key in after if key.startswith("players/")]:
            # Players who are only implied must be written down before what implies them changes.
            seats = key[len("players/") :]
            sources = ["result/" + seats, *["team/" + each for each in seats.split("/")[1:]]]
            if self.log.value(key) is None and any([each in changed for each in sources]):
                changed[key] = after[key]
        if "teams" in changed and changed["teams"] is None:
            # The teams stay, in case another official has already paired them.
            kinds = ("team", "name", "out", "luck")
            changed = {key: changed[key] for key in changed if key.split("/")[0] not in kinds}
        for key in [key for key in changed if key.startswith("round/") and key not in before]:
            # A later round that outlived the undoing of this one must not come back with it.
            stem, number = key.rsplit("/", 1)
            later = f"{stem}/{int(number) + 1}"
            if self.log.value(later) is not None and later not in changed:
                changed[later] = None
        for key in [key for key in changed if key.startswith("token/") and key not in before]:
            changed.update(self._as_it_was(key[len("token/") :]))
        return {**self._repairs, **changed} if changed else {}

    def _as_it_was(self, seats: str) -> Registers:
        """What a match gets back when it is paired again, so that its table's pad carries on."""
        token = last_value(self.log, "token/" + seats)
        if self.log.value("token/" + seats) is not None or not _is_token(token):
            return {}
        undone = self.log.history("token/" + seats)[-1]["clock"]
        if any([edit["clock"] > undone for edit in self.log.history("about/game")]):
            return {}  # its pad keeps the score of another game
        kinds = ("token", "heard", "online") if self.event.get("in_app") else ("token", "heard")
        found = {f"{kind}/{seats}": last_value(self.log, f"{kind}/{seats}") for kind in kinds}
        return {key: value for key, value in found.items() if value is not None}

    def _value(self, kind: str, name: str) -> object:
        return self._values[kind].get(f"{kind}/{name}") if kind in self._values else None

    def _named(self, kind: str) -> list[tuple[str, object]]:
        return [(key[len(kind) + 1 :], value) for key, value in self._values.get(kind, {}).items()]

    def _read_settings(self) -> None:
        found: Json = {}
        for name, value in self._named("about"):
            try:
                if name == "game":
                    game = mapping(value, "game")
                    rules = rules_for(game.get("rules"), game.get("options"))
                    found.update({"rules": rules.id, "options": rules.options})
                elif name in SETTINGS:
                    found[name] = checked_setting(name, value)
            except RuleError:
                pass
        self.event.update(found)  # type: ignore[typeddict-item]
        prizes = [
            valid(read_text, self._value("prize", str(place))) or ""
            for place in range(_MOST_PRIZES if "prize" in self._values else 0)
        ]
        while prizes and not prizes[-1]:
            prizes.pop()
        self.event["prizes"] = prizes

    def _rival_draws(self) -> list[str]:
        """The ids of the draws that stand or were paired. The last, with most played, is shown."""
        draws = [edit["value"] for edit in self.log.standing("teams")]
        draws += [name[:-2] for name, _ in self._named("round") if name.endswith("/1")]
        found = sorted({draw for draw in draws[:9] if isinstance(draw, str) and "-" not in draw})
        if len(found) < 2:
            return found
        played = [*self._values.get("result", {}), *self._values.get("round", {})]
        return sorted(found, key=lambda draw: len([1 for key in played if "/" + draw in key]))

    def _read_teams(self, draw: str) -> list[list[str]]:
        """Reads a draw's teams into the event, and returns the ids of each one's people."""
        event = self.event
        ids = sorted([name for name, _ in self._named("team") if name.startswith(draw + "-")])
        ids = event["team_ids"] = [each for each in ids if "/" not in each][:MOST_TEAMS]
        for team, team_id in enumerate(ids):
            out = self._value("out", team_id)
            event["removed"] += [team] if out is not None else []
            event["disqualified"] += [team] if out == "disqualified" else []
        self._teams = {team_id: team for team, team_id in enumerate(ids)}
        luck = dict.fromkeys([*(valid(read_ids, self._value("luck", draw)) or []), *ids])
        event["draw"] = [self._teams[each] for each in luck if each in self._teams]
        return [(valid(read_ids, self._value("team", each)) or [])[:LARGEST_TEAM] for each in ids]

    def _read_people(self, teams: list[list[str]]) -> None:
        event = self.event
        ids = [name for name, _ in self._named("person")][: 2 * MOST_PEOPLE]
        people: dict[str, Person] = {}
        for person_id in [*ids, *[each for members in teams for each in members]]:
            if person_id not in people:
                value = self._value("person", person_id)
                person = valid(read_person, value or last_value(self.log, "person/" + person_id))
                if person is not None:
                    person["id"], people[person_id] = person_id, person
                    person["state"] = person["state"] if value else "left"
        event["people"] = self._in_order_of_asking(list(people.values()))
        placed = self._place(teams, people)
        self._tell_apart()
        for team_id, members in zip(event["team_ids"], teams):
            names = [people[each]["name"] for each in members]
            event["members"].append(names)
            title = valid(read_text, self._value("name", team_id))
            event["teams"].append(" & ".join(names)[:200] if title is None else title)
        for person in event["people"]:
            if person["state"] == "here" and person["id"] not in placed:
                event["players"].append(person["name"])
            if member := valid(read_text, self._value("member", person["id"])):
                person["member"] = event["member_ids"][person["name"]] = member
            if phone := valid(read_text, self._value("phone", person["id"])):
                person["phone"] = phone
            if self._value("promised", person["id"]):
                person["promised"] = True
        for first, pair in self._named("pair"):
            members = valid(read_ids, pair.get("people") if isinstance(pair, dict) else None) or []
            if isinstance(pair, dict) and members[:1] == [first]:
                title = valid(read_text, pair.get("name")) or ""
                event["pairs"].append({"people": members[:3], "name": title})
        take_stock(event)

    def _in_order_of_asking(self, people: list[Person]) -> list[Person]:
        """Puts those who are coming last, by when they asked. Asking again goes to the back."""

        def asked(person: Person) -> int:
            since = 0
            for edit in self.log.history("person/" + person["id"]):
                value = edit["value"]
                is_coming = isinstance(value, dict) and value.get("state") == "coming"
                since = (since or edit["clock"]) if is_coming else 0
            return since

        coming = [person for person in people if person["state"] == "coming"]
        others = [person for person in people if person["state"] != "coming"]
        return others + sorted(coming, key=asked)

    def _place(self, teams: list[list[str]], people: dict[str, Person]) -> set[str]:
        """Returns who is in a team. Of two teams that were given one reserve, the first wins."""
        placed: set[str] = set()
        for team, members in enumerate(teams):
            is_active, kept = team not in self.event["removed"], []
            for person_id in members:
                if person_id in people and not (is_active and person_id in placed):
                    kept.append(person_id)
                    if is_active:
                        placed.add(person_id)
                        person = people[person_id]
                        if person["state"] != "here":
                            person["state"] = "here"
                            here = {"name": person["name"], "state": "here"}
                            self._repair("person/" + person_id, here)
            if kept != members:
                teams[team] = kept
                self._repair("team/" + self.event["team_ids"][team], kept)
        return placed

    def _repair(self, key: str, value: object) -> None:
        """Queues a value for the next change, unless it would settle a clash unasked."""
        if len(self.log.standing(key)) < 2:
            self._repairs[key] = value

    def _tell_apart(self) -> None:
        named: dict[str, Person] = {}
        namesakes = []
        for person in sorted(self.event["people"], key=lambda each: each["state"] == "left"):
            first = named.setdefault(person["name"].lower(), person)
            if first is not person:
                namesakes.append((first, person))
        taken = set(named)
        for first, person in namesakes:
            person["name"] = unique_name(person["name"], taken)
            taken.add(person["name"].lower())
            if person["state"] != "left":
                self.twins.append((first, person))

    def _read_rounds(self) -> None:
        weighed = _MOST_RIVAL_PAIRINGS
        for number in range(1, MOST_PAIRED + 1) if self.event["teams"] else ():
            name = f"{self.draws[-1]}/{number}"
            rivals = [
                (edit, self._matches(number, pairing))
                for edit in self.log.standing("round/" + name)[-weighed:]
                if (pairing := valid(read_pairing, edit["value"]))
            ]
            if not rivals:
                break
            weighed -= len(rivals) - 1
            edit, matches = self._being_played(name, rivals)
            self.pairings["round/" + name] = edit
            number_tables(matches)
            self.event["rounds"].append(matches)
            for match in matches:
                self.seats.add(
                    seats_key(number, [self.event["team_ids"][n] for n in match["teams"]])
                )
        award_byes(self.event)

    def _being_played(
        self, name: str, rivals: list[tuple[Edit, list[EventMatch]]]
    ) -> tuple[Edit, list[EventMatch]]:
        """Of a round's rival pairings, the one that the room has seen, or that has most results."""
        shown = self._value("shown", name)
        seen = [edit["value"] for edit in self.log.history("round/" + name) if edit["id"] == shown]
        rivals = [rival for rival in rivals if rival[0]["value"] in seen] or rivals
        return max(rivals[::-1], key=lambda rival: len([1 for m in rival[1] if "score" in m]))

    def _matches(self, number: int, pairing: Pairing) -> list[EventMatch]:
        matches: list[EventMatch] = []
        free = dict(self._teams)
        for table in pairing["tables"]:
            ids = [each for each in dict.fromkeys(table["teams"]) if each in free]
            if len(ids) != len(table["teams"]):
                continue
            match: EventMatch = {
                "teams": [free.pop(each) for each in ids],
                "phase": pairing["phase"],
            }
            if "left_before" in pairing:
                left = pairing["left_before"]
                match["left_before"] = [self._teams[each] for each in left if each in self._teams]
            if len(ids) == 2:
                if table.get("rematch"):
                    match["rematch"] = True
                if table.get("stand_in") in ids:
                    match["stand_in"] = self._teams[table["stand_in"]]
                self._read_match(match, number, ids)
            elif table.get("bye"):
                match["bye"] = True
            matches.append(match)
        return matches

    def _read_match(self, match: EventMatch, number: int, ids: list[str]) -> None:
        seats, step = seats_key(number, ids), 1 if ids[0] < ids[1] else -1
        values = [edit["value"] for edit in self.log.standing("token/" + seats)]
        tokens = [str(each) for each in values if _is_token(each)]
        if tokens:
            match["token"] = tokens[0]
        if tokens[1:]:
            match["other_tokens"] = tokens[1:]
        if (started := valid(_read_moment, self._value("started", seats))) is not None:
            match["started"] = started
        if (clock := valid(_read_moment, self._value("clock", seats))) is not None:
            match["clock"] = clock
        if online := valid(read_text, self._value("online", seats)):
            match["online"] = online[:64]
        if heard := valid(read_heard, self._value("heard", seats)):
            match["heard"] = [in_key_order(each, step) for each in heard]
        if self._value("disputed", seats):
            match["disputed"] = True
        if result := valid(read_result, self._value("result", seats)):
            score, winner = result["score"][::step], result["winner"]
            if result["forfeit"] in ids:
                match["forfeit"] = self._teams[result["forfeit"]]
                if result["is_conceded"]:
                    match["conceded"] = True
                if self._value("stands", seats):
                    match["stands"] = True
            elif winner in ids and ids.index(winner) != leading_side(score):
                if counts_hands(self.event["rules"]):
                    match["winner"] = self._teams[winner]
            if score[0] != score[1] or "forfeit" in match or "winner" in match:
                match["score"] = score

    def _read_players(self) -> None:
        """Gives `players` to each match that others played than its teams' present members."""
        event = self.event
        names = {person["id"]: person["name"] for person in event["people"]}
        for number, matches in enumerate(event["rounds"], 1):
            for match in matches:
                seats, teams = match_key(event, number, match), match["teams"]
                sides = valid(_read_sides, self._value("players", seats))
                if sides is None and not is_pending(match):
                    sides = self._players_in_history(number, seats, len(teams))
                if sides is None or len(sides) != len(teams):
                    continue
                step = 1 if event["team_ids"][teams[0]] < event["team_ids"][teams[-1]] else -1
                played = [[names[each] for each in side if each in names] for side in sides[::step]]
                members = [event["members"][team] for team in teams]
                if played != members and [*map(sorted, played)] != [*map(sorted, members)]:
                    match["players"] = played

    def _players_in_history(self, number: int, seats: str, count: int) -> list[list[str]] | None:
        """Who was in the teams when a result was first entered, or a sit-out was paired."""
        edits = self.log.history("result/" + seats)
        edit = edits[0] if edits else self.pairings[f"round/{self.draws[-1]}/{number}"]
        keys = ["team/" + each for each in seats.split("/")[1 : count + 1]]
        if all([len(self.log.history(key)) < 2 for key in keys]):
            return None
        sides = [_value_before(self.log, key, edit["clock"]) or self.log.value(key) for key in keys]
        return valid(_read_sides, sides)


def event_in(log: Log) -> Event:
    return Replay(log).event


def changes_for(log: Log, change: Callable[[Event], object]) -> Registers:
    """What to write for a change to the event. A RuleError from it leaves the log untouched."""
    return Replay(log).changes(change)
