"""The part of the plan that asks how many and how long, and chooses a system to suit."""

from __future__ import annotations

from client.desk.system_fields import schedule_in_words, setting_in, system_fields
from client.platform.language import t
from client.ui.controls import dropdown, number_field
from client.ui.markup import h
from client.ui.screen import Part
from engine.tournament.about import SYSTEM_SETTINGS, USUAL_MATCH, checked_setting
from engine.tournament.people import MOST_PLAYERS
from engine.tournament.suggestion import minutes_needed, suggest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.ui.types import Content, FieldValue
    from engine.tournament.types import Schedule, Template

_FEWEST_PLAYERS, _USUAL_PLAYERS, _USUAL_TIME = 4, 16, 180
_TIMES = [60, 90, 120, 150, 180, 240, 300, 360, 480, 720]


def _hours(minutes: int) -> str:
    hours = minutes >= 60 and t("{n} h", n=minutes // 60)
    rest = minutes % 60 and t("{n} min", n=minutes % 60)
    return " ".join([part for part in (hours, rest) if part])


class ScheduleChooser(Part):
    """Follows the suggestion until the organiser chooses something else."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self._redraw = redraw
        self._players, self._time, self._match = _USUAL_PLAYERS, _USUAL_TIME, USUAL_MATCH
        self._chosen: Schedule | None = None

    def repeat(self, night: Template, players: int) -> None:
        """Starts from an earlier night's system and crowd, and the time that they took."""
        self._chosen = {"rounds_planned": night["rounds_planned"]}
        for name in [name for name in SYSTEM_SETTINGS if name in night]:
            self._chosen[name] = night[name]  # type: ignore[literal-required]
        self._match = night.get("minutes", USUAL_MATCH)
        self._players = max(_FEWEST_PLAYERS, min(MOST_PLAYERS, players or _USUAL_PLAYERS))
        needed = self._minutes(self._chosen)
        self._time = min([each for each in _TIMES if each >= needed] or _TIMES[-1:])

    def _suggested(self) -> Schedule:
        return suggest(self._players, self._time, self._match)

    @property
    def schedule(self) -> Schedule:
        return self._chosen or self._suggested()

    def _minutes(self, schedule: Schedule) -> int:
        return minutes_needed(schedule, self._players, self._match)

    def fields(self) -> Content:
        schedule, times = self.schedule, [(each, _hours(each)) for each in _TIMES]
        words, suggested = schedule_in_words(schedule), schedule_in_words(self._suggested())
        needed = self._minutes(schedule)
        length = t("About {time} for {n} players.", time=_hours(needed), n=self._players)
        players = number_field(t("Players"), "crowd", self._players, _FEWEST_PLAYERS, MOST_PLAYERS)
        return h(
            "section.card",
            h("div.row", players, dropdown(t("Time you have"), "span", times, self._time)),
            h(
                "div",
                h("b", t("Suggested: {system}", system=words) if words == suggested else words),
                h("p.note", length),
                h("p.problem", needed > self._time and t("That is longer than you have.")),
                role="status",
            ),
            h(
                "details.more-options",
                h("summary", t("Change the system")),
                system_fields(schedule, schedule["rounds_planned"], self._players // 2),
            ),
            words != suggested
            and h("button", t("Suggested: {system}", system=suggested), do="suit", type="button"),
        )

    def do_suit(self, _: str) -> None:
        self._chosen = None
        self._redraw()

    def changed(self, name: str, value: FieldValue) -> None:
        if setting := setting_in(name, value):
            chosen = self._chosen = self.schedule
            if name == "system":
                chosen.pop("playoff", None)
                chosen.pop("legs", None)
            chosen[setting[0]] = checked_setting(*setting)  # type: ignore[literal-required]
        elif name == "crowd" and value:
            self._players = max(_FEWEST_PLAYERS, min(MOST_PLAYERS, int(float(value))))
        elif name == "span":
            self._time = int(value)
        elif name == "minutes":
            self._match = max(1, int(float(value or USUAL_MATCH)))
        else:
            return
        self._redraw()
