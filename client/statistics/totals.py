"""Totals over matches' summaries."""

from __future__ import annotations

from engine.games import rules_of
from engine.play.count import given_love
from engine.records.luck import by_chance
from engine.records.progress import begin
from engine.records.release import can_read
from engine.sync.forks import length_shared

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    from engine.records.types import Head, Summary
    from engine.sync.types import MatchCopy
    from engine.types import Json

    Opposition = Literal["bots", "people"]
    Pair = list[int]
    """Ours, and theirs."""

FEATS = ("six_love", "bruk", "key", "capicu", "chuchazo")
MOST_PERIODS = 12


def opposition(head: Head) -> Opposition | None:
    """`bots` if every opponent was one. None for practice, or a match that was not one's own."""
    seat = head.get("viewpoint")
    if seat is None or head.get("practice") or not can_read(head):
        return None
    sides = rules_of(head).sides
    opponents = [
        player for other, player in enumerate(head["players"]) if sides[other] != sides[seat]
    ]
    return "bots" if all([player.get("bot") for player in opponents]) else "people"


class Luck:
    """Something counted in each deal, beside what fair deals would give. Games deal differently."""

    def __init__(self, stored: list[Any] | None = None) -> None:
        self.deals, self._total, self._expected, self._variance = stored or [0, 0, 0.0, 0.0]

    def stored(self) -> list[Any]:
        return [self.deals, self._total, self._expected, self._variance]

    def add(self, total: int, deals: int, chance: tuple[float, float]) -> None:
        self.deals += deals
        self._total += total
        self._expected += deals * chance[0]
        self._variance += deals * chance[1] ** 2

    def average(self) -> float:
        return self._total / self.deals

    def usual(self) -> tuple[float, float, float]:
        """The average by chance, between the two that it falls within 19 times in 20."""
        mean, reach = self._expected / self.deals, 1.96 * self._variance**0.5 / self.deals
        return max(0.0, mean - reach), mean, mean + reach


class Totals:
    def __init__(self, stored: Json | None = None) -> None:
        stored = stored or {}
        self.matches: Pair = stored.get("matches", [0, 0])
        self.hands: Pair = stored.get("hands", [0, 0])
        self.matches_by_day: dict[str, Pair] = dict(stored.get("matches_by_day", []))
        self.hands_by_day: dict[str, Pair] = dict(stored.get("hands_by_day", []))
        self.games: dict[str, Pair] = dict(stored.get("games", []))
        self.partners: dict[str, Pair] = dict(stored.get("partners", []))
        self.opponents: dict[str, Pair] = dict(stored.get("opponents", []))
        self.feats = {name: [0, 0] for name in FEATS} | dict(stored.get("feats", []))
        self.doubles, self.pips = Luck(stored.get("doubles")), Luck(stored.get("pips"))

    def stored(self) -> Json:
        """As JSON. Days are merged into the periods that a chart shows, so that it stays small."""
        named = {
            "matches_by_day": _by_period(self.matches_by_day, MOST_PERIODS),
            "hands_by_day": _by_period(self.hands_by_day, MOST_PERIODS),
            "games": self.games,
            "partners": self.partners,
            "opponents": self.opponents,
            "feats": self.feats,
        }
        luck = {"doubles": self.doubles.stored(), "pips": self.pips.stored()}
        pairs = {name: list(each.items()) for name, each in named.items()}
        return {"matches": self.matches, "hands": self.hands, **luck, **pairs}

    def add_hands(self, head: Head, summary: Summary, day: str, times: int = 1) -> None:
        """Counts a match's deals and hands, or with `times` -1 takes them away."""
        rules, seat = rules_of(head), head["viewpoint"] or 0
        side, chance, deals = rules.sides[seat], by_chance(rules), times * summary["deals"]
        self.doubles.add(times * summary["doubles_dealt"][seat], deals, chance["doubles"])
        self.pips.add(times * summary["pips_dealt"][seat], deals, chance["pips"])
        for bonus, counts in summary["bonuses"].items():
            _add(self.feats, bonus, _ours_and_theirs(counts, side), times)
        if "bruks" in summary:
            _add(self.feats, "bruk", [summary["bruks"][side], summary["bruked"][side]], times)
        hands = _ours_and_theirs(summary["hands_won"], side)
        self.hands = [self.hands[0] + times * hands[0], self.hands[1] + times * hands[1]]
        _add(self.hands_by_day, day, hands, times)

    def add(self, head: Head, summary: Summary, day: str, times: int = 1) -> None:
        """Counts a match's hands, and the match itself if it is over. -1 `times` undoes that."""
        self.add_hands(head, summary, day, times)
        if summary["winner"] is None:
            return
        rules, seat = rules_of(head), head["viewpoint"] or 0
        side = rules.sides[seat]
        has_won = summary["winner"] == side
        result = [times, 0] if has_won else [0, times]
        self.matches[0 if has_won else 1] += times
        is_comeback = "career" in head and "start" in head  # which began four marks down
        on_love = [] if is_comeback else given_love(rules, summary)
        _add(self.feats, "six_love", [int(has_won and bool(on_love)), int(side in on_love)], times)
        _add(self.matches_by_day, day, result)
        _add(self.games, head["rules"], result)
        for other, player in enumerate(head["players"]):
            if other != seat and player["name"]:
                people = self.partners if rules.sides[other] == side else self.opponents
                _add(people, player["name"], result)


def shared_hands(versions: list[MatchCopy]) -> list[tuple[Head, Summary]]:
    """What each version of a match shares with one before it."""
    found = []
    for index, version in enumerate(versions[1:]):
        head, log = version["head"], version["log"]
        shared = max([length_shared(log, other["log"]) for other in versions[: index + 1]])
        progress = begin(head)
        for action in log[:shared]:
            progress = progress.advance(action, False)[0]
        found.append((head, progress.summary))
    return found


def _ours_and_theirs(counts: list[int], side: int) -> Pair:
    return [counts[side], sum(counts) - counts[side]]


def _add(pairs: dict[str, Pair], key: str, more: Pair, times: int = 1) -> None:
    so_far = pairs.get(key, [0, 0])
    pairs[key] = [so_far[0] + times * more[0], so_far[1] + times * more[1]]


def _by_period(by_day: dict[str, Pair], most: int) -> dict[str, Pair]:
    """By day, like 2026-03-04; or by month or year, if there are too many or some already are."""
    dated = [key for key in by_day if len(key) in (10, 7, 4)]
    shortest = min([10, *[len(key) for key in dated]])
    for length in [each for each in (10, 7, 4) if each <= shortest]:
        periods: dict[str, Pair] = {}
        for key in dated:
            _add(periods, key[:length], by_day[key])
        periods = {period: pair for period, pair in periods.items() if pair[0] or pair[1]}
        if len(periods) <= most:
            break
    return periods


def over_time(by_day: dict[str, Pair], most: int) -> list[tuple[str, Pair]]:
    """The latest periods, in order."""
    periods = _by_period(by_day, most)
    return [(period, periods[period]) for period in sorted(periods)[-most:]]


def most_played(pairs: dict[str, Pair], most: int = 8) -> list[tuple[str, Pair]]:
    counts = sorted([pair[0] + pair[1] for pair in pairs.values()])
    least = max(1, counts[-most] if len(counts) > most else 0)
    names = sorted([name for name, pair in pairs.items() if pair[0] + pair[1] >= least])
    ranked = sorted(names, key=lambda name: -sum(pairs[name]))
    return [(name, pairs[name]) for name in ranked[:most]]
