"""What a player's attempts add up to: the stages cleared, the rating, the cups and the rivals."""

from __future__ import annotations

from engine.career.attempts import CUP, ROUNDS
from engine.career.places import PLACES, STAGES, strength_of
from engine.career.rating import Rating
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.career.types import Attempt, Run
    from engine.types import Json

STAGES_FOR_A_TITLE = 3
_MOST_POINTS = 60
_WORST_FIRST = ("left", "lost", "won", "open")


def round_due(run: Run) -> str | None:
    """The round that the player is to play next in a cup. None once it is won or lost."""
    is_in = all([tie[2] for tie in run["ties"].values()])
    return next((name for name in ROUNDS if is_in and name not in run["ties"]), None)


class Career:
    """It depends only on which attempts there are, so every device that has them agrees."""

    def __init__(self, stored: Json | None = None) -> None:
        stored = stored or {}
        self.rating = Rating(*stored.get("rating", []))
        self.change: int = stored.get("change", 0)
        """What the latest match did to the rating."""
        self.matches: int = stored.get("matches", 0)
        self.furthest: int = stored.get("furthest", 0)
        self.cleared: dict[str, str] = stored.get("cleared", {})
        """When each `PLACE/STAGE` was first cleared."""
        self.unfinished: dict[str, str] = stored.get("unfinished", {})
        """The match to carry on at a `PLACE/STAGE`, or at a cup's `WEEK/ROUND`."""
        self.runs: dict[str, Run] = stored.get("runs", {})
        self.rivals: dict[str, list[int]] = stored.get("rivals", {})
        """Matches won and lost against each pair, whose ids are joined by a +."""
        self._points: list[tuple[str, int, int, int]] = stored.get("points", [])
        self._stride: int = stored.get("stride", 1)
        self._latest: str = stored.get("latest", "")
        self._game: str = stored.get("game", "six-love")
        """The game of the latest match."""

    def stored(self) -> Json:
        rating = self.rating
        return {
            "rating": [rating.mean, rating.variance, rating.hands],
            "change": self.change,
            "matches": self.matches,
            "furthest": self.furthest,
            "cleared": self.cleared,
            "unfinished": self.unfinished,
            "runs": self.runs,
            "rivals": self.rivals,
            "points": self._points,
            "stride": self._stride,
            "latest": self._latest,
            "game": self._game,
        }

    def add(self, attempts: list[Attempt]) -> Career:
        """Takes attempts, in any order, that all began after those that it has."""
        matches: dict[str, list[Attempt]] = {}
        for attempt in attempts:
            matches.setdefault(attempt["started"] + " " + attempt["root"], []).append(attempt)
        for key in sorted(matches):
            self._add_match(sorted(matches[key], key=_worst_first))
        return self

    def _add_match(self, versions: list[Attempt]) -> None:
        """Counts a match once. If it went more than one way, the worst of them counts."""
        worst = versions[0]
        ratings = [self.rating.after(version) for version in versions]
        lowest = min(ratings, key=lambda rating: rating.mean)
        self.change = lowest.value() - self.rating.value() if self.rating.hands else 0
        self.rating, self._game = lowest, worst["game"]
        self._note_rating(worst["started"])
        is_tie, has_won = worst["place"] == CUP, worst["ending"] == "won"
        key = worst["week" if is_tie else "place"] + "/" + worst["stage"]
        if is_tie:
            run: Run = {"game": worst["game"], "partner": worst["cast"][0], "ties": {}}
            ties = self.runs.setdefault(worst["week"], run)["ties"]
            # Two devices may each have played the tie. A win stands, since rounds follow from it.
            if worst["ending"] != "open" and not ties.get(worst["stage"], [0])[-1]:
                ties[worst["stage"]] = [*worst["score"], int(has_won)]
        else:
            self.furthest = max(self.furthest, PLACES.index(worst["place"]))
            if any([version["is_cleared"] for version in versions]):
                self.cleared.setdefault(key, worst["started"])
        if worst["ending"] == "open":
            self.unfinished[key] = worst["id"]
        else:
            record = self.rivals.setdefault("+".join(worst["cast"][1:]), [0, 0])
            record[0 if has_won else 1] += 1

    def _note_rating(self, started: str) -> None:
        if self.matches % self._stride == 0:
            self._points.append((started, self.rating.value(), *self.rating.range()))
        if len(self._points) > _MOST_POINTS:
            self._points, self._stride = self._points[::2], 2 * self._stride
        self.matches += 1
        self._latest = started

    def history(self) -> list[tuple[str, int, int, int]]:
        """The start, rating and range of evenly spaced matches, from the first to the latest."""
        latest = (self._latest, self.rating.value(), *self.rating.range())
        return [*self._points[:-1], latest] if self.matches else []

    def stages_cleared(self, place: str) -> list[str]:
        return [stage for stage in STAGES[place] if f"{place}/{stage}" in self.cleared]

    def titles(self) -> list[str]:
        return [place for place in PLACES if place + "/title" in self.cleared]

    def cups(self) -> list[str]:
        """The weeks whose cup was won."""
        finals = [(week, self.runs[week]["ties"].get("final")) for week in sorted(self.runs)]
        return [week for week, final in finals if final and final[2]]

    def cups_to_finish(self) -> list[str]:
        """The weeks of the latest cups that the player is still in, and of any whose tie waits."""
        weeks = sorted(self.runs)
        waiting = [key.split("/")[0] for key in self.unfinished]
        recent = [week for week in weeks if week in weeks[-3:] or week in waiting]
        return [week for week in recent if round_due(self.runs[week])]

    def place(self) -> str:
        """Where the player has got to: past the last title, or as far as they have played."""
        beyond = [PLACES.index(place) + 1 for place in self.titles()]
        return PLACES[min(max([self.furthest, *beyond]), len(PLACES) - 1)]

    def suggestion(self) -> str | None:
        """The next place, once the rating says that the player has outgrown this one."""
        ahead = PLACES[PLACES.index(self.place()) + 1 :]
        strength = strength_of(self.place(), rules_for(self._game))
        return ahead[0] if ahead and self.rating.is_above(strength) else None

    def is_open(self, place: str, stage: str = "first") -> bool:
        if PLACES.index(place) > PLACES.index(self.suggestion() or self.place()):
            return False
        return stage != "title" or len(self.stages_cleared(place)) >= STAGES_FOR_A_TITLE

    def next_stage(self) -> tuple[str, str] | None:
        """A match that waits, or else the way to the title, and then whatever is left."""
        here = self.place()
        stages = [(place, stage) for place in [here, *PLACES] for stage in STAGES[place]]
        stages.insert(0, (here, "title"))
        waiting = [each for each in stages if "/".join(each) in self.unfinished]
        left = [each for each in stages if "/".join(each) not in self.cleared]
        return (waiting + [each for each in left if self.is_open(*each)] + [None])[0]

    def rivalries(self) -> list[tuple[list[str], list[int]]]:
        """Each pair that has been met, with the matches won and lost, the most met first."""
        pairs = sorted(sorted(self.rivals), key=lambda pair: -sum(self.rivals[pair]))
        return [(pair.split("+"), self.rivals[pair]) for pair in pairs]


def _worst_first(attempt: Attempt) -> str:
    ending = attempt["ending"]
    rank = _WORST_FIRST.index(ending) if ending in _WORST_FIRST else 0
    return f"{rank} {attempt['id']} {attempt['hands'][0]} {attempt['hands'][1]}"
