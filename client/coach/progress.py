"""Your progress: whether the choices are getting better, and the commonest kind of mistake."""

from __future__ import annotations

from client.coach.charts import bars, line_chart
from client.coach.grandmaster import NoSearch
from client.coach.phrases import MISTAKES, cannot_search
from client.coach.study import key_of, notebook, own_hands, study
from client.platform.language import N_, t, tn
from client.platform.page import spawn
from client.platform.storage.database import StorageError
from client.ui.markup import h
from client.ui.screen import Screen
from engine.coach.review import is_mark, trend_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from client.coach.study import OwnHand
    from client.platform.storage.logs import OpenLog
    from client.ui.types import Content
    from engine.coach.types import Mark

_MOST_HANDS = 200
_DIRECTIONS = {
    "better": N_("You are improving"),
    "worse": N_("You have slipped lately"),
    "level": N_("You are holding steady"),
    "unknown": N_("Too few hands to see a trend"),
}


def _verdicts(log: OpenLog, hands: list[OwnHand]) -> list[Any]:
    """What the coach made of each hand, the oldest first. None for one still to study."""
    return [log.value(key_of(hand)) for hand in reversed(hands)]


async def trend_in_words() -> str:
    """Which way the studied hands are going, or nothing if too few say. Raises StorageError."""
    log = notebook(["hand/"])
    hands = await own_hands(_MOST_HANDS) if await log.refresh() else []
    direction = trend_of([each for each in _verdicts(log, hands) if is_mark(each)])["direction"]
    return "" if direction == "unknown" else t(_DIRECTIONS[direction])


class Progress(Screen):
    def open(self) -> None:
        self._log = notebook(["hand/"])
        self._hands: list[OwnHand] = []
        self._show(h("p", t("Thinking…"), role="status"))
        spawn(self._study())

    def _show(self, *content: Content) -> None:
        self.show_page(t("Your progress"), *content, kind=".coached")

    async def _study(self) -> None:
        try:
            await self._log.refresh()
            self._hands = await own_hands(_MOST_HANDS)
            self._draw()
            await study(self._log, self._hands, self._draw)
        except NoSearch:
            self._show(h("p.problem", cannot_search(), role="alert"))
        except StorageError:
            self._show(h("p.problem", t("This device cannot save matches."), role="alert"))

    def _draw(self) -> bool:
        kept = _verdicts(self._log, self._hands)
        marks: list[Mark] = [each for each in kept if is_mark(each)]
        left = kept.count(None)
        waiting = bool(left) and [
            h("progress", max=len(kept), value=len(kept) - left, label=t("Thinking…")),
            h("p.note", tn("{n} hand still to study.", "{n} hands still to study.", left)),
        ]
        if not kept:
            words = t("Play a few hands, and the coach will show here how your choices are going.")
            self._show(h("p", words), h("button.primary", t("Play now"), go="play"))
        else:
            self._show(self._findings(marks), waiting)
        return self.is_open

    def _findings(self, marks: list[Mark]) -> Content:
        trend, choices = trend_of(marks), sum([mark["choices"] for mark in marks])
        if not choices:
            return None
        kinds = [(t(MISTAKES[kind]), count) for kind, count in trend["mistakes"]]
        sound = 100 - 100 * sum([count for _, count in kinds]) // choices
        summary = tn(
            "In your last hand, {sound}% of your choices were as good as the coach's.",
            "In your last {n} hands, {sound}% of your choices were as good as the coach's.",
            len(marks),
            sound=sound,
        )
        points = list(enumerate(trend["points"]))
        title = t("Sound choices, by runs of {n} hands", n=trend["run"])
        commonest = bool(kinds) and h(
            "section.card",
            h("h2", t("Your commonest mistake: {kind}", kind=kinds[0][0])),
            bars(kinds, False, lambda n: tn("{n} time", "{n} times", n)),
            h("button.primary", t("Practise your mistakes"), go="puzzles"),
        )
        return [
            h(
                "section.card.coach-verdict",
                h("h2", t(_DIRECTIONS[trend["direction"]])),
                h("p", summary),
            ),
            len(points) > 1 and line_chart(title, points, (t("Earlier"), t("Lately")), []),
            commonest,
        ]
