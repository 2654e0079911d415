"""Play, the first screen. Its fixed part is in index.html, to show before Python has loaded."""

from __future__ import annotations

from browser import document, window

from client.games.chosen import chosen_rules
from client.games.names import game_name, usual_rules_name
from client.home.install import install_offer, prompt_to_install
from client.platform.belongings import is_empty_start
from client.platform.language import t
from client.platform.page import is_installed, load_gently, pause, spawn
from client.platform.settings import change_settings, note_game_played, setting
from client.platform.storage.database import StorageError
from client.platform.storage.matches import load_match
from client.play.still import forget_still_unless
from client.ui.cards import home_card, most_pressing_first
from client.ui.markup import h
from client.ui.region import Region
from client.ui.router import go
from client.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import HomeCard
    from engine.sync.types import StoredMatch

_has_tried_to_arrive = [True] if setting("arrived") else []


class Home(Screen):
    def open(self) -> None:
        if "carry=" in window.location.search and is_installed() and not _has_tried_to_arrive:
            _has_tried_to_arrive.append(True)
            window.setTimeout(lambda: go("arrive"), 0)
        self._install = Region(document["install"])
        self._cards = Region(document["waiting"])
        self._waiting: list[HomeCard] = []
        self._last: StoredMatch | None = None
        self._offer_install()
        self._show_waiting()
        self.listen(window, "beforeinstallprompt", lambda _: self._offer_install())
        self.listen(window, "resize", lambda _: self._show_waiting())
        self.listen(window, "knock-tables", lambda _: spawn(self._gather()))
        self.listen(window, "knock-arrived", lambda _: spawn(self._refresh()))
        spawn(self._fill_in())

    def _offer_install(self) -> None:
        update = h("button.update", t("A new version is ready: update"), do="update")
        self._install.show(update, install_offer())

    def do_install(self, _: str) -> None:
        prompt_to_install()
        self._offer_install()

    async def _fill_in(self) -> None:
        await self._refresh()
        if window.knockSite.relay:
            from client.online.tables import BETWEEN_REFRESHES, refresh_tables

            self.follow("tables", refresh_tables, BETWEEN_REFRESHES)

    async def _refresh(self) -> None:
        await self._describe_next_game()
        await self._welcome()
        # Loaded while the player is still deciding, so that Play now is instant.
        await pause(50)
        await load_gently("client.play.screen")
        await self._seat_company()
        await self._gather()

    async def _describe_next_game(self) -> None:
        words = t("{game}, against bots", game=game_name(chosen_rules().id))
        if rules_name := usual_rules_name():
            words += " · " + rules_name
        try:
            found = await load_match(None)
        except StorageError:
            found = None
        self._last = last = found[0] if found else None
        forget_still_unless(last)
        if last and "career" not in last["head"]:
            note_game_played(last["head"]["rules"])
        if last and last["summary"]["winner"] is None:
            score = "–".join([str(points) for points in last["summary"]["score"]])
            words = t(
                "Carry on: {game}, {score}", game=game_name(last["head"]["rules"]), score=score
            )
        document["next-game"].textContent = words

    async def _welcome(self) -> None:
        """Offers a way back to an empty device, and the lesson until a hand has been played."""
        try:
            is_empty = await is_empty_start()
            is_new = is_empty or (not setting("has_played") and await self._is_in_first_hand())
        except StorageError:
            return
        document["played-before"].hidden = not is_empty
        if not is_new and not setting("has_played"):
            change_settings({"has_played": True})
        document.documentElement.classList.toggle("has-played", bool(setting("has_played")))

    async def _is_in_first_hand(self) -> bool:
        if self._last is None or self._last["summary"]["hands"]:
            return False
        await load_gently("client.platform.storage.history_index")
        from client.platform.storage.history_index import count_matches

        return await count_matches() < 2  # a linked phone has brought others

    async def _seat_company(self) -> None:
        """Shows across the table whoever Play now will sit down with."""
        await load_gently("client.ui.portraits")
        from client.play.heads import usual_head
        from client.ui.pieces import face

        last = self._last
        head = last["head"] if last and last["summary"]["winner"] is None else usual_head()
        players, mine = head["players"], head.get("viewpoint") or 0
        seats = [(mine + step) % len(players) for step in range(len(players) - 1, 0, -1)]
        Region(document["company"], False).show(
            [h("span", face(players[seat], seat), h("b", players[seat]["name"])) for seat in seats]
        )

    async def _gather(self) -> None:
        """Collects what is waiting for the player from each feature's `home_cards` module."""
        found: list[HomeCard] = []
        for module in window.knockSite.home_cards:
            await load_gently(module)
            if not self.is_open:
                return
            try:
                found += await __import__(module, None, None, ["home_cards"]).home_cards()
            except StorageError:  # its own screen says so
                pass
        resumed = self._last and "play/" + self._last["id"]  # which Play now already offers
        self._waiting = most_pressing_first([each for each in found if each["go"] != resumed])
        self._show_waiting()

    def _show_waiting(self) -> None:
        """Shows as many cards as there is room for, and a way to the rest."""
        if not self.is_open:
            return
        holder = self._cards.element
        document["cloth"].classList.toggle("has-waiting", bool(self._waiting))
        if not self._waiting:
            self._cards.show()
            return
        for shown in range(min(len(self._waiting), 4), 0, -1):
            others = len(self._waiting) - shown
            more = others > 0 and h("button.quiet", t("{n} more", n=others), do="all_waiting")
            cards = [home_card(each) for each in self._waiting[:shown]]
            self._cards.show(cards, more)
            if holder.scrollHeight <= holder.clientHeight:
                break

    def do_all_waiting(self, _: str) -> None:
        from client.ui.controls import dialog

        dialog(t("Waiting for you"), h("div.stack", [home_card(each) for each in self._waiting]))
