"""Who is in an event, and in which team. Each function changes the event that it is given."""

from __future__ import annotations

from engine.errors import RuleError
from engine.play.tiles import shuffled
from engine.tournament.desk import reseat, set_score
from engine.tournament.event import (
    MOST_TEAMS,
    Ledger,
    active_teams,
    is_pending,
    latest_matches,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Below, Json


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


def _unique(name: str, others: list[str]) -> str:
    """A second person of the same name gets a number."""
    taken, unique, count = [each.lower() for each in others], name, 1
    while unique.lower() in taken:
        count += 1
        unique = f"{name} ({count})"
    return unique


def sign_in(event: Json, name: str, below: Below) -> None:
    present = everyone(event)
    if len(present) >= 2 * MOST_TEAMS:
        raise RuleError("too_many_teams", limit=MOST_TEAMS)
    event["players"].append(_unique(name, present))
    if event["teams"]:
        _seat_latecomers(event, below)


def draw_teams(event: Json, below: Below) -> None:
    if len(event["players"]) < 4 or event["teams"]:
        return
    names = event["players"] if event.get("fixed_pairs") else shuffled(event["players"], below)
    for first in range(0, len(names) - 1, 2):
        _add_team(event, names[first : first + 2], below)
    event["players"] = names[len(names) // 2 * 2 :]
    event["sign_in_open"] = False  # from here on, a stray name would change a team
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
    _replace_names(event, {first: second, second: first})


def rename_player(event: Json, old: str, new: str) -> None:
    _replace_names(event, {old: _unique(new, [name for name in everyone(event) if name != old])})


def _replace_names(event: Json, by: dict[str, str]) -> None:
    for team in active_teams(event):
        _set_members(event, team, [by.get(name, name) for name in event["members"][team]])
    event["players"] = [by.get(name, name) for name in event["players"]]


def remove_player(event: Json, name: str, scores: dict[str, list[int]], below: Below) -> None:
    """A reserve takes the place. Without one, a team of two cannot go on."""
    if name in event["players"]:
        event["players"].remove(name)
    for team in [team for team in active_teams(event) if name in event["members"][team]]:
        others = [each for each in event["members"][team] if each != name]
        if len(others) < 2 and not event["players"]:
            event["players"] += others
            remove_team(event, team, scores, below)
        else:
            _set_members(
                event, team, others if len(others) > 1 else [*others, event["players"].pop(0)]
            )


def remove_team(event: Json, team: int, scores: dict[str, list[int]], below: Below) -> None:
    """`scores` holds the score so far, by token, of each match that has begun."""
    if team in event["removed"]:
        return
    event["removed"].append(team)
    matches = latest_matches(event)
    resting = [m for m in matches if len(m["teams"]) == 1 and m["teams"][0] not in event["removed"]]
    for match in [match for match in matches if team in match["teams"] and is_pending(match)]:
        if match["token"] in scores or not resting:
            match.update({"forfeit": team, "score": scores.get(match["token"], [0, 0])})
        else:
            reseat(match, team, resting[0]["teams"][0])
            matches.remove(resting[0])
    _seat_latecomers(event, below)


def reinstate_team(event: Json, team: int) -> None:
    """A match that it forfeited in the latest round is to be played after all."""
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
    for match in latest_matches(event):
        if match.get("forfeit") == team:
            set_score(match, None)
