"""Setting up a match on this device, alone or passing the phone round."""

from __future__ import annotations

from client.cast.picker import CastPicker
from client.games.house_rules import RulesChooser
from client.games.length import length_choice
from client.platform.language import t, tn
from client.platform.settings import change_setting, setting
from client.play.heads import usual_head
from client.play.line_up import line_up
from client.play.screen import start_next_with
from client.ui.controls import choice, field_error, more_options, name_field, text_field, tidied
from client.ui.markup import h
from client.ui.router import go_instead
from client.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields, FieldValue
    from engine.play.rules import Rules
    from engine.records.types import Head


class Setup(Screen):
    def open(self) -> None:
        self._chooser = RulesChooser(self.draw, may_be_short=True)
        self._cast = CastPicker(self.draw)
        self.parts = [self._chooser, self._cast]
        # A guest's name belongs to the guest and not to a seat, so it survives a change of sides.
        self._guests: list[str] = [*(setting("guests") or []), "", "", ""][:3]
        self._asks_my_name = not setting("name")
        self.draw()

    def _guest_seats(self, rules: Rules) -> list[int]:
        # "Just 2 or 3 of us" means people, until they say how many are on this phone.
        people = setting("people") or (rules.seat_count if setting("place") == "few" else 1)
        count, partner = min(people, rules.seat_count) - 1, rules.partner_of(0)
        seats = [seat for seat in range(1, rules.seat_count) if seat != partner]
        if partner is not None and (setting("together") or count > 1):
            seats.insert(0, partner)
        return seats[:count]

    def draw(self) -> None:
        rules = self._chooser.rules
        guests = self._guest_seats(rules)
        options = more_options(
            self._chooser.fields(),
            length_choice(rules),
            self._company(rules, guests),
            self._cast.fields(rules, guests),
            len(guests) + 1 < rules.seat_count and h("p.note", t("Bots never peek.")),
        )
        dock = h(
            "div.dock",
            h("p.note.who-plays", _who_plays(rules, guests)),
            h("button.primary", t("Start")),
        )
        form = h("form", line_up(self._head()), options, dock, do="start")
        self.show_page(t("New game"), form)

    def _head(self) -> Head:
        head = usual_head()
        for index, seat in enumerate(self._guest_seats(self._chooser.rules)):
            head["players"][seat] = {"name": self._guests[index]}
        return head

    def _company(self, rules: Rules, guests: list[int]) -> Content:
        counts = [(count, count) for count in range(1, rules.seat_count + 1)]
        sides = [("yes", t("Partners")), ("no", t("Opponents"))]
        together = "yes" if setting("together") else "no"
        is_a_choice = rules.has_partners and len(guests) == 1
        names = [
            text_field(
                t("Your partner's name")
                if seat == rules.partner_of(0)
                else t("Player {n}", n=seat + 1),
                f"guest{index}",
                self._guests[index],
                maxlength=20,
            )
            for index, seat in enumerate(guests)
        ]
        return h(
            "div.card",
            choice(t("People on this phone"), "people", counts, len(guests) + 1),
            is_a_choice and choice(t("You two are"), "together", sides, together),
            bool(guests) and self._asks_my_name and name_field(setting("name")),
            names,
        )

    def changed(self, name: str, value: FieldValue) -> None:
        if name.startswith("guest"):
            self._guests[int(name[5:])] = tidied(value)
        elif name == "name":
            change_setting("name", tidied(value))
        elif name == "people":
            change_setting("people", int(value))
        elif name == "together":
            change_setting("together", value == "yes")
        elif name == "length":
            change_setting("short_match", value == "short")
        else:
            if name == "place":
                change_setting("people", None)
            Screen.changed(self, name, value)
            return
        self.draw()

    def do_start(self, fields: Fields) -> None:
        if "name" in fields:
            change_setting("name", tidied(fields["name"]))
        taken = [setting("name").lower()]
        for index in range(len(self._guest_seats(self._chooser.rules))):
            name = self._guests[index] = tidied(fields[f"guest{index}"])
            if name and name.lower() in taken:
                field_error(f"guest{index}", t("Two people have this name. Add an initial to one."))
                return
            taken.append(name.lower())
        change_setting("guests", self._guests)
        start_next_with(self._head())
        go_instead("play/new")


def _who_plays(rules: Rules, guests: list[int]) -> str:
    """Says who will play. It stands beside Start, since its fields may be out of sight."""
    bots = rules.seat_count - 1 - len(guests)
    if not guests:
        return tn("You and {n} bot", "You and {n} bots", bots)
    people = t("{n} people pass this phone round", n=len(guests) + 1)
    return people + (" · " + tn("{n} bot", "{n} bots", bots) if bots else "")
