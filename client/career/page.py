"""What the career's screens share: reading it, and sitting down to one of its matches."""

from __future__ import annotations

from browser import window

from client.career.storage import read_career
from client.games.chosen import chosen_rules
from client.me.player import my_player
from client.platform.dates import local_day
from client.platform.language import t
from client.platform.page import spawn
from client.platform.settings import note_game_played, setting
from client.platform.storage.database import StorageError
from client.ui.markup import h
from client.ui.router import go
from client.ui.screen import Screen
from engine.bots.seats import table_of
from engine.career.places import stage_head
from engine.career.record import Career
from engine.cast import CAST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cast import Character
    from engine.play.rules import Rules
    from engine.records.types import Head

sat_down_from: list[str] = []
"""The address that the table is being opened from."""


def my_rules() -> Rules:
    """The usual game and its house rules, or Six Love if that has no partners."""
    rules = chosen_rules()
    return rules if rules.has_partners else chosen_rules("six-love")


def my_partner(rules: Rules) -> Character:
    players = table_of(rules, my_player(), 0, setting("partner"), setting("opponents"))
    return CAST[players[2]["character"]]


def this_week() -> str:
    """The date of the latest Monday, on the player's calendar."""
    day = window.Date.new()
    day.setDate(day.getDate() - (day.getDay() + 6) % 7)
    return local_day(day.getTime())


class CareerPage(Screen):
    """A subclass has `title` and `draw`, which is called again whenever sync brings something."""

    career = Career()

    def title(self) -> str:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    async def read(self) -> None:
        self.career = await read_career()
        self.draw()

    def open(self) -> None:
        self.show_page(self.title(), h("p.waiting-for", t("Counting…")))
        self.listen(window, "knock-arrived", lambda _: spawn(self.refresh()))
        spawn(self.refresh())

    async def refresh(self) -> None:
        try:
            await self.keep_reading(self.read)
        except StorageError:
            problem = t("Your matches could not be read. Close Knock and open it again.")
            self.show_page(self.title(), h("p.problem", problem, role="alert"))

    async def catch_up(self) -> None:
        """Reads the career again before a match begins, since another tab may have played."""
        try:
            self.career = await read_career()
        except StorageError:  # the table says so
            pass

    def sit_down(self, key: str, head: Head) -> None:
        """Carries on the match that waits under a key, or else starts this one."""
        from client.play.screen import start_next_with

        waiting = self.career.unfinished.get(key)
        if waiting is None:
            note_game_played(head["rules"])
            start_next_with(head)
        sat_down_from[:] = [window.location.hash[2:]]
        go("stage/" + (waiting or "new"))

    async def do_stage(self, key: str) -> None:
        await self.catch_up()
        place, stage = key.split("/")
        rules = my_rules()
        if self.is_open:
            self.sit_down(key, stage_head(place, stage, rules, my_player(), my_partner(rules)))
