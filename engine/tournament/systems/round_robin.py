"""Round robin: everyone meets everyone, by the Berger tables."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.event import Tally
    from engine.tournament.types import EventMatch, Phase, Results
    from engine.types import Below


def round_count(teams: int, legs: int = 1) -> int:
    return (teams - 1 + teams % 2) * legs


def fixtures(teams: int, index: int) -> list[list[int]]:
    """One round's pairs, with the home side first. Rounds and teams are counted from 0.

    `fixtures(4, 1)` is `[[3, 2], [0, 1]]`. In an odd field, one team is in no pair. The second leg
    follows on from the first, with the sides exchanged.
    """
    last = round_count(teams)
    leg, turn = divmod(index, last)
    pivot = turn * (last + 1) // 2 % last
    pairs = [[last, pivot] if turn % 2 else [pivot, last]] if last < teams else []
    pairs += [[(pivot + gap) % last, (pivot - gap) % last] for gap in range(1, (last + 1) // 2)]
    return [pair[::-1] for pair in pairs] if leg % 2 else pairs


def _due_in(tally: Tally, index: int) -> list[list[int]]:
    """A round's fixtures, but for those that have been played."""
    teams = tally.numbered
    leg = index // round_count(len(teams))
    pairs = [[teams[home], teams[away]] for home, away in fixtures(len(teams), index)]
    return [pair for pair in pairs if tally.met[pair[0]].count(pair[1]) <= leg]


def _next_pairs(event: Results, tally: Tally) -> list[list[int]]:
    """The next round's fixtures. After the last, those that a latecomer or a swap left over."""
    index = tally.phases.count("round-robin")
    count = round_count(len(tally.numbered), event.get("legs", 1))
    if index < count and (pairs := _due_in(tally, index)):
        return pairs
    pairs, free = [], set(tally.active)
    if all([len(tally.met[team]) == matches_due(event, tally) for team in tally.active]):
        if all([len(set(tally.met[team])) == len(tally.numbered) - 1 for team in tally.active]):
            return pairs
    for pair in [pair for each in range(count) for pair in _due_in(tally, each)]:
        if pair[0] in free and pair[1] in free:
            pairs.append(pair)
            free -= set(pair)
    return pairs


def matches_due(event: Results, tally: Tally) -> int:
    """How many matches each team has in all."""
    return (len(tally.numbered) - 1) * event.get("legs", 1)


def phase_due(event: Results, tally: Tally) -> Phase | None:
    return "round-robin" if _next_pairs(event, tally) else None


def _match(event: Results, teams: list[int]) -> EventMatch:
    gone = [team for team in teams if team in event["removed"]]
    return {"teams": teams, "forfeit": gone[0], "score": [0, 0]} if gone else {"teams": teams}


def pair(event: Results, tally: Tally, below: Below) -> list[EventMatch]:
    matches = [_match(event, teams) for teams in _next_pairs(event, tally)]
    playing = [team for match in matches for team in match["teams"]]
    resting: list[EventMatch] = [{"teams": [team]} for team in tally.active if team not in playing]
    return matches + resting


def add_forfeits(event: Results, tally: Tally, matches: list[EventMatch]) -> None:
    """Completes the next round, as a file has it, with the forfeits that it leaves unsaid."""
    for teams in _next_pairs(event, tally):
        forfeit = _match(event, teams)
        listed = [match for match in matches if set(teams) & set(match["teams"])]
        is_said = [
            "score" in match
            or "forfeit" in match
            or "bye" in match
            or "token" in match
            or not set(teams) >= set(match["teams"])
            for match in listed
        ]
        if "forfeit" in forfeit and not any(is_said):
            matches[:] = [match for match in matches if match not in listed]
            matches.append({**forfeit, "phase": "round-robin"})
