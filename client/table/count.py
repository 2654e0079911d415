"""The count: every tile turned up, and the score as a sum that anyone can check."""

from __future__ import annotations

from client.platform.language import N_, t
from client.platform.settings import setting
from client.table.scoreboard import faces_of
from client.ui.markup import Markup, h
from client.ui.pieces import tile_picture
from engine.play.count import sum_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from client.table.seat_names import Seating
    from client.ui.types import Content
    from engine.play.types import Result, RowCode, View

ROW_NAMES: dict[RowCode, str] = {
    "passes": N_("Passes"),
    "pass": N_("Passes"),
    "fines": N_("Fines"),
    "fine": N_("Fines"),
    "penalty": N_("Penalty"),
    "salida": N_("Pass on the opening tile"),
    "corrido": N_("Pase corrido"),
    "premio": N_("Premio"),
    "hand": N_("The hand"),
    "points": N_("The hand"),
    "key": N_("Key tile"),
    "ties": N_("Carried from tied hands"),
    "play_two": N_("Play two"),
    "losers_pips": N_("Losers' pips"),
    "winners_pips": N_("Winners' pips"),
    "others_pips": N_("The others' pips"),
    "own_pips": N_("Pips in hand"),
    "held_double": N_("A double in hand"),
    "double_out": N_("Out on a double"),
    "capicu": N_("Capicú"),
    "chuchazo": N_("Chuchazo"),
    "bruk": N_("Bruk!"),
    "restart": N_("Bruk! All start again"),
    "one_all": N_("One all!"),
}


def held_tiles(view: View, result: Result, seating: Seating) -> Content:
    turned_up = view["turned_up"]
    if not turned_up:
        return None
    rows = [
        _held_row(
            seating.name(seat), turned_up[seat], result["pips"][seat], side == result["winner"]
        )
        for side in seating.sides()
        for seat in seating.seats_of(side)
    ]
    if view.get("slept"):
        name = t("Boneyard") if seating.rules.draws else t("Asleep")
        rows.append(_held_row(name, view["slept"], None, False))
    return h("table.held", rows)


def _held_row(name: str, tiles: list[str], pips: int | None, has_won: bool) -> Markup:
    """One player's tiles, each with its pips under it, so the total can be checked by eye."""
    laid = [
        h(
            "span",
            tile_picture(tile, ".upright"),
            pips is not None and len(tiles) > 1 and h("small", int(tile[0]) + int(tile[2])),
        )
        for tile in tiles
    ]
    return h(
        "tr.won" if has_won else "tr.asleep" if pips is None else "tr",
        _name_cell(name, "row"),
        h("td", h("div", laid)),
        h("td.total", pips),
    )


def _name_cell(name: str, scope: str) -> Markup:
    """A name as a heading cell. Only a word too long for any column may be broken."""
    is_long = any([len(word) > 12 for word in name.split()])
    return h("th.long" if is_long else "th", name, scope=scope)


def _column_head(seating: Seating, side: int) -> Markup:
    """A side's name, or its face where large words leave no room for three or four names."""
    name = seating.side_name(side)
    if seating.rules.side_count > 2 and setting("large_tiles"):
        return h("th", faces_of(seating, side), h("span.unseen", name), scope="col")
    return _name_cell(name, "col")


def score_sum(result: Result, seating: Seating) -> Markup:
    """The score as a sum, with a column for each side: before, gained or lost, and now."""
    sides = seating.sides()

    def row(label: str, cells: Sequence[object], kind: str = "") -> Markup:
        return h("tr" + kind, h("th", label, scope="row"), [h("td", cells[s]) for s in sides])

    rows = [row(t("Before"), result["before"])]
    for line in sum_of(seating.rules, result):
        rows.append(row(t(ROW_NAMES[line["code"]]), [signed(n) for n in line["points"]]))
    rows.append(row(t("Score"), result["score"], ".total"))
    names = [_column_head(seating, side) for side in sides]
    return h(f"table.sum.of{len(sides)}", h("tr", h("td"), names), rows)


def signed(amount: int) -> str:
    return f"+{amount}" if amount > 0 else f"−{-amount}" if amount else ""
