"""The form that says how a hand ended."""

from __future__ import annotations

from client.platform.language import N_, t
from client.ui.controls import choice, dropdown, number_field
from client.ui.markup import h
from client.ui.pieces import halves
from engine.play.tiles import NAMES, group_of, pips_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from client.table.seating import Seating
    from engine.games.base import Rules
    from engine.types import Json

_WAYS = {
    "out": N_("Went out"),
    "key": N_("Key tile"),
    "capicu": N_("Capicú"),
    "chuchazo": N_("Chuchazo"),
}


def pass_in_words(rules: Rules, seating: Seating, seat: int, latest: int) -> str:
    if (seat + 1) % 4 == latest and rules.pass_award(3, 0)[1] != rules.pass_award(1, 0)[1]:
        return t("Pase corrido by {name}", name=seating.name(latest))
    return t("{name} passed", name=seating.name(seat))


class Ending:
    def __init__(self, rules: Rules, seating: Seating, openers: list[int], outcome: Json) -> None:
        """`outcome` holds at least the hand's `passes`; a whole one is being corrected."""
        self._rules, self._seating, self._openers = rules, seating, openers or [0, 1, 2, 3]
        self._by_side = rules.block_by == "side"
        self.passes: list[list[int]] = list(outcome["passes"])
        self.values: Json = {
            "way": outcome.get("bonus") or outcome.get("end", "out"),
            "by": outcome.get("by"),
            "opener": outcome.get("opener", self._openers[0]),
        }
        pips = outcome.get("pips", [])
        if self._by_side and len(pips) == 4:
            pips = [pips[0] + pips[2], pips[1] + pips[3]]
        self.values.update({f"pips{index}": count for index, count in enumerate(pips)})
        self.counting: int | None = None
        self.problem = ""
        self._tapped: dict[str, int] = {}

    def _holders(self) -> list[str]:
        if self._by_side:
            return [self._seating.full_name(side) for side in (0, 1)]
        return (
            [self._seating.name(seat) for seat in range(4)]
            if self.values["way"] in ("blocked", "tie")
            else []
        )

    def tap(self, tile: str) -> None:
        """A tile can be in only one hand, so tapping it moves it or takes it back."""
        holders = [self.counting, self._tapped.get(tile)]
        if self._tapped.pop(tile, None) != self.counting and self.counting is not None:
            self._tapped[tile] = self.counting
        for holder in holders:
            names = [name for name in self._tapped if self._tapped[name] == holder]
            self.values[f"pips{holder}"] = pips_in(group_of(names))

    def outcome(self) -> Json:
        way, values = self.values["way"], self.values
        is_blocked = way in ("blocked", "tie")
        pips = [values.get(f"pips{index}", "") for index in range(len(self._holders()))]
        return {
            "end": "blocked" if is_blocked else "out",
            "by": int(values["by"]),
            "opener": int(values["opener"]),
            "pips": [int(count) if str(count).isdigit() else count or 0 for count in pips],
            "passes": self.passes,
            "bonus": way if way in self._rules.bonuses() else None,
        }

    def form(self) -> Any:
        names = [(seat, self._seating.name(seat)) for seat in range(4)]
        ways = [(way, t(_WAYS[way])) for way in ("out", *self._rules.bonuses())]
        ways[1:1] = [
            ("blocked", t("Trancado") if self._by_side else t("Blocked")),
            ("tie", t("Tied")),
        ]
        by = None if self.values["by"] is None else int(self.values["by"])
        passes = [
            h(
                "button",
                pass_in_words(self._rules, self._seating, seat, latest),
                " ✕",
                do="forget_pass",
                arg=index,
                type="button",
                data_stay=True,
            )
            for index, (seat, latest) in enumerate(self.passes)
        ]
        openers = [names[seat] for seat in self._openers]
        return h(
            "form",
            choice(t("How did it end?"), "way", ways, self.values["way"]),
            choice(t("Who laid the last tile?"), "by", names, by),
            [self._pips_field(index, holder) for index, holder in enumerate(self._holders())],
            self._by_side
            and len(openers) > 1
            and dropdown(t("Who opened?"), "opener", openers, int(self.values["opener"])),
            passes and h("div.chips", passes),
            h(
                "div.dock",
                h("p.problem", self.problem, role="alert"),
                h("button.primary", t("Score it"), data_stay=True),
            ),
            do="score",
        )

    def _pips_field(self, index: int, holder: str) -> Any:
        field = number_field(
            t("Pips left: {name}", name=holder),
            f"pips{index}",
            self.values.get(f"pips{index}", ""),
            0,
            168,
        )
        tap = h("button", t("Tap tiles"), do="count", arg=index, type="button", data_stay=True)
        if self.counting != index:
            return h("div.row.tight", field, tap)
        tiles = [
            h(
                "button.tile" + (".taken" if self._tapped.get(name, index) != index else ""),
                halves(name[0], name[2]),
                label=name,
                aria_pressed="true" if self._tapped.get(name) == index else "false",
                do="tap",
                arg=name,
                type="button",
                data_stay=True,
            )
            for name in NAMES
        ]
        return [h("div.row.tight", field, tap), h("div.tile-picker", tiles)]
