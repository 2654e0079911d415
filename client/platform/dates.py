"""Dates, spans and numbers, as the reader writes them. A moment is milliseconds or ISO text."""

from __future__ import annotations

from browser import window

from client.platform.language import current_language, t, tn

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000


def _locale() -> str:
    """The locale for dates: the phone's own, if it speaks the app's language."""
    language = current_language()
    return next((tag for tag in window.navigator.languages if tag[:2] == language), language)


def date_in_words(moment: float | str, **parts: str) -> str:
    """Formats a moment with `Intl.DateTimeFormat` options, such as `month="short"`, or gives ""."""
    date = window.Date.new(moment)
    if window.isNaN(date):
        return ""
    return date.toLocaleString(_locale(), parts or {"dateStyle": "medium"})


def time_in_words(time: str) -> str:
    """Formats a time of day that is written like 19:30. Empty for no time."""
    return time and date_in_words("2000-01-01T" + time, timeStyle="short")


def number_in_words(number: float) -> str:
    """Formats a number, to at most two decimal places."""
    return window.Intl.NumberFormat.new(_locale(), {"maximumFractionDigits": 2}).format(number)


def local_day(moment: float | str) -> str:
    """The day on the reader's calendar, like 2026-03-04. Empty for no date."""
    date = window.Date.new(moment)
    if window.isNaN(date):
        return ""
    return f"{date.getFullYear()}-{date.getMonth() + 1:02}-{date.getDate():02}"


def time_zone() -> str:
    """This phone's time zone, such as America/Jamaica."""
    return window.Intl.DateTimeFormat.new().resolvedOptions().timeZone or "UTC"


def span_in_words(milliseconds: int) -> str:
    """Formats a length of time, rounded to the one unit that suits it."""
    if milliseconds >= 2 * DAY or milliseconds == DAY:
        return tn("{n} day", "{n} days", (milliseconds + DAY // 2) // DAY)
    if milliseconds >= HOUR:
        return t("{n} h", n=(milliseconds + HOUR // 2) // HOUR)
    if milliseconds >= 2 * MINUTE:
        return t("{n} min", n=(milliseconds + MINUTE // 2) // MINUTE)
    return t("{n} s", n=(max(0, milliseconds) + 999) // 1000)


def short_span(milliseconds: int) -> str:
    """Formats a length of time in about three letters."""
    if milliseconds >= 2 * DAY:
        return t("{n}d", n=(milliseconds + DAY // 2) // DAY)
    if milliseconds >= HOUR:
        return t("{n}h", n=(milliseconds + HOUR // 2) // HOUR)
    return t("{n}m", n=(milliseconds + MINUTE - 1) // MINUTE)
