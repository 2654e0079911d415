"""Totals over matches' summaries."""

from __future__ import annotations

from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Json

# The mean and standard deviation over one fair deal of seven tiles.
DOUBLES_BY_CHANCE = (1.75, (49 / 48) ** 0.5)
PIPS_BY_CHANCE = (42.0, 7.0)


def opposition(head: Json) -> str | None:
    """`bots` if every opponent was one, else `people`; None for a match that was not one's own."""
    seat = head.get("viewpoint")
    if seat is None or head["rules"] not in GAMES or head.get("practice"):
        return None
    sides = GAMES[head["rules"]].sides
    opponents = [
        player for other, player in enumerate(head["players"]) if sides[other] != sides[seat]
    ]
    return "bots" if all([player.get("bot") for player in opponents]) else "people"


class Totals:
    """Each tally is [ours, theirs]."""

    def __init__(self) -> None:
        self.matches = [0, 0]
        self.by: dict[str, dict[str, list[int]]] = {
            "day": {},
            "game": {},
            "partner": {},
            "opponent": {},
        }
        self.feats = {name: [0, 0] for name in ("six_love", "key", "capicu", "chuchazo")}
        self.deals = self.doubles = self.pips = 0

    def add(self, head: Json, summary: Json, day: str) -> None:
        seat, game = head["viewpoint"], GAMES[head["rules"]]
        side = game.sides[seat]
        self.deals += summary["deals"]
        self.doubles += summary["doubles_dealt"][seat]
        self.pips += summary["pips_dealt"][seat]
        for bonus, counts in summary["bonuses"].items():
            if bonus in self.feats:
                self.feats[bonus][0] += counts[side]
                self.feats[bonus][1] += sum(counts) - counts[side]
        if summary["winner"] is None:
            return
        column = 0 if summary["winner"] == side else 1
        self.matches[column] += 1
        score = summary["score"]
        is_love = game.block_by == "player" and summary["conceded"] is None and max(score) >= 6
        if is_love and (column == 0 or score[side] == 0):
            self.feats["six_love"][column] += 1
        labels = [("day", day), ("game", head["rules"])]
        for other, player in enumerate(head["players"]):
            if other != seat:
                labels.append(
                    ("partner" if game.sides[other] == side else "opponent", player["name"])
                )
        for kind, label in labels:
            self.by[kind].setdefault(label, [0, 0])[column] += 1

    def over_time(self, most: int) -> list[tuple[str, list[int]]]:
        """By day, or by month once there are too many days."""
        periods = {day: tally for day, tally in self.by["day"].items() if day}
        if len(periods) > most:
            days, periods = periods, {}
            for day, (won, lost) in days.items():
                so_far = periods.get(day[:7], [0, 0])
                periods[day[:7]] = [so_far[0] + won, so_far[1] + lost]
        return [(period, periods[period]) for period in sorted(periods)[-most:]]


def usual_range(by_chance: tuple[float, float], deals: int) -> tuple[float, float]:
    """Where the average of that many fair deals falls, 19 times in 20."""
    mean, deviation = by_chance
    reach = 1.96 * deviation / deals**0.5
    return max(0.0, mean - reach), mean + reach
