"""A league: a round robin of squads, whose fixtures have dates.

Each captain, and a live match, may claim a fixture's result. Claims that agree count. Those that do
not are a dispute, which counts for nobody until the captains agree or the organiser rules.
"""

from __future__ import annotations

from engine.daily.calendar import days_later
from engine.errors import RuleError, quoted
from engine.squads.roles import DESK, PARTIES
from engine.squads.values import MOST_SQUADS
from engine.tournament.event import leading_side
from engine.tournament.systems.round_robin import fixtures, round_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.log import Log
    from engine.squads.types import (
        Changes,
        Claim,
        Fixture,
        LeagueView,
        Result,
        Season,
        Terms,
        When,
    )
    from engine.tournament.types import EventMatch, Results
    from engine.types import Json

_MOST_DERBIES = 4


def check_squads(names: list[str]) -> None:
    if not 2 <= len(names) <= MOST_SQUADS:
        raise RuleError("squad_count", limit=MOST_SQUADS)
    for index, name in enumerate(names):
        if name.lower() in [other.lower() for other in names[:index]]:
            raise RuleError("squad_twice", found=quoted(name))


def new_league(about: Season, terms: Terms, squads: list[str]) -> Changes:
    """Raises RuleError. The squads are numbered for the Berger tables in the order given."""
    check_squads(squads)
    named: Changes = {f"squad/{index}": name for index, name in enumerate(squads)}
    return {**named, "about": about, "terms": terms}


def result_of(score: list[int], named: int | None = None) -> Result:
    """A typed result. `named` is who won, which a level score needs. Raises RuleError."""
    winner = leading_side(score) if score[0] != score[1] else named
    if winner is None:
        raise RuleError("level_squads")
    return {"score": score, "winner": winner}


def walkover(winner: int) -> Result:
    return {"score": [0, 0], "winner": winner, "forfeit": True}


def round_dates(about: Season, squads: int) -> list[str]:
    dates = [about["first"]] if squads > 1 else []
    while dates and len(dates) < round_count(squads, about["legs"]):
        dates.append(days_later(dates[-1], about["every"]))
    return dates


class League:
    """What a league's log adds up to. The log must have its `about` and its `terms`."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.about: Season = log.value("about")  # type: ignore[assignment]
        self.terms: Terms = log.value("terms")  # type: ignore[assignment]
        self.squads: list[str] = []
        while len(self.squads) < MOST_SQUADS and (name := log.value(f"squad/{len(self.squads)}")):
            self.squads.append(str(name))
        self.withdrawn = [n for n in range(len(self.squads)) if log.value(f"withdrawn/{n}")]
        keys = [key.split("/") for key in log.keys()]
        self._touched = {key[1] for key in keys if key[0] in ("said", "live", "played", "ruled")}
        self.has_begun = bool(self._touched or log.keys("moved/"))
        """Whether another squad would upset fixtures that somebody has acted on."""
        self.fixtures: list[Fixture] = []
        count = len(self.squads)
        for index, date in enumerate(round_dates(self.about, count)):
            self.fixtures += [self._fixture(index, pair, date) for pair in fixtures(count, index)]

    def fixture(self, fixture_id: str) -> Fixture | None:
        return next((each for each in self.fixtures if each["id"] == fixture_id), None)

    def _read(self, key: str) -> Json:
        return self.log.value(key) or {}  # type: ignore[return-value]

    def _fixture(self, index: int, pair: list[int], date: str) -> Fixture:
        name, ground = f"{pair[0]}-{pair[1]}", str(self.log.value(f"ground/{pair[0]}", ""))
        usual: When = {"date": date, "time": self.about["time"], "place": ground}
        when: When = self._read("moved/" + name) or usual  # type: ignore[assignment]
        fixture: Fixture = {
            "id": name,
            "round": index + 1,
            "squads": pair,
            "when": {"date": when["date"], "time": when["time"], "place": when["place"] or ground},
            "moved_from": "" if when["date"] == date else date,
            "result": None,
            "is_ruled": False,
            "is_disputed": False,
            "claims": [],
            "code": "",
        }
        if name in self._touched:
            self._judge(fixture)
        stayers = [side for side in (0, 1) if pair[side] not in self.withdrawn]
        if len(stayers) == 1 and not fixture["claims"] and not fixture["is_ruled"]:
            fixture["result"] = walkover(stayers[0])
        return fixture

    def _claims(self, fixture: Fixture) -> list[Claim]:
        found: list[Claim] = []
        for party in PARTIES:
            said, played = [self._read(f"{k}/{fixture['id']}/{party}") for k in ("said", "played")]
            if played and (played["result"] or not fixture["code"]):
                fixture["code"] = played["code"]
            if result := said.get("result") or played.get("result"):
                claim: Claim = {
                    "party": party,
                    "result": result,
                    "is_live": not said,
                    "objects": said.get("objects", False),
                    "note": said.get("note", ""),
                }
                found.append(claim)
        return found

    def _judge(self, fixture: Fixture) -> None:
        claims = fixture["claims"] = self._claims(fixture)
        if ruled := self._read("ruled/" + fixture["id"]):
            fixture["result"], fixture["is_ruled"] = ruled["result"], True
            claims = [each for each in claims if _gist(each) not in ruled["seen"]]
        elif len([each for each in claims if each["party"] != DESK]) == 2:
            claims = claims[:2]  # two captains outweigh a live match that neither ran
        standing = fixture["result"] or (claims[0]["result"] if claims else None)
        fixture["is_disputed"] = any([c["objects"] or c["result"] != standing for c in claims])
        if not fixture["is_disputed"]:
            fixture["result"] = standing

    def is_unlikely(self, score: list[int]) -> bool:
        """Whether a score looks like a slip. A match that was ended early may still have it."""
        if self.terms["format"] == "tables":
            return sum(score) != self.terms["tables"]
        target = self.terms["target"]
        return not min(score) < target <= max(score) <= target + _MOST_DERBIES

    def say(self, fixture: Fixture, party: str, result: Result, note: str = "") -> Changes:
        """A captain's result. With a note, giving the score that stands is an objection to it."""
        others = [each["result"] for each in fixture["claims"] if each["party"] != party]
        others += [fixture["result"]] if fixture["result"] and fixture["is_ruled"] else []
        said = {"result": result, "objects": bool(note) and result in others, "note": note}
        return {f"said/{fixture['id']}/{party}": said}

    def accept(self, fixture: Fixture, party: str, result: Result) -> Changes:
        """A captain gives way. Saying nothing, where that is enough, lets a correction through."""
        others = [each["result"] for each in fixture["claims"] if each["party"] != party]
        if others == [result] and not self._read(f"played/{fixture['id']}/{party}").get("result"):
            return {f"said/{fixture['id']}/{party}": None}
        return self.say(fixture, party, result)

    def call_off(self, fixture: Fixture, party: str) -> Changes:
        """Unlinks a party's live match, or for the organiser anyone's. The server does the rest."""
        keys = [f"live/{fixture['id']}/{each}" for each in PARTIES if party in (each, DESK)]
        return {key: None for key in keys if self.log.value(key) is not None}

    def rule(self, fixture: Fixture, result: Result) -> Changes:
        """The organiser's result, which settles every claim so far."""
        seen = [_gist(each) for each in fixture["claims"]]
        return {"ruled/" + fixture["id"]: {"result": result, "seen": seen}}

    def _event(self) -> Results:
        rounds: dict[str, list[EventMatch]] = {}
        for fixture in self.fixtures:
            if result := fixture["result"]:
                teams, winner = fixture["squads"], result["winner"]
                match: EventMatch = {"teams": teams, "phase": "round-robin"}
                match["score"] = result["score"]
                if result.get("forfeit"):
                    match["forfeit"], match["stands"] = teams[1 - winner], True
                elif leading_side(result["score"]) != winner:
                    match["winner"] = teams[winner]
                rounds.setdefault(f"round {fixture['round']}", []).append(match)
        return {
            "system": "round-robin",
            "legs": self.about["legs"],
            "teams": self.squads,
            "rounds": list(rounds.values()),
            "rounds_planned": 0,
            "removed": self.withdrawn,
            "disqualified": [],
            "draw": list(range(len(self.squads))),
        }

    def view(self) -> LeagueView:
        left = [each for each in self.fixtures if each["is_disputed"] or not each["result"]]
        left = [each for each in left if not set(each["squads"]) <= set(self.withdrawn)]
        return {
            "kind": "league",
            "about": self.about,
            "terms": self.terms,
            "squads": self.squads,
            "fixtures": self.fixtures,
            "event": self._event(),
            "is_over": bool(self.fixtures) and not left,
        }

    def public(self) -> LeagueView:
        """The view without what the captains have said to the organiser."""
        view = self.view()
        view["fixtures"] = [{**each, "claims": []} for each in self.fixtures]
        return view


def _gist(claim: Claim) -> list[object]:
    return [claim["party"], claim["result"], claim["note"]]
