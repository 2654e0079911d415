"""The home screen. Its fixed part is in index.html, so that it shows before Python has loaded."""

from __future__ import annotations

from browser import document, window

from client.games.names import game_name
from client.home.install import install_offer, prompt_to_install
from client.platform.language import t
from client.platform.page import pause, spawn
from client.platform.settings import setting
from client.platform.storage.database import StorageError
from client.platform.storage.matches import load_match
from client.ui.markup import h
from client.ui.region import Region
from client.ui.screen import Screen
from engine.games import GAMES


class Home(Screen):
    def open(self) -> None:

        self._install = Region(document["install"])
        self._offer_install()
        self.listen(window, "beforeinstallprompt", lambda _: self._offer_install())
        spawn(self._describe_next_game())

    def _offer_install(self) -> None:
        update = h("button.update", t("A new version is ready: update"), do="update")
        self._install.show(update, install_offer())

    def do_install(self, _: str) -> None:
        prompt_to_install()
        self._offer_install()

    async def _describe_next_game(self) -> None:
        words = t("{game}, against bots", game=game_name(setting("game")))
        game = setting("game")
        if {**GAMES[game].defaults, **setting("options").get(game, {})} != GAMES[game].defaults:
            words += " · " + t("House rules")
        try:
            found = await load_match(None)
        except StorageError:
            found = None
        if found and found[0]["summary"]["winner"] is None:
            score = "–".join([str(points) for points in found[0]["summary"]["score"]])
            game = game_name(found[0]["head"]["rules"])
            words = t("Carry on: {game}, {score}", game=game, score=score)
        document["next-game"].textContent = words
        # Loaded while the player is still deciding, so that Play now is instant.
        await pause(50)
        __import__("client.play.screen")
