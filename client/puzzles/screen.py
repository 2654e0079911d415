"""The puzzles by theme, with how far the player has got."""

from __future__ import annotations

from client.coach.grandmaster import NoSearch
from client.coach.study import notebook, own_hands, study
from client.platform.language import N_, t, tn
from client.platform.page import spawn
from client.platform.storage.database import StorageError
from client.ui.markup import Markup, h
from client.ui.pieces import tile_picture
from client.ui.screen import Screen
from engine.puzzles.collection import OWN, SHELVES, next_up, on_shelf, standing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.puzzles.types import Puzzle, Shelf

_THEMES: dict[Shelf, str] = {
    "counting": N_("Counting"),
    "blocking": N_("Blocking"),
    "partner": N_("Saving your partner"),
    "bonus": N_("The key and capicú"),
}
GRADES = ("", N_("Gentle"), N_("Tricky"), N_("Fiendish"))
_ABOUT: dict[Shelf, tuple[str, str]] = {
    "counting": ("6-6", N_("Count what is down, and own an end.")),
    "blocking": ("1-0", N_("Know when to close the game.")),
    "partner": ("3-3", N_("Work out what they hold, and feed it.")),
    "bonus": ("5-2", N_("Keep the tile that fits both ends.")),
    OWN: ("4-1", N_("Plays that cost you a hand's chances come back here.")),
}
_STANDINGS = {
    "new": "",
    "missed": N_("missed"),
    "solved": N_("solved"),
    "perfect": N_("solved first time"),
}
_RECENT_HANDS = 12


def shelf_name(shelf: Shelf) -> str:
    return t("Your own mistakes") if shelf == "own" else t(_THEMES[shelf])


class Puzzles(Screen):
    """The themes at `puzzles`, or all the puzzles of one at `puzzles/SHELF`."""

    def open(self) -> None:
        self._log = notebook()
        self.show_page(t("Puzzles"))
        spawn(self._load())

    def close(self) -> None:
        self._log.close()
        Screen.close(self)

    async def _load(self) -> None:
        try:
            await self._log.refresh()
            if self._draw():
                self._log.watch(self._draw)
                await study(self._log, await own_hands(_RECENT_HANDS), self._draw)
        except (StorageError, NoSearch):  # the mined puzzles need neither
            self._draw()

    def _draw(self) -> bool:
        chosen = [shelf for shelf in SHELVES if [shelf] == self.path]
        if chosen:
            self.show_page(shelf_name(chosen[0]), self._shelf(chosen[0]))
        else:
            self.show_page(t("Puzzles"), self._overview())
        return self.is_open

    def _solved(self, puzzles: list[Puzzle]) -> int:
        return len([p for p in puzzles if standing(self._log, p) in ("solved", "perfect")])

    def _overview(self) -> Content:
        cards, fewest, next_address = [], 0, ""
        for shelf in SHELVES:
            puzzles = on_shelf(self._log, shelf)
            solved, waiting = self._solved(puzzles), next_up(self._log, puzzles)
            if waiting and (not next_address or solved < fewest or shelf == OWN):
                fewest, next_address = solved, f"puzzle/{shelf}/{waiting['id']}"
            tile, about = _ABOUT[shelf]
            count = t("{n} of {count} solved", n=solved, count=len(puzzles))
            bar = h("progress", max=len(puzzles), value=solved, aria_hidden="true")
            words = h(
                "span",
                h("b", shelf_name(shelf)),
                h("small", t(about)),
                bool(puzzles) and [bar, h("small", count)],
            )
            picture = h("span", tile_picture(tile, ".upright"), aria_hidden="true")
            cards.append(h("button.puzzle-shelf", picture, words, go="puzzles/" + shelf))
        return [_next_button(next_address), h("div.stack", cards)]

    def _shelf(self, shelf: Shelf) -> Content:
        log = self._log
        puzzles, sections = on_shelf(log, shelf), []
        if not puzzles:
            words = t(
                "None yet. Play a few hands, "
                "and the coach will bring back the plays worth another look."
            )
            return [h("p", words), h("button.primary", t("Play now"), go="play")]
        for grade in range(4):
            buttons = []
            for index, puzzle in enumerate(puzzles):
                if puzzle["grade"] == grade:
                    state = standing(log, puzzle)
                    label = f"{t('Puzzle {n}', n=index + 1)} {t(_STANDINGS[state])}".strip()
                    address = f"puzzle/{shelf}/{puzzle['id']}"
                    buttons.append(h("button." + state, index + 1, label=label, go=address))
            if buttons:
                title = t(GRADES[grade]) or tn("{n} position", "{n} positions", len(buttons))
                sections.append([h("h2", title), h("div.puzzle-grid", buttons)])
        waiting = next_up(log, puzzles)
        return [_next_button(f"puzzle/{shelf}/{waiting['id']}" if waiting else ""), sections]


def _next_button(address: str) -> Markup:
    if not address:
        return h("p.card", t("You have solved them all."))
    return h("button.primary.huge", t("Next puzzle"), go=address)
