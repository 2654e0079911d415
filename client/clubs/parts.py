"""Pieces that several of a club's pages draw."""

from __future__ import annotations

from client.platform.dates import date_in_words, local_day, time_in_words
from client.platform.language import t, tn
from client.platform.page import now
from client.ui.markup import Markup, h
from client.ui.screen import icon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.clubs.types import Footing, MemberId, NightNotice, SeasonRow


def shown(name: str) -> str:
    return name or t("Former member")


def why_out(footing: Footing | None, refusal: str | None) -> str:
    """What to tell someone who has a club on their device and is not in it."""
    if footing == "left":
        return t("You have left this club.")
    if footing == "removed":
        return t("An organiser removed you from this club.")
    if refusal == "not_member":
        return t("The server does not know this phone as a member. Join with the club's link.")
    return t("This phone is not yet one of the club's members.")


def already_claimed(regular: str) -> str:
    return t("Someone else says they are {regular} too. An organiser will decide.", regular=regular)


def adding_up() -> Markup:
    return h("p.note", t("Adding up the results…"), role="status")


def still_arriving() -> Markup:
    return h("p.note", t("The club's earlier nights are still arriving."), role="status")


def together(names: list[str]) -> str:
    return " & ".join([shown(name) for name in names])


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else str(number).replace("-", "\u2212")


def day_in_words(date: str, **parts: str) -> str:
    """A date in the player's language. One with no time is the same day everywhere."""
    return date_in_words(date + "T12:00" if len(date) == 10 else date, **parts)


def badge(name: str) -> Markup:
    """An initial, on a colour that stays with the name."""
    hue = sum([ord(letter) for letter in name[:4]]) % 6
    return h(f"span.club-badge.hue{hue}", name[:1].upper() or "?", aria_hidden="true")


def link_row(lead: Content, title: str, detail: Content, **attributes: object) -> Markup:
    words = h("span", h("b", title), detail and h("small", detail))
    return h("button.club-row", lead, words, icon("forward"), **attributes)


def when_and_where(notice: NightNotice) -> str:
    date = day_in_words(notice["date"], weekday="long", day="numeric", month="long")
    if notice["date"][:4] != local_day(now())[:4]:
        date = day_in_words(notice["date"], dateStyle="long")
    moment = time_in_words(notice["time"])
    return " · ".join([part for part in (date, moment, notice["place"]) if part])


def night_heading(notice: NightNotice) -> Markup:
    date = notice["date"]
    leaf = [h("small", day_in_words(date, month="short")), h("b", date[8:].lstrip("0"))]
    return h(
        "div.club-night",
        h("span.club-leaf", leaf if date else icon("cup"), aria_hidden="true"),
        h("div", h("h3", notice["title"] or t("Tournament")), h("p.note", when_and_where(notice))),
    )


def champions_line(names: list[str]) -> Markup:
    return h(
        "p.club-champions", icon("cup"), h("span", t("Champions"), ": ", h("b", together(names)))
    )


def season_champions(season: str, names: list[str]) -> Markup:
    title = t("Season champion") if len(names) == 1 else t("Season champions")
    words = h("p", f"{season} · {title}")
    return h("div.hero.club-hero.on-felt", icon("cup"), words, h("h2", together(names)))


def season_table(rows: list[SeasonRow], me: MemberId = "", is_full: bool = True) -> Markup:
    """A season's table. On a narrow screen the lesser columns become a line under each name."""
    lesser = [t("Nights"), t("Wins"), t("Differential"), t("Titles")] if is_full else []
    heads = [h("th", "#", scope="col"), h("th", t("Player"), scope="col")]
    heads += [h("th.wide", title, scope="col") for title in lesser]
    heads.append(h("th", t("Points"), scope="col"))
    body = [_season_row(row, me, is_full) for row in rows]
    return h("table.club-table", h("thead", h("tr", heads)), h("tbody", body))


def _season_row(row: SeasonRow, me: MemberId, is_full: bool) -> Markup:
    differential = signed(row["differential"])
    figures = [row["nights"], row["wins"], differential, row["titles"]] if is_full else []
    words = [tn("{n} night", "{n} nights", row["nights"]), tn("{n} win", "{n} wins", row["wins"])]
    words.append(differential)
    if row["titles"]:
        words.append(tn("{n} title", "{n} titles", row["titles"]))
    return h(
        "tr.mine" if me and row["member"] == me else "tr",
        place_cell(row["place"]),
        h(
            "th",
            shown(row["name"]),
            h("small.narrow" if is_full else "small", " · ".join(words)),
            scope="row",
        ),
        [h("td.wide", figure) for figure in figures],
        h("td", h("b", row["points"])),
    )


def place_cell(place: int) -> Markup:
    return h("td", h("span.club-place.first" if place == 1 else "span.club-place", place))
