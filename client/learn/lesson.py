"""Learning by playing: a guided hand, a block, three real choices, and then a short match."""

from __future__ import annotations

from client.games.chosen import chosen_rules
from client.learn.hands import HANDS, position_for, reply_in
from client.platform.language import N_, t
from client.platform.page import pause, spawn
from client.platform.settings import beat, change_setting, chosen_settings
from client.play.heads import usual_players
from client.play.screen import start_next_with
from client.table.focus import settle
from client.table.screen import TableScreen
from client.table.source import Source
from client.ui.markup import h
from client.ui.router import go_instead, rename
from engine.errors import RuleError
from engine.games import rules_for
from engine.play.match import step
from engine.play.view import seat_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.play.types import Event

_ORDER = list(HANDS)
_TIPS = {
    "open": N_("Whoever holds 6-6 opens the first hand. Tap it."),
    "pose": N_("The first tile is called the pose. Whoever holds 6-6 poses first. Tap it."),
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
# For each real choice: the question, why one answer wins, and why the other loses.
_CHOICES = {
    "choosing": (
        N_("Two of your tiles fit. Which would be harder to play later? Play that one now."),
        N_("Yes. A double has only one number to match, so play it while you can."),
        N_("You were left with 5-5. A double has only one number to match, so play it first."),
    ),
    "knocks": (
        N_("{rival} plays next, and has knocked on 0 and 5. Can you force another knock?"),
        N_("Yes. You left only 0 and 5, so {rival} had to knock, and your partner got ahead."),
        N_("A 2 let {rival} play. With 5-3 you leave only 0 and 5, which {rival} does not have."),
    ),
    "partner": (
        N_("Your partner has one tile left, and has twice left a 4 open. How can you help?"),
        N_("Yes. Players open the numbers that they hold, so leave your partner's alone."),
        N_("You covered your partner's 4. Play at the other end, and it stays open for them."),
    ),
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
    def __init__(self, game: str, name: str) -> None:
        Source.__init__(self)
        self.game, self.name = game, name
        self.players = usual_players(rules_for(game), level="easy")

    def start(self) -> None:
        self._match = position_for(self.game, self.name)
        self._publish([{"code": "dealt"}])

    def _publish(self, events: list[Event]) -> None:
        self.listener(
            {
                "view": seat_view(self._match, 0),
                "events": events,
                "players": self.players,
                "is_last": True,
                "is_lesson": True,
            }
        )

    def act(self, action: str) -> None:
        try:
            self._match, events = step(self._match, action)
        except RuleError:  # a second tap
            return
        self._publish(events)
        spawn(self._move_the_others())

    async def _move_the_others(self) -> None:
        if reply := reply_in(self._match, self.name):
            await pause(beat() * 3 // 2)
            if self.is_live:
                self.act(reply)


class Learn(TableScreen):
    """`learn/GAME/LESSON`. Plain `learn` starts on whichever game is nearer the usual one."""

    def open(self) -> None:
        game, name = [*self.path, "", ""][:2]
        if game not in _MORALS:
            game = "six-love" if chosen_rules().says_pose else "cafe"
        self._teach(game, name if name in HANDS else _ORDER[0])

    def _teach(self, game: str, name: str) -> None:
        rename(f"learn/{game}/{name}")
        self._lesson, self._has_chosen = Lesson(game, name), False
        self.sit_at(self._lesson)
        self.table.classList.add("teaching")

    def words(self) -> str:
        view, name, is_cafe = self.frame["view"], self._lesson.name, self._lesson.game == "cafe"
        if view["result"] is not None:
            return ""
        if name in _CHOICES:
            self._has_chosen = self._has_chosen or not view["legal"]
            return TableScreen.words(self) if self._has_chosen else self._about_the_choice(0)
        if name == "block":
            tip = "block"
        elif not view["ends"]:
            tip = "open" if is_cafe else "pose"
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

    def _about_the_choice(self, which: int) -> str:
        return t(_CHOICES[self._lesson.name][which], rival=self.seating.name(1))

    def _has_won(self) -> bool:
        result = self.frame["view"]["result"]
        return result is not None and result["winner"] == self.seating.my_side

    def _is_finished(self) -> bool:
        return self._lesson.name == _ORDER[-1] and self._has_won()

    def sheet_extras(self) -> Content:
        name = self._lesson.name
        if name in _CHOICES:
            moral = self._about_the_choice(1 if self._has_won() else 2)
        else:
            moral = t(_MORALS[self._lesson.game][_ORDER.index(name)])
        skip = h("button.quiet", t("Skip to a match"), do="graduate")
        return [h("p.card.moral", moral), not self._is_finished() and skip]

    def exit_button(self) -> Content:
        name = self._lesson.name
        if self._is_finished():
            return h("button.primary", t("Play a short match"), do="graduate")
        if name in _CHOICES and not self._has_won():
            return h("button.primary", t("Try again"), do="lesson", arg=name)
        words = t("Next hand") if name == _ORDER[0] else t("Next lesson")
        return h("button.primary", words, do="lesson", arg=_ORDER[_ORDER.index(name) + 1])

    def do_lesson(self, name: str) -> None:
        self._teach(self._lesson.game, name)
        settle(self.table)

    def do_graduate(self, _: str) -> None:
        """Starts a short match with the same bots. A beginner's later matches stay easy, too."""
        if "opponents" not in chosen_settings():
            change_setting("opponents", "easy")
        game, players = self._lesson.game, self._lesson.players
        options = rules_for(game).shortened()
        start_next_with({"rules": game, "options": options, "players": players, "viewpoint": 0})
        go_instead("play/new")
