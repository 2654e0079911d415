"""What a new night starts from when it repeats an earlier one."""

from __future__ import annotations

from engine.daily.calendar import day_number, days_later, is_date

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.clubs.types import Night
    from engine.tournament.types import Template


def repeat_of(night: Night, today: str) -> Template:
    """A night like this one, on the first later day of the same weekday that has not passed."""
    notice, date = night["notice"], today
    if is_date(notice["date"]):
        since = day_number(today) - day_number(notice["date"])
        date = days_later(today, -since % 7) if since > 0 else days_later(notice["date"], 7)
    template: Template = {
        "title": notice["title"],
        "date": date,
        "time": notice["time"],
        "place": notice["place"],
        "note": notice["note"],
    }
    template.update(night["format"])  # type: ignore[typeddict-item]
    return template
