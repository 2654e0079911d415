"""Learning by playing: a guided hand on the real table, then the last move of a blocked one."""

from __future__ import annotations

from client.platform.language import N_, t
from client.platform.page import pause, spawn
from client.platform.settings import beat, change_setting
from client.table.screen import TableScreen
from client.table.source import Source
from client.ui.markup import h
from client.ui.router import go_instead
from engine.bots.names import bot_player
from engine.errors import RuleError
from engine.games.start import new_match
from engine.play.match import step
from engine.play.view import seat_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.play.types import Event, Options
    from engine.records.types import Player


# A deal and its actions. The learner's plays are all forced, so nothing can leave the script.
_SCRIPTS = (
    (
        "deal 6-6 6-2 5-5 4-2 4-0 3-1 2-1/6-4 6-3 4-3 3-3 2-2 1-0 0-0"
        "/6-1 5-4 5-3 5-2 5-1 4-4 3-0/6-5 6-0 5-0 4-1 3-2 2-0 1-1",
        "0 6-6,1 6-3,2 3-5,3 6-5,0 5-5,1 pass,2 5-2,3 2-0,0 0-4,1 4-6,2 5-4,3 6-0,0 4-2,1 0-0"
        ",2 0-3,3 2-3,0 3-1,1 1-0,2 pass,3 0-5,0 pass,1 3-4,2 5-1,3 4-1,0 1-2,1 2-2,2 1-6,3 p"
        "ass,0 2-6",
    ),
    (
        "deal 6-6 5-5 5-2 5-0 4-2 3-0 1-1/6-1 5-3 4-3 4-1 3-3 2-0 0-0"
        "/6-5 6-4 6-2 3-2 3-1 2-2 2-1/6-3 6-0 5-4 5-1 4-4 4-0 1-0",
        "0 6-6,1 6-1,2 1-3,3 6-3,0 3-0,1 0-2,2 2-1,3 1-0,0 0-5,1 3-5,2 5-6,3 5-4,0 4-2,1 pass"
        ",2 6-4,3 4-4,0 2-5,1 4-1,2 pass,3 1-5,0 5-5",
    ),
)
_TIPS = {
    "open": N_("Whoever holds 6-6 opens the first hand. Tap it."),
    "match": N_("The ends show {a} and {b}. Tap the tile of yours that matches one."),
    "drag": N_("Match again. You can also drag a tile to its end."),
    "slam": N_("Feeling bold? Hold your tile down, or flick it, to slam it."),
    "knock": N_("You have no {a} and no {b}, so you knock."),
    "watch": N_("Your partner sits opposite. If either of you goes out, you both win."),
    "knocked": N_("Remember what others knock on: they have none of those numbers."),
    "paid": N_("Every knock gives the other team 10 points."),
    "key": N_("Only your last tile fits both ends: the key, worth 2. Tap it, then an end."),
    "capicu": N_("Your last tile fits both ends: capicú, 50 more. Tap it, then an end."),
    "block": N_("Another hand, nearly over. Play your tile, and nobody will be able to follow."),
}
_MORALS = {
    "six-love": (
        N_("Reach 6 before they win a hand, and it is six love."),
        N_("That is a block. The one player with the fewest pips wins it for their side."),
    ),
    "cafe": (
        N_("The winners score every pip left, on the way to 250."),
        N_("That is a trancado. The team with fewer pips between them wins it."),
    ),
}


class Lesson(Source):
    def __init__(self, game: str) -> None:
        Source.__init__(self)
        self.game, self.part = game, 0

    def start(self) -> None:
        deal, actions = _SCRIPTS[self.part]
        self._script = actions.split(",")
        options: Options = {"redeal_doubles": 0} if self.game == "cafe" else {}
        self._match = step(new_match(self.game, options), deal)[0]
        while self.part and len(self._script) > 1:
            self._match = step(self._match, self._script.pop(0))[0]
        self._publish([{"code": "dealt"}])

    def _publish(self, events: list[Event]) -> None:
        players: list[Player] = [{"name": ""}, *[bot_player("easy", seat) for seat in (1, 2, 3)]]
        self.listener(
            {
                "view": seat_view(self._match, 0),
                "events": events,
                "players": players,
                "is_last": bool(self.part),
                "is_lesson": True,
            }
        )

    def act(self, action: str) -> None:
        try:
            self._match, events = step(self._match, action)
        except RuleError:  # a second tap
            return
        self._script.pop(0)
        self._publish(events)
        spawn(self._move_the_others())

    async def _move_the_others(self) -> None:
        if self._script and self._script[0][0] != "0":
            await pause(beat() * 3 // 2)
            if self.is_live:
                self.act(self._script[0])

    def next_hand(self) -> None:
        self.part = 1
        self.start()


class Learn(TableScreen):
    def open(self) -> None:
        self._lesson = Lesson("cafe" if self.path == ["cafe"] else "six-love")
        self.sit_at(self._lesson)
        self.table.classList.add("teaching")

    def words(self) -> str:
        view, is_cafe = self.frame["view"], self._lesson.game == "cafe"
        if view["result"] is not None:
            return ""
        if self._lesson.part or not view["ends"]:
            tip = "block" if self._lesson.part else "open"
        elif not view["legal"]:
            has_knocked = any([move[3] == "pass" for move in view["moves"][-4:]])
            tip = "watch" if not has_knocked else "paid" if is_cafe else "knocked"
        elif view["legal"] == ["0 pass"]:
            tip = "knock"
        elif len(view["tiles"]) == 1:
            tip = "capicu" if is_cafe else "key"
        else:
            tip = {4: "drag", 3: "slam"}.get(len(view["tiles"]), "match")
        left, right = view["ends"] or (6, 6)
        return t(_TIPS[tip], a=left, b=right)

    def sheet_extras(self) -> Content:
        return h("p.card", t(_MORALS[self._lesson.game][self._lesson.part]))

    def exit_button(self) -> Content:
        return h("button.primary", t("Play a real match"), do="graduate")

    def do_graduate(self, _: str) -> None:
        change_setting("game", self._lesson.game)
        go_instead("play/new")
