"""The sheet that rises between hands and at the end of a match."""

from __future__ import annotations

from client.cast.talk import words_after
from client.platform.language import t
from client.table.count import held_tiles, score_sum, signed
from client.table.scoreboard import faces_of, gauge
from client.table.story import headline, how_it_ended, what_it_did, what_next
from client.ui.markup import Markup, h
from client.ui.pieces import face, tile_picture
from client.ui.screen import icon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from client.platform.types import Element
    from client.table.seat_names import Seating
    from client.table.source import Source
    from client.table.types import Frame
    from client.ui.types import Content
    from engine.play.types import Result, View

    class SheetHost(Protocol):
        """What the end of a hand needs of the table screen."""

        frame: Frame
        seating: Seating
        source: Source | None
        table: Element

        def sheet_extras(self) -> Content: ...

        def sheet_buttons(self) -> Content: ...

        def exit_button(self) -> Content: ...


_SUM_ICON = "M17 5H7l6 7-6 7h10"


def is_triumph(view: View, seating: Seating) -> bool:
    return view["winner"] is not None and seating.my_side in (view["winner"], None)


def counted_result(view: View) -> Result | None:
    """The hand's result, if there is a count to show."""
    result = view["result"]
    return result if result and "pips" in result and view["conceded"] is None else None


def result_sheet(screen: SheetHost, is_lowered: bool, shows_count: bool) -> Markup:
    frame, seating = screen.frame, screen.seating
    view, notice = frame["view"], frame.get("notice")
    winner = view["winner"]
    kind = "" if winner is None else ".over.won" if is_triumph(view, seating) else ".over"
    peek = t("See the result") if is_lowered else t("See the table")
    details = not is_lowered and [
        h("div.details", _details(frame, seating, shows_count), screen.sheet_extras(), tabindex=0),
        h("div.table-links", _links(frame, seating, shows_count)),
    ]
    return h(
        "section.sheet" + kind,
        winner is not None and not is_lowered and h("div.laurels", faces_of(seating, winner)),
        h("h2", headline(view, seating), tabindex=-1),
        notice and h("p.problem.centred", notice, role="status"),
        details,
        h("button.update", t("A new version is ready: update"), do="update"),
        h("div.row", h("button", peek, do="sheet", arg="peek"), _way_forward(screen)),
        label=t("Result"),
    )


def _details(frame: Frame, seating: Seating, shows_count: bool) -> Content:
    view, counted = frame["view"], counted_result(frame["view"])
    result, story = view["result"], how_it_ended(view, seating, frame.get("conceded_by"))
    if result and result["end"] == "redeal" and view["winner"] is None:
        return [h("p", story), h("div.shown", [tile_picture(tile) for tile in result["doubles"]])]
    if counted is None:
        return [h("p", story), _standing(view, seating, view["score"]), _tally(frame, seating)]
    held = shows_count and held_tiles(view, counted, seating)
    # Marks tell their own sum, and the wiping of them is the point of a bruk.
    has_sum = shows_count and not (seating.rules.in_marks and len(counted["terms"]) < 2)
    is_more = view["winner"] is None and not frame.get("is_last")
    return [
        h("p", story, " ", what_it_did(counted, seating)),
        score_sum(counted, seating) if has_sum else _standing(view, seating, counted["before"]),
        held,
        _tally(frame, seating),
        _remark(frame, seating),
        is_more and h("p.note", what_next(counted, seating)),
    ]


def _standing(view: View, seating: Seating, before: list[int]) -> Markup:
    score = view["score"]
    rows = [
        h(
            "li.near" if side == seating.sides()[0] else "li",
            h("span", seating.side_name(side)),
            gauge(seating, score[side], before[side]),
            h("small", not seating.rules.in_marks and signed(score[side] - before[side])),
            " ",
            h("b", score[side]),
        )
        for side in seating.sides()
    ]
    return h("ul.standing", rows, label=t("Score"))


def _tally(frame: Frame, seating: Seating) -> Content:
    tally = frame.get("tally")
    if not tally or frame["view"]["winner"] is None or sum(tally) < 2:
        return None
    counts = ", ".join([f"{seating.side_name(side)} {tally[side]}" for side in seating.sides()])
    return h("p.tally", t("Matches won"), ": ", h("b", counts))


def _remark(frame: Frame, seating: Seating) -> Content:
    match_id = None if frame.get("is_lesson") else frame.get("talk_id")
    spoken = words_after(frame["view"], seating.players, match_id) if match_id else None
    if spoken is None:
        return None
    seat, words = spoken
    name = seating.name(seat)
    return h(
        "div.remark", face(seating.players[seat], seat, name), h("p", h("b", name), " ", words)
    )


def _links(frame: Frame, seating: Seating, shows_count: bool) -> Content:
    view, is_open = frame["view"], "true" if shows_count else "false"
    has_count = counted_result(view) is not None
    count = h(
        "button", icon(_SUM_ICON), t("The count"), do="sheet", arg="count", aria_expanded=is_open
    )
    share = h("button", icon("share"), t("Share the result"), do="sheet", arg="picture")
    return [
        has_count and [count, hand_links(frame, seating)],
        view["winner"] is not None and not frame.get("is_lesson") and share,
    ]


def hand_links(frame: Frame, seating: Seating) -> list[Markup]:
    """What else can be done with a finished hand that is in History."""
    view, match, hand = frame["view"], frame.get("match_id"), frame.get("hand")
    links = []
    if match and seating.rules.is_line_of_four:
        address = f"review/{match}/{hand}" if hand else f"review/{match}"
        links.append(h("button", icon("hint"), t("Review"), go=address))
    if match and hand and view["winner"] is None and seating.me is not None:
        address = f"daily/send/{match}/{hand - 1}/{seating.me}"
        links.append(h("button", icon("people"), t("Challenge a friend"), go=address))
    return links


def _way_forward(screen: SheetHost) -> Content:
    frame, own = screen.frame, screen.sheet_buttons()
    view, waiting = frame["view"], frame.get("waiting")
    if own:
        return own
    if frame.get("is_last"):
        return screen.exit_button()
    if waiting:
        names = ", ".join([screen.seating.name(seat) for seat in waiting])
        return h("p.note", t("Waiting for {names}", names=names))
    if view["seat"] is None and not frame.get("is_replay") and not frame.get("is_shared"):
        return None
    words, do = (t("Next hand"), "next") if view["winner"] is None else (t("Play again"), "again")
    return h("button.primary", words, do=do, disabled=bool(frame.get("frozen")))
