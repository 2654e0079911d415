"""Days as the player's own calendar names them, like 2026-03-04, with no time or zone."""

from __future__ import annotations


def days_in_month(year: int, month: int) -> int:
    if month == 2:
        return 29 if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else 28
    return 30 if month in (4, 6, 9, 11) else 31


def is_date(text: str) -> bool:
    digits = text.replace("-", "")
    if len(text) != 10 or text[4] + text[7] != "--" or len(digits) != 8:
        return False
    if not (digits.isascii() and digits.isdigit()):
        return False
    year, month, day = [int(part) for part in text.split("-")]
    return 1 <= month <= 12 and 1 <= day <= days_in_month(year, month)


def add_months(month: str, count: int) -> str:
    """The month that is `count` months later. A month is written like 2026-03."""
    year, index = divmod(int(month[:4]) * 12 + int(month[5:7]) - 1 + count, 12)
    return f"{year:04}-{index + 1:02}"


def dates_in(month: str) -> list[str]:
    count = days_in_month(int(month[:4]), int(month[5:7]))
    return [f"{month}-{day:02}" for day in range(1, count + 1)]


def day_before(date: str) -> str:
    day = int(date[8:])
    return f"{date[:8]}{day - 1:02}" if day > 1 else dates_in(add_months(date[:7], -1))[-1]


def days_later(date: str, count: int) -> str:
    month, index = date[:7], int(date[8:]) - 1 + count
    while index >= len(dates := dates_in(month)):
        month, index = add_months(month, 1), index - len(dates)
    return dates[index]


def day_number(date: str) -> int:
    """A number that goes up by one each day."""
    year, month, day = [int(part) for part in date.split("-")]
    past = year - 1
    in_year = sum([days_in_month(year, each) for each in range(1, month)]) + day
    return 365 * past + past // 4 - past // 100 + past // 400 + in_year


def streak(dates: list[str], today: str) -> int:
    """How many days in a row were played, up to today or, as today may be to come, yesterday."""
    played = set(dates)
    date, count = today if today in played else day_before(today), 0
    while date in played:
        date, count = day_before(date), count + 1
    return count
