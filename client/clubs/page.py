"""What a club's inner pages share: its open log, kept up to date."""

from __future__ import annotations

from client.clubs.parts import why_out
from client.clubs.storage import open_club, true_footing
from client.platform.language import t
from client.platform.net.identity import author
from client.platform.net.problems import explain_rule
from client.platform.page import load_gently, spawn, toast
from client.platform.storage.database import StorageError
from client.ui.controls import close_dialog
from client.ui.markup import h
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.clubs.club import Club

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.storage.logs import OpenLog
    from client.ui.types import Content
    from engine.clubs.types import Changes, MemberId
    from engine.errors import RuleError

_PAGE = 30


async def catch_up_offline(club_id: str) -> None:
    """Has a club follow this device's desks and pads, if the server cannot be asked to."""
    await load_gently("client.clubs.offline")
    from client.clubs.offline import take_in_unsent

    await take_in_unsent(club_id)


class ClubPage(Screen):
    """A page inside a club. Only a member is shown it: anyone else is told that they are out."""

    def open(self) -> None:
        self.club_id = self.path[0]
        self.most = _PAGE
        """How many lines of a long list are drawn."""
        self._logs: list[OpenLog] = []
        spawn(self._load())

    async def _load(self) -> None:
        try:
            log = await open_club(self.club_id)
            if log is not None:
                self.log = log
                self.follow(log)
                self.refresh()
                spawn(catch_up_offline(self.club_id))
                await self.load_more()
            elif self.is_open:
                go_instead("clubs/" + self.club_id)
        except StorageError:
            self.show_page(t("Clubs"), h("p.problem", t("The club could not be read. Try again.")))

    async def load_more(self) -> None:
        """Loads whatever a page needs that can wait until it has been drawn."""

    def follow(self, log: OpenLog) -> None:
        self._logs.append(log)
        log.watch(self.refresh)
        if not self.is_open:
            log.close()

    def close(self) -> None:
        Screen.close(self)
        for log in self._logs:
            log.close()

    def refresh(self) -> None:
        if not self.is_open:
            return
        self.club = Club(self.log)
        self.roster = self.club.roster
        member = self.roster.phones.get(author(), "")
        self.me = self.roster.person(member)
        footing = true_footing(self.roster.footing(member) if member else None, self.log.refusal)
        self.is_organiser = footing == "organiser"
        if self.log.is_gone:
            go_instead("clubs/" + self.club_id)
        elif footing in ("organiser", "member"):
            self.draw()
        else:
            close_dialog()
            words = h("p", why_out(footing, self.log.refusal), role="status")
            self.show_page(self.club.name, words, h("button", t("Your clubs"), go="clubs"))

    def draw(self) -> None:
        raise NotImplementedError

    async def save(self, changes: Changes) -> None:
        await self.log.save(changes)
        self.refresh()

    def refuse(self, error: RuleError) -> None:
        toast(explain_rule(error))

    def address(self, page: str) -> str:
        return f"clubs/{self.club_id}/{page}"

    def name_of(self, member: MemberId) -> str:
        return self.roster.name(member) or t("Former member")

    def more_button(self, count: int) -> Content:
        return count > self.most and h("button", t("Show more"), do="more")

    def do_more(self, _: str) -> None:
        self.most *= 3
        self.draw()
