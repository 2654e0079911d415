"""Who has beaten whom, and with whom: at tables, on pads and at the club's nights."""

from __future__ import annotations

from engine.clubs.past import A_WIN, add_to_pair
from engine.games import rules_of
from engine.play.count import given_love

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.clubs.club import Club
    from engine.clubs.types import Counted, Form, MemberId, Partnership, Rivals, WonLost
    from engine.edits.log import Log
    from engine.records.types import Head, Summary

RESULT_KEYS = ("online/", "pad/", "struck/")


def counted_match(head: Head, summary: Summary, seated: list[MemberId], date: str) -> Counted:
    """A finished match, with the member in each of its seats."""
    rules = rules_of(head)
    return {
        "date": date,
        "rules": rules.id,
        "sides": [[seated[s] for s in rules.seats_of(side)] for side in range(rules.side_count)],
        "score": list(summary["score"]),
        "winner": summary["winner"] or 0,
        "loved": given_love(rules, summary),
    }


def recounted(match: Counted, head: Head, summary: Summary) -> Counted | None:
    """The same players' result after their pad was corrected. None while it is not finished."""
    if summary["winner"] is None or len(summary["score"]) != len(match["sides"]):
        return None
    loved = given_love(rules_of(head), summary)
    return {**match, "score": list(summary["score"]), "winner": summary["winner"], "loved": loved}


def entered_results(log: Log) -> list[tuple[str, Counted]]:
    """The results of tables and pads, struck or not, each with its key."""
    return log.items("online/") + log.items("pad/")  # type: ignore[return-value]


def matches_that_count(club: Club, results: Log) -> list[Counted]:
    """Every match that counts, oldest first. Their sides hold people, so merged names are one."""
    struck = {key[len("struck/") :] for key in results.keys("struck/")}
    found = [match for key, match in entered_results(results) if key not in struck]
    for night in club.nights:
        for pair in night["matches"]:
            sides = [night["teams"][lineup]["members"] for lineup in pair]
            if any([member in sides[1] for member in sides[0]]):  # a slip in a typed file
                continue
            found.append(
                {
                    "date": night["notice"]["date"],
                    "rules": night["format"]["rules"],
                    "sides": sides,
                    "score": [],
                    "winner": 0,
                    "loved": [],
                }
            )
    if club.roster.merged_into:
        found = [match for match in [_between_people(club, each) for each in found] if match]
    return sorted(found, key=lambda match: match["date"])


def _between_people(club: Club, match: Counted) -> Counted | None:
    """The match with merged names made one, or None if that puts a person in two seats."""
    sides = [[club.roster.person(member) for member in side] for side in match["sides"]]
    if sides == match["sides"]:
        return match
    people = [person for side in sides for person in side]
    return {**match, "sides": sides} if len(set(people)) == len(people) else None


def form_of(person: MemberId, matches: list[Counted], earlier: Rivals | None = None) -> Form:
    """Adds up a person's matches, together with their record in a club's `earlier` nights.

    Two sides that both lost have no result against each other.
    """
    form: Form = {
        "won": 0,
        "lost": 0,
        "loves_given": 0,
        "loves_taken": 0,
        "against": [],
        "partners": [],
    }
    against: dict[MemberId, WonLost] = {}
    partners: dict[MemberId, WonLost] = {}
    if earlier:
        form["won"], form["lost"] = divmod(earlier["records"].get(person, 0), A_WIN)
        for other, record in earlier["partners"].get(person, {}).items():
            partners[other] = {"member": other, "won": record // A_WIN, "lost": record % A_WIN}
        beat = earlier["beat"]
        for other in earlier["records"]:
            won, lost = beat.get(person, {}).get(other, 0), beat.get(other, {}).get(person, 0)
            if won or lost:
                against[other] = {"member": other, "won": won, "lost": lost}
    for match in matches:
        sides = match["sides"]
        for mine, side in enumerate(sides):
            if person not in side:
                continue
            has_won = mine == match["winner"]
            form["won" if has_won else "lost"] += 1
            form["loves_given"] += 1 if has_won and match["loved"] else 0
            form["loves_taken"] += 1 if mine in match["loved"] else 0
            _count(partners, [each for each in side if each != person], has_won)
            for theirs, opponents in enumerate(sides):
                if theirs != mine and match["winner"] in (mine, theirs):
                    _count(against, opponents, has_won)
    opponents_met, partners_had = [[by[each] for each in sorted(by)] for by in (against, partners)]
    form["against"] = sorted(opponents_met, key=lambda each: -each["won"] - each["lost"])
    form["partners"] = sorted(partners_had, key=lambda each: _promise(each["won"], each["lost"]))
    return form


def _count(records: dict[MemberId, WonLost], people: list[MemberId], has_won: bool) -> None:
    for person in people:
        if person not in records:
            records[person] = {"member": person, "won": 0, "lost": 0}
        records[person]["won" if has_won else "lost"] += 1


def _promise(won: int, lost: int) -> float:
    """Sorts the best first. Two wins and two losses are added, so that 1-0 ranks below 8-2."""
    return -(won + 2) / (won + lost + 4)


def best_partnerships(
    matches: list[Counted], most: int, earlier: dict[str, int] | None = None
) -> list[Partnership]:
    """The best pairs in some matches, together with the `earlier` pairs of a club's past."""
    pairs = dict(earlier or {})
    for match in matches:
        for index, side in enumerate(match["sides"]):
            add_to_pair(pairs, side, A_WIN if index == match["winner"] else 1)
    best: list[tuple[float, str]] = []
    for key, record in pairs.items():  # a phone is slow to sort thousands
        promise = _promise(record // A_WIN, record % A_WIN)
        if record >= A_WIN and (len(best) < most or promise <= best[-1][0]):
            best = sorted([*best, (promise, key)])[:most]
    return [
        {"members": key.split(" "), "won": pairs[key] // A_WIN, "lost": pairs[key] % A_WIN}
        for _, key in best
    ]


def six_loves(matches: list[Counted]) -> list[tuple[MemberId, int, int]]:
    """Each person with the six loves that they gave and took, the most generous first."""
    counts: dict[MemberId, list[int]] = {}
    for match in matches:
        for side in [match["winner"], *match["loved"]] if match["loved"] else []:
            for person in match["sides"][side]:
                counts.setdefault(person, [0, 0])[0 if side == match["winner"] else 1] += 1
    rows = [(person, counts[person][0], counts[person][1]) for person in counts]
    return sorted(rows, key=lambda row: (-row[1], row[2]))
