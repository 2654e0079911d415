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
    from typing import Literal

    from engine.records.types import Head, Summary
    from engine.sync.types import MatchCopy

    Opposition = Literal["bots", "people"]
    Pair = list[int]
    """Ours, and theirs."""

FEATS = ("six_love", "bruk", "key", "capicu", "chuchazo")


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

    def __init__(self) -> None:
        self.deals = self._total = 0
        self._expected = self._variance = 0.0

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
    def __init__(self) -> None:
        self.matches: Pair = [0, 0]
        self.hands: Pair = [0, 0]
        self.matches_by_day: dict[str, Pair] = {}
        self.hands_by_day: dict[str, Pair] = {}
        self.games: dict[str, Pair] = {}
        self.partners: dict[str, Pair] = {}
        self.opponents: dict[str, Pair] = {}
        self.feats = {name: [0, 0] for name in FEATS}
        self.doubles, self.pips = Luck(), Luck()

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

    def count_shared_hands_once(self, versions: list[MatchCopy], day: str) -> None:
        """Takes away what each version of a match, all counted, shares with one before it."""
        for index, version in enumerate(versions[1:]):
            head, log = version["head"], version["log"]
            shared = max([length_shared(log, other["log"]) for other in versions[: index + 1]])
            progress = begin(head)
            for action in log[:shared]:
                progress = progress.advance(action, False)[0]
            self.add_hands(head, progress.summary, day, -1)

    def add(self, head: Head, summary: Summary, day: str) -> None:
        """Counts a match's hands, and the match itself if it is over."""
        self.add_hands(head, summary, day)
        if summary["winner"] is None:
            return
        rules, seat = rules_of(head), head["viewpoint"] or 0
        side = rules.sides[seat]
        has_won = summary["winner"] == side
        result = [int(has_won), int(not has_won)]
        self.matches[0 if has_won else 1] += 1
        on_love = given_love(rules, summary)
        _add(self.feats, "six_love", [int(has_won and bool(on_love)), int(side in on_love)])
        _add(self.matches_by_day, day, result)
        _add(self.games, head["rules"], result)
        for other, player in enumerate(head["players"]):
            if other != seat and player["name"]:
                people = self.partners if rules.sides[other] == side else self.opponents
                _add(people, player["name"], result)


def _ours_and_theirs(counts: list[int], side: int) -> Pair:
    return [counts[side], sum(counts) - counts[side]]


def _add(pairs: dict[str, Pair], key: str, more: Pair, times: int = 1) -> None:
    so_far = pairs.get(key, [0, 0])
    pairs[key] = [so_far[0] + times * more[0], so_far[1] + times * more[1]]


def over_time(by_day: dict[str, Pair], most: int) -> list[tuple[str, Pair]]:
    """By day, like 2026-03-04; or, where that gives too many, by month or by year."""
    for length in (10, 7, 4):
        periods: dict[str, Pair] = {}
        for day, pair in by_day.items():
            if day and sum(pair):
                _add(periods, day[:length], pair)
        if len(periods) <= most:
            break
    return [(period, periods[period]) for period in sorted(periods)[-most:]]


def most_played(pairs: dict[str, Pair], most: int = 8) -> list[tuple[str, Pair]]:
    ranked = sorted(pairs, key=lambda name: (-sum(pairs[name]), name))
    return [(name, pairs[name]) for name in ranked[:most]]
