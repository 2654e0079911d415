"""`weekly` sets a standing table, and `weekly/ID` changes one."""

from __future__ import annotations

from browser import window

from client.games.chosen import chosen_rules
from client.games.names import game_name
from client.me.naming import name_once, take_name
from client.people.circle import as_guest, ask_people, known_circle
from client.people.parts import name_of, others_in
from client.people.standing import standing_table
from client.platform.chance import random_id
from client.platform.dates import date_in_words, time_zone
from client.platform.language import t
from client.platform.net.problems import Problem, explain
from client.platform.page import toast
from client.platform.settings import setting
from client.ui.controls import dropdown, field_error, text_field
from client.ui.markup import h
from client.ui.router import back, go_instead
from client.ui.screen import Screen
from engine.games import GAMES, rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields, FieldValue
    from engine.people.types import Company

_SUNDAY = 6


class StandingForm(Screen):
    def open(self) -> None:
        circle, table = known_circle(), standing_table(self.path)
        if self.path and not (table and table["is_mine"]):
            window.setTimeout(lambda: go_instead("standing/" + self.path[0]), 0)
            return
        company: Company | None = table or circle["again"]
        self._id = table["id"] if table else random_id()[:16]
        self._zone = table["zone"] if table else time_zone()
        self._rules = rules_for(company["rules"], company["options"]) if company else chosen_rules()
        self._seat = company["seat"] if company else 0
        known = [*circle["people"], *(others_in(company) if company else [])]
        self._people = {each["person"]: each for each in known}
        self._fields: Fields = {
            "weekday": table["weekday"] if table else _SUNDAY,
            "time": table["time"] if table else "16:00",
            "call": table["call"] if table else "",
        }
        for seat, each in enumerate(company["seats"] if company else []):
            self._fields[f"seat{seat}"] = each["person"] if each else ""
        self._is_saving = False
        self._draw()

    def _other_seats(self) -> list[int]:
        """The partner's comes first."""
        seats = [seat for seat in range(self._rules.seat_count) if seat != self._seat]
        return sorted(seats, key=lambda seat: seat != self._rules.partner_of(self._seat))

    def _draw(self) -> None:
        fields = self._fields
        days = [
            (str(n), date_in_words(f"2024-01-0{n + 1}T12:00", weekday="long")) for n in range(7)
        ]
        clocks = t("Everyone is reminded on their own clock.")
        if self._zone != time_zone():
            clocks = t("This is the time in {zone}.", zone=self._zone.replace("_", " "))
        call = {"inputmode": "url", "autocapitalize": "none", "placeholder": "https://"}
        self.show_page(
            t("Weekly table"),
            h(
                "form",
                not setting("name") and name_once(),
                h(
                    "div",
                    h(
                        "div.row",
                        dropdown(t("Day"), "weekday", days, str(fields["weekday"])),
                        text_field(t("Time"), "time", fields["time"], type="time", required=True),
                    ),
                    h("p.note", clocks),
                ),
                self._seat_fields(),
                text_field(t("Link to your call, if any"), "call", fields["call"], **call),
                dropdown(t("Game"), "game", [(g, game_name(g)) for g in GAMES], self._rules.id),
                h("div.dock", h("button.primary", t("Save") if self.path else t("Set the table"))),
                do="save",
            ),
        )

    def _seat_fields(self) -> Content:
        people = [(person, name_of(each)) for person, each in self._people.items()]
        options = [("", t("Anyone, or a bot")), *people]
        partner, seats = self._rules.partner_of(self._seat), self._other_seats()
        opponents = [seat for seat in seats if seat != partner]
        return [
            dropdown(
                t("Your partner")
                if seat == partner
                else t("Opponent {n}", n=opponents.index(seat) + 1),
                f"seat{seat}",
                options,
                self._fields.get(f"seat{seat}", ""),
            )
            for seat in seats
        ]

    def changed(self, name: str, value: FieldValue) -> None:
        self._fields[name] = value
        if name == "game":
            chosen = [self._fields.get(f"seat{seat}", "") for seat in self._other_seats()]
            self._rules, self._seat = chosen_rules(value), 0
            for seat, person in zip(self._other_seats(), [*chosen, "", ""]):
                self._fields[f"seat{seat}"] = person
            self._draw()

    async def do_save(self, fields: Fields) -> None:
        chosen = [fields.get(f"seat{seat}", "") for seat in range(self._rules.seat_count)]
        twice = [seat for seat, each in enumerate(chosen) if each and each in chosen[:seat]]
        if twice:
            field_error(f"seat{twice[0]}", t("They already have another seat."))
        elif not any(chosen):
            field_error(f"seat{self._other_seats()[0]}", t("Choose someone to play with."))
        elif not self._is_saving and take_name(fields.get("name", setting("name"))):
            self._is_saving = True
            await self._send(fields, chosen)
            self._is_saving = False

    async def _send(self, fields: Fields, chosen: list[str]) -> None:
        call = fields["call"].strip()  # which calling apps often show without its https://
        table = {
            "name": setting("name"),
            "rules": self._rules.id,
            "options": self._rules.options,
            "seat": self._seat,
            "seats": [as_guest(self._people[each]) if each else None for each in chosen],
            "weekday": int(fields["weekday"]),
            "time": fields["time"],
            "zone": self._zone,
            "call": call if "://" in call or "." not in call else "https://" + call,
        }
        try:
            await ask_people("PUT", "standing/" + self._id, table)
        except Problem as problem:
            if problem.code == "bad_call_link":
                field_error("call", t("Paste the call's whole link, which starts with https://"))
            else:
                toast(explain(problem.reply))
            return
        saved = standing_table([self._id])
        for seat, person in enumerate(chosen):
            if person and saved and not saved["seats"][seat]:
                toast(t("{name} is not coming to this table.", name=name_of(self._people[person])))
        if self.is_open and self.path:
            back()
        elif self.is_open:
            go_instead("standing/" + self._id)
