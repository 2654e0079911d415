"""The pad's own keys: a line as its points alone."""

from __future__ import annotations

from client.pad.labels import points_for, signed
from client.platform.language import t
from client.ui.controls import choice
from client.ui.markup import h
from client.ui.screen import Part, icon
from engine.pad.changes import hand, in_mid_hand
from engine.pad.counted import most_for_a_hand
from engine.pad.sheet import extras_in, is_hand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.pad.line_dialog import LineDialog
    from client.ui.markup import Markup
    from client.ui.types import Content, FieldValue
    from engine.pad.types import Entry

_MOST_DIGITS = 4
_RUB_OUT = "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6"


class Keys(Part):
    def __init__(self, line: LineDialog, side: int | None, asks_side: bool) -> None:
        """Opens the keys for the `side` that was tapped. A line being corrected knows its own."""
        self._line, self._rules = line, line.rules
        entry: Entry = line.row.line.entry if line.row else hand(self._rules, side)
        noted = entry.get("noted", {})
        self._is_hand = is_hand(entry) or not extras_in(entry, self._rules)
        self._is_for_all = self._is_hand and self._rules.points_to == "everyone"
        self._bonus, self._extras = noted.get("bonus"), extras_in(entry, self._rules)
        points = (noted.get("points", []) + [0] * 4)[: self._rules.side_count]
        self._side = (side or 0) if self._is_for_all else noted.get("winner")
        self._sign = 1
        if not self._is_hand:
            self._side, amount = self._extras[0]["side"], self._extras[0]["points"]
            points, self._sign = [abs(amount)], -1 if amount < 0 else 1
        elif not self._is_for_all:
            points = [max(points)]
        self._typed = [str(n) if n else "" for n in points]
        self._replaces = True
        self._doubted: list[str] = []
        self._asks_side = asks_side or self._is_for_all
        line.open(self._form, "" if self._asks_side else line.names[side or 0])

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "side":
            self._side, self._replaces = None if value == "None" else int(value), True
            self._line.redraw()

    def do_key(self, key: str) -> None:
        index = (self._side or 0) if self._is_for_all else 0
        if key == "next":
            self._side, self._replaces = (index + 1) % len(self._typed), True
        elif key == "sign":
            self._sign = -self._sign
        else:
            typed = self._typed[index]
            typed = typed[:-1] if key == "back" else ("" if self._replaces else typed) + key
            self._typed[index], self._replaces = typed and str(int(typed[:_MOST_DIGITS])), False
        self._line.redraw()

    def do_bonus(self, name: str) -> None:
        if name == "premio":
            others = [extra for extra in self._extras if extra["code"] != "premio"]
            if others == self._extras:
                others.append({"side": 0, "code": "premio", "points": self._premio()})
            self._extras = others
        else:
            chosen = [bonus for bonus in self._rules.bonuses() if bonus == name][0]
            self._bonus = None if self._bonus == chosen else chosen
        self._line.redraw()

    async def do_write(self, _: str) -> None:
        if self._is_too_many():
            self._doubted = list(self._typed)
            self._line.redraw()
        else:
            await self.do_write_anyway("")

    async def do_write_anyway(self, _: str) -> None:
        if self.is_ready():
            await self._line.finish(self._line.changes_for(self._entry()))

    def _is_too_many(self) -> bool:
        has_points = self._is_hand and self._side is not None and not self._rules.in_marks
        return has_points and self._largest() > most_for_a_hand(self._rules)

    def _largest(self) -> int:
        return max([int(typed or 0) for typed in self._typed])

    def _question(self) -> Content:
        """Asks about a number that looks like a slip. Its button is well away from Add."""
        if self._doubted != self._typed:
            return None
        words = t("{n} is more than a hand is worth. Change it, or keep it.", n=self._largest())
        keep = h("button", t("Keep {n}", n=self._largest()), do="write_anyway")
        return [h("p.problem", words, role="alert"), keep]

    def is_ready(self) -> bool:
        is_pointless = self._rules.in_marks or self._side is None
        return (
            is_pointless
            or any(self._typed)
            or self._line.row is not None
            or self._bonus is not None
        )

    def _premio(self) -> int:
        given = [extra["points"] for extra in self._extras if extra["code"] == "premio"]
        return given[0] if given else self._rules.premio(self._line.start.summary["hands"])

    def _entry(self) -> Entry:
        numbers, side = [int(typed or 0) for typed in self._typed], self._side
        if not self._is_hand:
            code, points = self._extras[0]["code"], self._sign * numbers[0]
            return in_mid_hand(
                [{"side": side or 0, "code": code, "points": points}, *self._extras[1:]]
            )
        if not self._is_for_all:
            numbers = [numbers[0] if each == side else 0 for each in range(self._rules.side_count)]
        extras = [extra for extra in self._extras if extra["code"] != "premio"]
        if side is not None and extras != self._extras:
            extras.append({"side": side, "code": "premio", "points": self._premio()})
        return hand(self._rules, side, numbers, None if side is None else self._bonus, extras)

    def _form(self) -> Content:
        verb = t("Save") if self._line.row else t("Add")
        write = h("button.primary", verb, do="write", data_stay=True, disabled=not self.is_ready())
        has_keys = not self._rules.in_marks and self._side is not None
        return h(
            "div.keypad",
            h(
                "div.stack",
                self._question(),
                self._asks_side and self._sides(),
                has_keys and not self._is_for_all and self._display(),
                self._is_hand and self._side is not None and self._bonuses(),
            ),
            h("div.keys", self._keys(), write) if has_keys else write,
        )

    def _sides(self) -> Markup:
        if self._is_for_all:
            fields = [
                (side, [h("small", name), " ", h("b", self._typed[side] or "0")])
                for side, name in enumerate(self._line.names)
            ]
            return choice(t("Points for each player"), "side", fields, self._side, ".each")
        sides: list[tuple[int | None, str]] = list(enumerate(self._line.names))
        if self._is_hand:
            return choice(t("Won by"), "side", [*sides, (None, t("Tied"))], self._side)
        return choice(points_for(self._extras[0]["code"]), "side", sides, self._side)

    def _display(self) -> Markup:
        """The number typed and, with bonuses, the sum that will be written."""
        typed = self._typed[0] or "0"
        more = [self._rules.bonus_points(self._bonus)] if self._bonus else []
        more += [each["points"] for each in self._extras if each["code"] == "premio"]
        total = "".join([f" + {n}" for n in more]) + f" = {int(typed) + sum(more)}"
        number = h("b" if self._typed[0] else "b.blank", "−" * (self._sign < 0) + typed)
        return h("p.typed", number, bool(more) and h("span", total), role="status")

    def _bonuses(self) -> Content:
        rules = self._rules
        offers = [(str(n), rules.bonus_points(n), n == self._bonus) for n in rules.bonuses()]
        if self._premio():
            is_given = any([extra["code"] == "premio" for extra in self._extras])
            offers.insert(0, ("premio", self._premio(), is_given))
        buttons = [
            h(
                "button",
                h("small", points_for(name)),
                " ",
                h("b", signed(points)),
                do="bonus",
                arg=name,
                aria_pressed="true" if is_on else "false",
                data_stay=True,
            )
            for name, points, is_on in offers
        ]
        return bool(buttons) and h("div.bonuses", buttons)

    def _keys(self) -> Content:
        def key(face: Content, arg: str, label: str | None = None) -> Markup:
            return h("button", face, do="key", arg=arg, label=label, data_stay=True)

        extra: Content = None
        if self._is_for_all:
            extra = key(icon("forward"), "next", t("Next player"))
        elif not self._is_hand and self._extras[0]["code"] == "penalty":
            extra = key("±", "sign", t("Give or take away"))
        rub_out = key(icon(_RUB_OUT), "back", t("Rub out"))
        return [[key(digit, digit) for digit in "123456789"], rub_out, key("0", "0"), extra]
