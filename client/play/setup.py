"""Setting up a match on this device, alone or passing the phone round."""

from __future__ import annotations

from client.games.house_rules import RulesChooser
from client.games.length import length_choice
from client.games.names import level_name
from client.platform.language import t, tn
from client.platform.settings import change_setting, setting
from client.play.heads import usual_head
from client.play.screen import start_next_with
from client.ui.controls import choice, field_error, name_field, text_field, tidied
from client.ui.markup import h
from client.ui.pieces import face
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.bots.names import bot_player, level_in, levels_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import SettingName
    from client.ui.types import Content, Fields, FieldValue
    from engine.play.rules import Rules


class Setup(Screen):
    _together = True

    def open(self) -> None:
        self._chooser = RulesChooser(self.draw)
        self.parts = [self._chooser]
        # A guest's name belongs to the guest and not to a seat, so it survives a change of sides.
        self._guests: list[str] = [*(setting("guests") or []), "", "", ""][:3]
        self.draw()

    def _guest_seats(self, rules: Rules) -> list[int]:
        # "Just 2 or 3 of us" means people, until they say how many are on this phone.
        people = setting("people") or (rules.seat_count if setting("place") == "few" else 1)
        count, partner = min(people, rules.seat_count) - 1, rules.partner_of(0)
        seats = [seat for seat in range(1, rules.seat_count) if seat != partner]
        if partner is not None and (self._together or count > 1):
            seats.insert(0, partner)
        return seats[:count]

    def draw(self) -> None:
        rules = self._chooser.rules
        guests, partner = self._guest_seats(rules), rules.partner_of(0)
        rivals = [s for s in range(1, rules.seat_count) if s != partner and s not in guests]
        has_bot_partner = partner is not None and partner not in guests
        never_peek = t(
            "Bots never peek. We test it: swapping the hidden tiles changes no choice of theirs."
        )
        form = h(
            "form",
            self._chooser.fields(),
            length_choice(rules),
            self._company(rules, guests),
            has_bot_partner and _bots(t("Partner"), "partner", rules, partner or 0),
            bool(rivals) and _bots(t("Opponents"), "opponents", rules, rivals[0]),
            (has_bot_partner or bool(rivals)) and h("p.note", never_peek),
            h(
                "div.dock",
                h("p.note.who-plays", _who_plays(rules, guests)),
                h("button.primary", t("Start")),
            ),
            do="start",
        )
        self.show_page(t("New game"), form)

    def _company(self, rules: Rules, guests: list[int]) -> Content:
        counts = [(count, count) for count in range(1, rules.seat_count + 1)]
        sides = [("yes", t("Partners")), ("no", t("Opponents"))]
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
            is_a_choice
            and choice(t("You two are"), "together", sides, "yes" if self._together else "no"),
            name_field(setting("name")),
            names,
        )

    def changed(self, name: str, value: FieldValue) -> None:
        if name.startswith("guest"):
            self._guests[int(name[5:])] = tidied(value)
            return
        if name == "name":
            change_setting("name", tidied(value))
            return
        if name in ("partner", "opponents"):
            change_setting("partner" if name == "partner" else "opponents", value)
        elif name == "people":
            change_setting("people", int(value))
        elif name == "together":
            self._together = value == "yes"
        elif name == "length":
            change_setting("short_match", value == "short")
        else:
            if name == "place":
                change_setting("people", None)
            Screen.changed(self, name, value)
            return
        self.draw()

    def do_start(self, fields: Fields) -> None:
        change_setting("name", tidied(fields["name"]))
        head, taken = usual_head(), [setting("name").lower()]
        for index, seat in enumerate(self._guest_seats(self._chooser.rules)):
            name = self._guests[index] = tidied(fields[f"guest{index}"])
            if name and name.lower() in taken:
                field_error(f"guest{index}", t("Two people have this name. Add an initial to one."))
                return
            taken.append(name.lower())
            head["players"][seat] = {"name": name}
        change_setting("guests", self._guests)
        start_next_with(head)
        go_instead("play/new")


def _who_plays(rules: Rules, guests: list[int]) -> str:
    """Says who will play. It stands beside Start, since its fields may be out of sight."""
    bots = rules.seat_count - 1 - len(guests)
    if not guests:
        return tn("You and {n} bot", "You and {n} bots", bots)
    people = t("{n} people pass this phone round", n=len(guests) + 1)
    return people + (" · " + tn("{n} bot", "{n} bots", bots) if bots else "")


def _bots(legend: str, name: SettingName, rules: Rules, seat: int) -> Content:
    """A choice of bot levels, each with the face that would sit in that seat."""
    levels = [
        (level, [face(bot_player(level, seat), seat, ""), level_name(level)])
        for level in levels_for(rules, True)
    ]
    return choice(legend, name, levels, level_in(rules, setting(name), True), ".bots")
