"""Who is in which team. Each function changes the event that it is given."""

from __future__ import annotations

from engine.errors import RuleError
from engine.lists.names import name_key
from engine.tournament.about import MOST_IN_A_ROUND_ROBIN, MOST_TEAMS, system_of
from engine.tournament.draw import drawn_order, strangers_among
from engine.tournament.event import (
    active_teams,
    all_matches,
    is_pending,
    latest_matches,
    players_of,
    winner_of,
)
from engine.tournament.ledger import Ledger, award_byes
from engine.tournament.people import everyone, person_named, random_hex, sign_in, unique_name
from engine.tournament.results import set_score
from engine.tournament.rounds import idle_teams, reseat, seated_players
from engine.tournament.standings import standings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import Event, EventMatch, Person
    from engine.types import Below


def _add_team(event: Event, names: list[str], below: Below, title: str = "") -> None:
    """Adds a team. Its id sorts after the others', and begins with the id of their draw."""
    count, ids = len(event["teams"]), event["team_ids"]
    if count >= MOST_TEAMS:
        raise RuleError("too_many_teams", limit=MOST_TEAMS)
    draw = ids[0].split("-")[0] if ids else random_hex(below, 8)
    ids.append(f"{draw}-{count:03}{random_hex(below, 4)}")
    place = below(len(event["draw"]) + 1)
    if event["rounds"] and system_of(event) != "swiss":
        # The one number that leaves round 1 as it is: the first sits out, or the last meets it.
        is_first = system_of(event) == "round-robin" and len(Ledger(event).numbered) % 2 == 0
        event["draw"] = list(dict.fromkeys([*event["draw"], *range(count)]))
        place = 0 if is_first else count
    event["draw"].insert(place, count)
    event["teams"].append(title or " & ".join(names))
    event["members"].append(names)
    event["players"] = [name for name in event["players"] if name not in names]


def _set_members(event: Event, team: int, names: list[str], has_begun: bool = False) -> None:
    """Changes who is in a team. Its matches so far stay with those who played them.

    So does the one that it has still to finish, if that `has_begun`.
    """
    if names != event["members"][team]:
        to_come = None if has_begun else match_of(event, team)
        for match in all_matches(event):
            if team in match["teams"] and match is not to_come:
                match["players"] = [list(side) for side in players_of(event, match)]
        _list_members(event, team, names)


def _list_members(event: Event, team: int, names: list[str]) -> None:
    """Writes a team's names. One that still goes by its players' names keeps doing so."""
    if event["teams"][team] == " & ".join(event["members"][team]):
        event["teams"][team] = " & ".join(names)
    event["members"][team] = names


def is_in_a_team(event: Event, name: str) -> bool:
    """Whether someone is in any team, removed or not, or has played for one."""
    earlier = [side for match in all_matches(event) for side in match.get("players", [])]
    return any([name in names for names in event["members"] + earlier])


def team_of(event: Event, name: str) -> int | None:
    return next((team for team in active_teams(event) if name in event["members"][team]), None)


def free_reserves(event: Event) -> list[str]:
    """Those in no team who can be given one now. One who had a table waits for the round to end.

    In a knockout, they are out.
    """
    is_on = any([is_pending(match) for match in latest_matches(event)])
    waits = event["players"] and (is_on or system_of(event) == "knockout")
    seated = seated_players(event) if waits else []
    return [name for name in event["players"] if name not in seated]


def waiting_pairs(event: Event) -> list[tuple[list[str], str]]:
    """The listed pairs that the draw is to keep together."""
    return [] if event.get("mixes_pairs") else listed_pairs(event)


def listed_pairs(event: Event) -> list[tuple[list[str], str]]:
    """The names and team name of each pair that asked to play together, and is still waiting."""
    waiting = set(free_reserves(event)) if event["pairs"] else set()
    names = {each["id"]: each["name"] for each in event["people"] if each["name"] in waiting}
    found = []
    for pair in event["pairs"]:
        members = [names.pop(person) for person in pair["people"] if person in names]
        if len(members) > 1:
            found.append((members, pair["name"]))
    return found


def add_players(
    event: Event,
    players: list[tuple[str, str]],
    pairs: list[tuple[list[int], str]],
    below: Below,
) -> list[str]:
    """Signs in each name and member id. A pair is some places in `players`, and a team name."""
    people = [sign_in(event, name, below, member) for name, member in players]
    for places, title in pairs:
        event["pairs"].append({"people": [people[place]["id"] for place in places], "name": title})
    seat_latecomers(event, below)
    return [person["name"] for person in people]


def draw_teams(event: Event, below: Below) -> None:
    if len(event["players"]) < 4 or event["teams"]:
        return
    for names, title in waiting_pairs(event):
        _add_team(event, names, below, title)
    names = event["players"]
    names = names if event.get("fixed_pairs") else drawn_order(event, names, below)
    for first in range(0, len(names) - 1, 2):
        _add_team(event, names[first : first + 2], below)
    event["sign_in_open"] = False
    seat_latecomers(event, below)


def undo_draw(event: Event) -> None:
    if not event["rounds"]:
        event["players"] = everyone(event)
        event.update({"teams": [], "members": [], "team_ids": [], "draw": []})
        event.update({"removed": [], "disqualified": []})


def _next_seating(event: Event) -> str:
    """How the next reserve can be seated: in a new `team`, as a `third`, or not at all.

    Before round 2 any two singles make a team, though in a knockout only to play one that has a
    bye. Later they do so only in a Swiss, in a removed team's place.
    """
    waiting, active, system = free_reserves(event), active_teams(event), system_of(event)
    if not waiting or not event["teams"]:
        return ""
    is_early = len(event["rounds"]) < 2
    has_vacancy = len(active) < event.get("field", 0) and Ledger(event).next_phase() == "swiss"
    has_room = len(event["teams"]) < MOST_TEAMS
    if event["rounds"] and system == "knockout":
        byes = [match for match in event["rounds"][0] if len(match["teams"]) == 1]
        has_room = has_room and len(byes) > len(idle_teams(event)) // 2
    elif event["rounds"] and system == "round-robin":
        has_room = len(active) < MOST_IN_A_ROUND_ROBIN and not Ledger(event).knockout_rounds
    if (is_early or has_vacancy) and has_room and (len(waiting) > 1 or _teams_of(event, 3)):
        return "team"
    return "third" if is_early and _teams_of(event, 2) and not event.get("odd_one_waits") else ""


def _teams_of(event: Event, size: int) -> list[int]:
    """The teams still in the event that have two players, or for a `size` of 3 more than two."""
    decided = [m for m in all_matches(event) if m.get("phase") == "knockout" and not is_pending(m)]
    beaten = [team for match in decided for team in match["teams"] if team != winner_of(match)]
    teams = [team for team in active_teams(event) if team not in beaten]
    return [team for team in teams if min(3, len(event["members"][team])) == size]


def can_seat_latecomers(event: Event) -> bool:
    return bool(_next_seating(event))


def seat_latecomers(event: Event, below: Below) -> None:
    while seating := _next_seating(event):
        waiting, pairs = free_reserves(event), waiting_pairs(event)
        if seating == "third":
            # Best of all is a team that is not in the middle of a match.
            twos = _teams_of(event, 2)
            teams = [team for team in idle_teams(event) if team in twos] or twos
            teams = strangers_among(event, waiting[0], teams) or teams
            join_team(event, waiting[0], teams[below(len(teams))])
        elif pairs:
            _add_team(event, pairs[0][0], below, pairs[0][1])
        else:
            if len(waiting) == 1:
                team = _teams_of(event, 3)[0]
                waiting.append(event["members"][team][-1])
                _set_members(event, team, event["members"][team][:-1])
            _add_team(event, waiting[:2], below)
    award_byes(event)


def join_team(event: Event, name: str, team: int) -> None:
    """Puts a reserve in a team."""
    if name in event["players"]:
        event["players"].remove(name)
        _set_members(event, team, [*event["members"][team], name])


def swap_players(event: Event, first: str, second: str, has_begun: bool = False) -> None:
    """Exchanges two people's places, from now on. Either may be a reserve.

    If their teams' present match `has_begun`, it stays with those who began it.
    """
    present, by = everyone(event), {first: second, second: first}
    if first in present and second in present:
        for team in active_teams(event):
            _set_members(event, team, _replaced(event["members"][team], by), has_begun)
        event["players"] = _replaced(event["players"], by)


def rename_player(event: Event, old: str, new: str, is_same_person: bool = False) -> None:
    """Corrects a name everywhere. A regular stays that member only if it `is_same_person`."""
    person = person_named(event, old)
    if person is None:
        return
    if name_key(new) != name_key(old):
        _follow_regular(event, person, new, is_same_person)
    taken = {each["name"].lower() for each in event["people"] if each is not person}
    person["name"] = unique_name(new, taken)
    by = {old: person["name"]}
    for team, names in enumerate(event["members"]):
        _list_members(event, team, _replaced(names, by))
    for match in [match for match in all_matches(event) if "players" in match]:
        match["players"] = [_replaced(side, by) for side in match["players"]]
    event["players"] = _replaced(event["players"], by)


def _members_called(event: Event, name: str) -> list[str]:
    known = {each["member"]: each["name"] for each in event["people"] if "member" in each}
    known.update({each["id"]: each["name"] for each in event.get("regulars", [])})
    return [member for member in known if name_key(known[member]) == name_key(name)]


def is_rename_in_doubt(event: Event, old: str, new: str) -> bool:
    """Whether only the desk can say if a regular's new name is still them. Mario is not María."""
    person = person_named(event, old)
    is_regular = person is not None and "member" in person
    return is_regular and name_key(new) != name_key(old) and not _members_called(event, new)


def _follow_regular(event: Event, person: Person, name: str, is_same_person: bool) -> None:
    """Makes a person the member whom their new name means, or leaves the club to look it up."""
    meant = _members_called(event, name)
    if person.get("member") in meant or (not meant and is_same_person):
        return
    if person.pop("member", None):
        person.pop("phone", None)
    listed = [each for each in event["people"] if each.get("member") in meant]
    if len(meant) == 1 and not any([each["state"] == "here" for each in listed]):
        person["member"] = meant[0]
        for expected in [each for each in listed if not is_in_a_team(event, each["name"])]:
            event["people"].remove(expected)
            if "phone" in expected:
                person["phone"] = expected["phone"]


def _replaced(names: list[str], by: dict[str, str]) -> list[str]:
    return [by.get(name, name) for name in names]


def match_of(event: Event, team: int) -> EventMatch | None:
    """The match that a team has still to finish."""
    return next((m for m in latest_matches(event) if team in m["teams"] and is_pending(m)), None)


def replacements(event: Event, team: int) -> list[str]:
    """The reserves who could take a place in a team now."""
    return free_reserves(event) if match_of(event, team) else list(event["players"])


def remove_player(
    event: Event, name: str, so_far: list[int] | None, below: Below, is_disqualified: bool = False
) -> None:
    """Takes someone out, and gives a reserve the place. Without one, a team of two is removed.

    `so_far` is as for `remove_team`. A match that has begun stays with those who began it.
    """
    team, person = team_of(event, name), person_named(event, name)
    if person is not None:
        person["state"] = "left"
    if team is None:
        event["players"] = [each for each in event["players"] if each != name]
        return
    others = [each for each in event["members"][team] if each != name]
    reserves = replacements(event, team)
    if len(others) < 2 and not reserves:
        event["players"] += others
        remove_team(event, team, so_far, below, is_disqualified)
    else:
        if len(others) < 2:
            others.append(reserves[0])
            event["players"].remove(reserves[0])
        _set_members(event, team, others, so_far is not None)


def remove_team(
    event: Event, team: int, so_far: list[int] | None, below: Below, is_disqualified: bool = False
) -> None:
    """Withdraws or disqualifies a team. `so_far` is its match's score, or None if not begun.

    Seats in a match not begun go to a team that sits out a Swiss round or, as a playoff starts, to
    the next in the table. Any other match is forfeited.
    """
    removed, matches = event["removed"], latest_matches(event)
    if team not in removed:
        removed.append(team)
        for won in [m for m in all_matches(event) if "forfeit" in m and winner_of(m) == team]:
            if won not in matches or won.get("phase") == "final":
                won["stands"] = True
    if is_disqualified and team not in event["disqualified"]:
        event["disqualified"].append(team)
    match = match_of(event, team)
    resting = [m for m in matches if len(m["teams"]) == 1 and m["teams"][0] not in removed]
    ledger, system = Ledger(event), system_of(event)
    waiting = []
    if len(ledger.knockout_rounds) == 1 and system != "knockout":
        listed = [each for other in matches for each in other["teams"]]
        in_order = [row["team"] for row in standings(event, ledger) if not row["removed"]]
        waiting = [each for each in in_order if each not in listed]
    elif system == "swiss" and not ledger.knockout_rounds:
        waiting = [each["teams"][0] for each in resting]
    if match is not None and (so_far is not None or not waiting):
        match.update({"forfeit": team, "score": so_far or [0, 0]})
    elif match is not None:
        reseat(match, team, waiting[0], below)
        if not ledger.knockout_rounds:
            matches.remove(resting[0])
        elif len(matches) > 1:  # the others keep their tables, whatever their seeds now are
            event["overridden"] = len(event["rounds"]) - 1
        for each in matches if ledger.knockout_rounds else ():
            each["left_before"] = list(removed)
    seat_latecomers(event, below)


def reinstate_team(event: Event, team: int) -> None:
    """Brings a team back. A match that it forfeited in the latest round is played after all."""
    if team not in event["removed"]:
        return
    members = event["members"][team]
    for other in active_teams(event):
        staying = [name for name in event["members"][other] if name not in members]
        if len(staying) < min(2, len(event["members"][other])):
            raise RuleError("in_another_team", team=event["teams"][other])
        _set_members(event, other, staying)
    event["players"] = [name for name in event["players"] if name not in members]
    event["removed"].remove(team)
    event["disqualified"] = [each for each in event["disqualified"] if each != team]
    for match in latest_matches(event):
        if match.get("forfeit") == team and not match.get("conceded"):
            opponents = winner_of(match)
            if opponents in event["removed"]:
                match["forfeit"] = opponents
            else:
                set_score(match, None)
