"""Pieces that several of the People pages draw."""

from __future__ import annotations

from client.platform.dates import date_in_words
from client.platform.language import t
from client.ui.markup import Markup, h
from client.ui.pieces import face

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.people.types import Acquaintance, Company, Person


def name_of(person: Person) -> str:
    return person["name"] or t("Player")


def others_in(company: Company) -> list[Person]:
    return [each for each in company["seats"] if each]


def names_of(company: Company) -> str:
    return ", ".join([name_of(each) for each in others_in(company)])


def faces_of(company: Company) -> Markup:
    return h("span.faces", [face(each, seat) for seat, each in enumerate(company["seats"]) if each])


def face_of(person: Person) -> Markup:
    """A face on a colour that stays with the person."""
    return face(person, ord(person["person"][0]) % 4)


def record_in_words(person: Acquaintance) -> str:
    if not person["last"]:
        return person["club"]["name"]
    together, against = person["together"], person["against"]
    parts = []
    if sum(together):
        parts.append(t("Together {won}–{lost}", won=together[0], lost=together[1]))
    if sum(against):
        parts.append(t("Against {won}–{lost}", won=against[0], lost=against[1]))
    return " · ".join(parts) or t("Played {date}", date=date_in_words(person["last"]))


def person_line(person: Person, detail: str) -> list[Markup]:
    return [face_of(person), h("span", h("b", name_of(person)), " ", h("small", detail))]


def person_row(person: Person, detail: str, control: Content) -> Markup:
    return h("div.person-row", h("div", person_line(person, detail)), control)


def invite_button(person: Person) -> Markup:
    label = t("Invite {name}", name=name_of(person))
    return h("button", t("Invite"), label=label, do="invite", arg=person["person"])


def weekly_in_words(moment: int) -> str:
    """A standing table's next start, on this phone's clock."""
    day, time = date_in_words(moment, weekday="long"), date_in_words(moment, timeStyle="short")
    return t("Every {day}, {time}", day=day, time=time)
