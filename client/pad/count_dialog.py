"""A line in detail: how the hand ended and the pips left, which the engine counts and checks."""

from __future__ import annotations

from client.pad.labels import player_name, points_for
from client.platform.language import t
from client.platform.net.problems import explain_rule
from client.ui.controls import choice, dropdown, number_field, switch
from client.ui.markup import h
from client.ui.pieces import halves
from client.ui.screen import Part
from engine.errors import RuleError
from engine.pad.counted import doubles_among, pips_among
from engine.pad.lines import checked_entry
from engine.pad.sheet import score_entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.pad.line_dialog import LineDialog
    from client.ui.types import Content, Fields, FieldValue
    from engine.pad.types import Entry


class CountDialog(Part):
    def __init__(self, line: LineDialog) -> None:
        self._line, self._rules, self._problem = line, line.rules, ""
        self._entry: Entry = line.row.line.entry if line.row else {}
        self._openers = line.start.match.standing.openers or list(range(self._rules.seat_count))
        self._values: Fields = {"way": "out", "by": None, "opener": self._openers[0]}
        self._passes: list[list[int]] = []
        self._counting: int | None = None
        self._tapped: dict[str, int] = {}
        if outcome := self._entry.get("outcome"):
            self._passes, pips = list(outcome["passes"]), outcome["pips"]
            self._values.update({**outcome, "way": outcome["bonus"] or outcome["end"]})
            if len(pips) > len(self._holders()) == 2:
                pips = [pips[0] + pips[2], pips[1] + pips[3]]
            self._values.update({f"pips{index}": count for index, count in enumerate(pips)})
            for seat, count in enumerate(outcome.get("doubles", [])):
                self._values[f"doubles{seat}"] = "" if count is None else count
        line.open(self._form)

    def _players(self) -> list[str]:
        """The players' names. Those with none are told apart by their side."""
        players, rules = self._line.sheet.players, self._rules
        return [
            player_name(players, seat)
            + ("" if players[seat] or not rules.has_partners else f" ({self._line.names[side]})")
            for seat, side in enumerate(rules.sides)
        ]

    def _holders(self) -> list[str]:
        if self._values["way"] not in ("blocked", "tie") and not self._rules.needs_pips_when_out:
            return []
        return self._line.names if self._rules.pips_by == "side" else self._players()

    def changed(self, name: str, value: FieldValue) -> None:
        self._values[name] = value
        if name == "way":
            self._line.redraw()

    def do_count(self, holder: str) -> None:
        self._counting = None if self._counting == int(holder) else int(holder)
        self._line.redraw()

    def do_tile(self, tile: str) -> None:
        """Moves a tile into the hand being counted, or out again. It can be in only one."""
        holders = [self._counting, self._tapped.get(tile)]
        if self._tapped.pop(tile, None) != self._counting and self._counting is not None:
            self._tapped[tile] = self._counting
        for holder in holders:
            held = [name for name in self._tapped if self._tapped[name] == holder]
            doubles = doubles_among(held)
            self._values[f"pips{holder}"] = pips_among(held)
            self._values[f"doubles{holder}"] = "" if doubles is None else doubles
        self._line.redraw()

    def do_forget_pass(self, index: str) -> None:
        del self._passes[int(index)]
        self._line.redraw()

    async def do_score(self, fields: Fields) -> None:
        values = self._values
        values.update(fields)
        self._problem = t("Who laid the last tile?") if values["by"] is None else ""
        try:
            if not self._problem:
                entry = self._typed_entry()
                if values["way"] == "tie" and self._line.start.match.winner is None:
                    result = score_entry(self._line.start, entry)[0].match.result
                    if result and result["winner"] is not None:
                        self._problem = t("Those pips are not a tie.")
                changes = self._line.changes_for(entry)
        except RuleError as error:
            self._problem = explain_rule(error)
        if self._problem:
            self._line.redraw()
        else:
            await self._line.finish(changes)

    def _typed_entry(self) -> Entry:
        values, holders = self._values, range(len(self._holders()))

        def number(name: str, blank: int | None) -> object:
            typed = str(values.get(name, ""))
            return int(typed) if typed.isdigit() else typed or blank

        outcome = {
            "end": "blocked" if values["way"] in ("blocked", "tie") else "out",
            "by": int(values["by"]),
            "opener": int(values["opener"]),
            "pips": [number(f"pips{index}", 0) for index in holders],
            "passes": self._passes,
            "bonus": values["way"] if values["way"] in self._rules.bonuses() else None,
        }
        if self._rules.scoring.counts_doubles:
            outcome["doubles"] = [number(f"doubles{seat}", None) for seat in holders]
            outcome["double_out"] = bool(values.get("double_out"))
        return checked_entry({**self._entry, "outcome": outcome})

    def _form(self) -> Content:
        rules, values, players = self._rules, self._values, list(enumerate(self._players()))
        blocked = t("Trancado") if rules.has_partners and not rules.in_marks else t("Blocked")
        ways = [("out", t("Went out")), ("blocked", blocked), ("tie", t("Tied"))]
        ways += [(bonus, points_for(bonus)) for bonus in rules.bonuses()]
        passes = [
            h(
                "button",
                t("{name} passed", name=players[seat % len(players)][1]),
                " ✕",
                do="forget_pass",
                arg=index,
                type="button",
                data_stay=True,
            )
            for index, (seat, _) in enumerate(self._passes)
        ]
        openers = [players[seat] for seat in self._openers]
        by = None if values["by"] is None else int(values["by"])
        return h(
            "form",
            choice(t("How did it end?"), "way", ways, values["way"]),
            choice(t("Who laid the last tile?"), "by", players, by),
            rules.scoring.counts_doubles
            and switch(t("The last tile was a double"), "double_out", values.get("double_out")),
            [self._pips_field(index, holder) for index, holder in enumerate(self._holders())],
            rules.points_to == "winner"
            and len(openers) > 1
            and dropdown(t("Who opened?"), "opener", openers, int(values["opener"])),
            bool(passes) and h("div.chips", passes),
            h(
                "div.dock",
                h("p.problem", self._problem, role="alert"),
                h("button.primary", t("Score it"), data_stay=True),
            ),
            do="score",
        )

    def _pips_field(self, index: int, holder: str) -> Content:
        def field(label: str, name: str) -> Content:
            return number_field(label, name, self._values.get(name, ""), 0, 999)

        fields = [field(t("Pips left: {name}", name=holder), f"pips{index}")]
        if self._rules.scoring.counts_doubles:
            fields.append(field(t("Of those, on doubles"), f"doubles{index}"))
        tap = h("button", t("Tap tiles"), do="count", arg=index, type="button", data_stay=True)
        tiles = [
            h(
                "button.tile" + (".taken" if self._tapped.get(name, index) != index else ""),
                halves(name[0], name[2]),
                label=name,
                aria_pressed="true" if self._tapped.get(name) == index else "false",
                do="tile",
                arg=name,
                type="button",
                data_stay=True,
            )
            for name in (self._rules.tiles.names if self._counting == index else [])
        ]
        return [h("div.row.counted", fields, tap), bool(tiles) and h("div.tiles-left", tiles)]
