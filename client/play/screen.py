"""Opening a match on this device."""

from __future__ import annotations

from browser import document, window

from client.platform.language import t
from client.platform.page import announce, feature, find, load_gently, spawn
from client.platform.storage.database import StorageError
from client.play.heads import usual_head
from client.play.local import LocalMatch, new_local_match, saved_local_match
from client.play.table import LocalTable
from client.ui.markup import h
from client.ui.router import go_instead, rename

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import Element
    from client.ui.types import Content
    from engine.records.types import Head

_next_head: list[Head] = []


def start_next_with(head: Head) -> None:
    """Sets up the next match only, so that Play now never seats guests who have gone home."""
    _next_head[:] = [head]


def _remove_still() -> Element:
    """Takes the still off the page, and returns it, or None."""
    still = find("#still")
    if still is not None:
        still.remove()
    return still


class Play(LocalTable):
    """`play` resumes or starts a match, `play/new` starts one, and `play/ID` opens that one."""

    is_for_career = False

    def open(self) -> None:
        spawn(self.do_resume(self.path[0] if self.path else ""))
        self.listen(document, "visibilitychange", lambda _: spawn(self._look_elsewhere()))
        for news in ("knock-arrived", "knock-synced"):  # another tab's sync may have brought it
            self.listen(window, news, lambda _: spawn(self._look_elsewhere()))

    def close(self) -> None:
        _remove_still()
        LocalTable.close(self)

    async def _look_elsewhere(self) -> None:
        await load_gently("client.play.elsewhere")
        from client.play.elsewhere import check_match

        if self.source is not None:
            await check_match(self.match)

    async def do_resume(self, wanted: str) -> None:
        try:
            match = None if wanted == "new" else await saved_local_match(wanted or None)
        except StorageError:
            if feature(window, "indexedDB") is not None:  # without it, nothing was ever saved
                self._say_unreadable(wanted)
                return
            match, wanted = None, ""
        if match is None and wanted not in ("", "new"):
            self._say_missing()
        elif self.is_open:
            if match is None or (not wanted and match.progress.match.winner is not None):
                match = new_local_match(_next_head.pop() if _next_head else usual_head())
            self.begin(match)

    def _say_unreadable(self, wanted: str) -> None:
        _remove_still()
        words = t("Your saved matches could not be read just now. Nothing has been lost.")
        self.show_page(
            t("Your match"),
            h("p.problem", words, role="alert"),
            h("button.primary", t("Try again"), do="resume", arg=wanted),
            h("button", t("Start a new match"), do="resume", arg="new"),
        )

    def _say_missing(self) -> None:
        _remove_still()
        self.show_page(
            t("Your match"),
            h("p.problem", t("That match cannot be played on this device."), role="alert"),
            h("button.primary", t("Start a new match"), do="resume", arg="new"),
        )

    def begin(self, match: LocalMatch) -> None:
        if "career" in match.head and not self.is_for_career:
            go_instead("stage/" + match.head["id"])
            return
        rename("play/" + match.head["id"])
        still = _remove_still()
        LocalTable.begin(self, match)
        if still is not None:
            from client.play.still import take_over

            take_over(still, self.table, match)
        self.table.setAttribute("data-stored", "")  # sync stays awake at such a table
        if match.progress.position:  # another device may have played on
            announce("watching")

    def frame_drawn(self) -> None:
        from client.play.still import keep_still

        keep_still(self.table, self.match)

    def menu_items(self) -> Content:
        return h("button", t("New game"), do="new_game")

    def sheet_extras(self) -> Content:
        result = self.frame["view"]["result"]
        if not result or result.get("note") != "bruk":
            return None
        from client.games.yard import offer_yard_rules

        return offer_yard_rules(self.seating.rules, result)
