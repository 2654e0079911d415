"""Explaining the table's own words and marks, each once, where a player first meets it."""

from __future__ import annotations

from client.platform.language import t
from client.platform.settings import change_setting, setting
from client.ui.markup import h
from client.ui.screen import icon_button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from client.table.seat_names import Seating
    from client.table.types import Frame
    from client.ui.region import Region
    from engine.play.types import Event


def _on_show(frame: Frame, seating: Seating) -> dict[str, str]:
    """The terms that are on the table now, each with its explanation."""
    view, found = frame["view"], {}
    if seating.rules.says_pose and not view["ends"] and not frame.get("is_lesson"):
        found["pose"] = t("To pose is to play the first tile of a hand.")
    me, count = seating.me or 0, len(seating.seats)
    for step in range(1, count) if setting("show_passes") else []:  # the next player matters most
        seat = (me + step) % count
        if view["passed_on"][seat] and "no" not in found:
            numbers = " ".join([str(number) for number in view["passed_on"][seat]])
            found["no"] = t(
                "“no {numbers}”: {name} knocked, with no tile to match.",
                numbers=numbers,
                name=seating.name(seat),
            )
    takes = view.get("takes") or ["any"] * len(view["ends"])
    if setting("show_hard") and (True, "any") in list(zip(view["hard"], takes)):
        found["hard"] = t("A red end is hard: only one tile is left that fits it.")
    return found


class Terms:
    """Shows one explanation at a time, until the player moves or closes it."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._showing = ""

    def show(self, frame: Frame, seating: Seating, events: Sequence[Event]) -> None:
        view = frame["view"]
        if any([each["code"] == "played" and each["seat"] == seating.me for each in events]):
            self.close()
        if view["phase"] not in ("choose", "play") or frame.get("is_replay"):
            self._showing = ""
            self._region.show()
        elif not self._showing and seating.me is not None:
            for term, words in _on_show(frame, seating).items():
                if term not in setting("explained"):
                    self._showing = term
                    self._region.show(h("p", words), icon_button("close", t("Got it"), "got_it"))
                    return

    def close(self) -> None:
        if self._showing:
            change_setting("explained", sorted({*setting("explained"), self._showing}))
            self._showing = ""
            self._region.show()
