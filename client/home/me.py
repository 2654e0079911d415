"""Me: my profile, my record, and how safe they are."""

from __future__ import annotations

from browser import window

from client.account.safety import safety_row
from client.history.status import SyncStatus
from client.me.naming import take_name
from client.me.player import my_player
from client.platform.dates import local_day
from client.platform.language import t, tn
from client.platform.page import load_gently, now, spawn, toast
from client.platform.settings import change_setting, setting
from client.platform.storage.database import StorageError
from client.platform.storage.history_index import count_matches
from client.statistics.record import my_record
from client.ui.cards import way_to
from client.ui.controls import name_field
from client.ui.markup import h
from client.ui.pieces import face
from client.ui.recovery import played_before
from client.ui.screen import Screen, icon
from engine.profile.faces import face_from_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content, Fields, FieldValue

_CHART = "M4 20h16M7 16v-5M12 16V5M17 16V8"
_SLIDERS = "M4 7h16M4 17h16M9 4v6M15 14v6"


class Me(Screen):
    def open(self) -> None:
        self._record: Content = h("p", t("Counting…"))
        self._safety: Content = None
        self._matches, self._progress = 0, ""
        self._draw()
        SyncStatus(self, self._refresh).follow()

    async def _refresh(self) -> None:
        try:
            await self.keep_reading(self._read)
        except StorageError:
            problem = t("Your matches could not be read. Close Knock and open it again.")
            self._record = h("p", problem, role="alert")
            self._draw()

    async def _read(self) -> None:
        self._matches, self._safety = await count_matches(), await safety_row()
        self._draw()
        self._record = await my_record() or [
            h("p", t("Finish a match, and your record starts here.")),
            not self._matches and played_before(),
        ]
        self._draw()
        self._progress = await _progress_in_words(bool(self._matches))
        self._draw()

    def changed(self, name: str, value: FieldValue) -> None:
        if _rename(value):
            self._draw()

    def do_rename(self, fields: Fields) -> None:
        if _rename(fields["name"]):
            window.document.activeElement.blur()

    def _draw(self) -> None:
        portrait = h(
            "button.my-face", face(my_player()), icon("pencil"), go="face", label=t("Make my face")
        )
        name = h("form", name_field(setting("name")), do="rename")
        kept = t("Every match that you play or score")
        if self._matches:
            kept = tn("{n} match", "{n} matches", self._matches)
        progress = self._progress or t("What the coach makes of your play")
        ways = [
            way_to("history", "clock", t("History"), kept),
            way_to("statistics", _CHART, t("Statistics"), t("Partners, opponents and luck")),
            way_to("trophies", "cup", t("Trophies"), t("Titles, cups and rivalries")),
            way_to("progress", "hint", t("Your progress"), progress),
            way_to("settings", _SLIDERS, t("Settings"), t("Easy to see, language and sound")),
        ]
        self.show_place(
            t("Me"),
            h("section.hero.on-felt.me", h("div", portrait, name), h("div", self._record)),
            h("div.stack", ways, self._safety),
        )


def _rename(typed: str) -> bool:
    before = setting("name")
    is_taken = take_name(typed)
    if before and setting("name") != before:
        if not setting("face"):  # it was made from the old name, and friends know it
            change_setting("face", face_from_name(before))
        if setting("clubs"):
            spawn(_rename_in_clubs(before, setting("name")))
    return is_taken


async def _rename_in_clubs(before: str, after: str) -> None:
    await load_gently("client.clubs.storage")
    from client.clubs.storage import rename_me

    try:
        await rename_me(before, after)
    except StorageError:
        toast(t("Your clubs still have your old name. Change it on their Members page."))


async def _progress_in_words(has_matches: bool) -> str:
    """The coach's trend and the run of daily deals, where there is either."""
    await load_gently("client.daily.storage")
    from client.daily.storage import finished_dates
    from engine.daily.calendar import streak

    days, trend = streak(await finished_dates(), local_day(now())), ""
    if has_matches:
        await load_gently("client.coach.progress")
        from client.coach.progress import trend_in_words

        trend = await trend_in_words()
    daily = days > 1 and t("Daily deal: {n} days in a row", n=days)
    return " · ".join([part for part in (trend, daily) if part])
