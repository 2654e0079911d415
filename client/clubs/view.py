"""The part that each of a club's inner pages has: its open log, kept up to date."""

from __future__ import annotations

from client.clubs.parts import adding_up, shown, why_out
from client.clubs.past import read_club
from client.clubs.storage import open_club, true_footing
from client.platform.language import t
from client.platform.net.identity import author
from client.platform.page import after_paint, load_gently, spawn
from client.platform.storage.database import StorageError
from client.ui.controls import close_dialog
from client.ui.markup import h
from client.ui.router import go_instead
from client.ui.screen import Part
from engine.clubs.club import Club

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.platform.storage.logs import OpenLog
    from client.ui.screen import Screen
    from client.ui.types import Content
    from engine.clubs.types import Changes, MemberId

_PAGE = 30


async def catch_up_offline(club_id: str) -> None:
    """Has a club follow this device's desks and pads, if the server cannot be asked to."""
    await after_paint()
    await load_gently("client.clubs.offline")
    from client.clubs.offline import take_in_unsent

    await take_in_unsent(club_id)


class ClubView(Part):
    """Calls `draw` whenever the club changes. Anyone but a member is told that they are out.

    With `has_nights`, the club has its past. `prepare` reads whatever more a drawing needs.
    """

    def __init__(
        self,
        screen: Screen,
        draw: Callable[[], None],
        has_nights: bool = False,
        prepare: Callable[[Club], Awaitable[None]] | None = None,
    ) -> None:
        self.club_id = screen.path[0]
        self.most = _PAGE
        """How many lines of a long list are drawn."""
        self.screen, self._draw = screen, draw
        self._has_nights, self._prepare = has_nights, prepare
        self._logs: list[OpenLog] = []
        self._asked = self._shown = 0
        screen.parts.append(self)

    async def load(self, then: Callable[[], Awaitable[None]] | None = None) -> None:
        """Reads the club and draws it. `then` loads whatever can wait until after that."""
        try:
            log = await open_club(self.club_id)
            if log is not None:
                self.log = log
                await self.reread()
                self.follow(log, lambda: spawn(self.reread()))
                spawn(catch_up_offline(self.club_id))
                if then:
                    await then()
            elif self.screen.is_open:
                go_instead("clubs/" + self.club_id)
        except StorageError:
            problem = h("p.problem", t("The club could not be read. Try again."))
            self.screen.show_page(t("Clubs"), problem)

    def follow(self, log: OpenLog, on_change: Callable[[], object]) -> None:
        if self.screen.is_open:
            self._logs.append(log)
            log.watch(on_change)

    async def reread(self) -> None:
        """Works the club out from its log again, and draws it."""
        self._asked = asked = self._asked + 1
        is_arriving = self.log.is_arriving
        club = await read_club(self.log, self.wait) if self._has_nights else Club(self.log)
        if self._prepare is not None and asked > self._shown:
            await self._prepare(club)
        if asked > self._shown:  # or else a later reading has overtaken this one
            self.club, self.is_arriving, self._shown = club, is_arriving, asked
            self.refresh()

    def wait(self) -> None:
        if self.screen.is_open and not self._shown:
            self.screen.show_page(t("Clubs"), adding_up())

    def close(self) -> None:
        for log in self._logs:
            log.close()

    def refresh(self) -> None:
        if not (self.screen.is_open and self._shown):
            return
        self.roster = self.club.roster
        member = self.roster.phones.get(author(), "")
        self.me = self.roster.person(member)
        footing = true_footing(self.roster.footing(member) if member else None, self.log.refusal)
        self.is_organiser = footing == "organiser"
        if self.log.is_gone:
            go_instead("clubs/" + self.club_id)
        elif footing in ("organiser", "member"):
            self._draw()
        else:
            close_dialog()
            words = h("p", why_out(footing, self.log.refusal), role="status")
            self.screen.show_page(self.club.name, words, h("button", t("Your clubs"), go="clubs"))

    async def save(self, changes: Changes) -> None:
        await self.log.save(changes)
        await self.reread()

    def address(self, page: str) -> str:
        return f"clubs/{self.club_id}/{page}"

    def name_of(self, member: MemberId) -> str:
        return shown(self.roster.name(member))

    def more_button(self, count: int) -> Content:
        return count > self.most and h("button", t("Show more"), do="more")

    async def do_more(self, _: str) -> None:
        self.most *= 3
        await self.reread()
