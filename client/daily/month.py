"""The calendar of days played."""

from __future__ import annotations

from browser import window

from client.daily.words import hands_won
from client.platform.dates import date_in_words
from client.platform.language import t
from client.ui.markup import Markup, h
from client.ui.screen import icon
from engine.daily.attempts import counted_day
from engine.daily.calendar import add_months, dates_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.log import Log

_A_MONDAY = "2024-01-0"


def on_day(date: str, **parts: str) -> str:
    return date_in_words(date + "T12:00", **parts)


def month_card(log: Log, month: str, today: str) -> Markup:
    """A month's calendar. A day that was played is a button, with a pip for each hand won."""
    dates = dates_in(month)
    blanks = (window.Date.new(dates[0] + "T12:00").getDay() + 6) % 7
    weekdays = [
        h("small", on_day(f"{_A_MONDAY}{n}", weekday="narrow"), aria_hidden="true")
        for n in range(1, 8)
    ]
    earlier = h(
        "button.icon", icon("back"), label=t("Earlier month"), do="month", arg=add_months(month, -1)
    )
    later = h(
        "button.icon",
        icon("forward"),
        label=t("Later month"),
        do="month",
        arg=add_months(month, 1),
        disabled=month >= today[:7],
    )
    return h(
        "section.card.daily-month",
        h("header", earlier, h("h2", on_day(dates[0], month="long", year="numeric")), later),
        h(
            "div",
            weekdays,
            [h("span") for _ in range(blanks)],
            [_cell(log, date, today) for date in dates],
        ),
    )


def _cell(log: Log, date: str, today: str) -> Markup:
    day, number, is_today = counted_day(log, date), int(date[8:]), "date" if date == today else None
    if day is None and not is_today:
        return h("span", number)
    label = on_day(date) + (", " + hands_won(day) if day else "")
    pips = h("i", "•" * day["won"] if day else "")
    return h(
        "button.played" if day else "button",
        number,
        pips,
        label=label,
        do="day",
        arg=date,
        aria_current=is_today,
    )
