"""The end of a hand: every tile turned up, and the score as a sum that anyone can check."""

from __future__ import annotations

from client.platform.language import N_, t
from client.ui.markup import Markup, h
from client.ui.pieces import tile_picture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from client.table.seating import Seating
    from engine.types import Json

_TERMS = {
    "hand": N_("The hand"),
    "key": N_("Key tile"),
    "ties": N_("Carried from tied hands"),
    "losers_pips": N_("Losers' pips"),
    "winners_pips": N_("Winners' pips"),
    "capicu": N_("Capicú"),
    "chuchazo": N_("Chuchazo"),
}


def headline(view: Json, seating: Seating) -> str:
    winner, result = view["winner"], view["result"]
    if winner is not None:
        if _is_love(view, seating) and view["options"]["target"] == 6:
            return (
                t("Six love!") if seating.my_side in (winner, None) else t("Six love against you")
            )
        if winner == seating.my_side:
            return t("You win the match!")
        return t("Match to {side}", side=seating.full_name(winner))
    return result_headline(result, seating)


def result_headline(result: Json, seating: Seating) -> str:
    if result["end"] == "redeal":
        return t("New deal")
    if result["winner"] is None:
        return t("Tied hand")
    if result["winner"] == seating.my_side:
        words = t("Your hand!")
    else:
        words = t("Hand to {side}", side=seating.full_name(result["winner"]))
    if not result["bonus"]:
        return words
    return t("{bonus}!", bonus=t(_TERMS[result["bonus"]])) + " " + words


def _is_love(view: Json, seating: Seating) -> bool:
    return seating.game.block_by == "player" and view["conceded"] is None


def how_it_ended(view: Json, seating: Seating) -> str:
    result = view["result"]
    if view["conceded"] is not None:
        return t("Conceded by: {side}.", side=seating.full_name(view["conceded"]))
    name, is_me = seating.name(result["by"]), result["by"] == seating.me
    if result["end"] == "redeal":
        return (
            t("You showed your doubles.") if is_me else t("{name} showed their doubles.", name=name)
        )
    if result["end"] == "out":
        return t("You went out.") if is_me else t("{name} went out.", name=name)
    pips = result["pips"]
    if seating.game.block_by == "side":
        a, b = [sum([pips[seat] for seat in seating.seats_of(side)]) for side in seating.sides()]
        return t("Trancado: {a} pips against {b}.", a=a, b=b)
    lowest = ", ".join([seating.name(seat) for seat in range(4) if pips[seat] == min(pips)])
    return t("Blocked. Lowest count: {names}, with {n}.", names=lowest, n=min(pips))


def count(frame: Json, seating: Seating) -> list[Any]:
    view = frame["view"]
    result = view["result"]
    story = h("p", how_it_ended(view, seating))
    if view["conceded"] is not None:
        return [story]
    if result["end"] == "redeal":
        return [story, h("div.shown", [tile_picture(tile) for tile in result["doubles"]])]
    rows = [
        _held_row(view, seating, seat)
        for side in seating.sides()
        for seat in seating.seats_of(side)
    ]
    what_next = not frame.get("is_last") and _what_next(view, seating)
    return [story, h("table.held", rows), score_sum(result, seating), what_next]


def _held_row(view: Json, seating: Seating, seat: int) -> Markup:
    tiles = view["turned_up"][seat] if view["turned_up"] else []
    addends = [str(int(tile[0]) + int(tile[2])) for tile in tiles]
    working = h("small", "+".join(addends) + " = ") if len(addends) > 1 else None
    won = seating.game.sides[seat] == view["result"]["winner"]
    return h(
        "tr.won" if won else "tr",
        h("th", seating.name(seat), scope="row"),
        h("td", [tile_picture(tile, ".upright") for tile in tiles]),
        h("td.total", working, h("b", view["result"]["pips"][seat])),
    )


def score_sum(result: Json, seating: Seating) -> Markup:
    """A column for each side: what it had, what it gained or lost, and what it has now."""
    sides = seating.sides()

    def row(label: str, cells: list[Any], kind: str = "") -> Markup:
        return h("tr" + kind, h("th", label, scope="row"), [h("td", cells[s]) for s in sides])

    def gains(amounts: list[int]) -> list[str]:
        return [f"+{n}" if n > 0 else f"−{-n}" if n else "" for n in amounts]

    rows = [row(t("Before"), result["before"])]
    if any(result["pass_points"]):
        rows.append(row(t("Passes"), gains(result["pass_points"])))
    for term in result["terms"]:
        amounts = [term["points"] if s == result["winner"] else 0 for s in range(len(sides))]
        if term["points"]:
            rows.append(row(t(_TERMS[term["code"]]), gains(amounts)))
    if result["note"]:
        lost = [0 if now else -then for now, then in zip(result["score"], result["before"])]
        label = t("Bruk!") if result["note"] == "bruk" else t("Bruk! All start again")
        rows.append(row(label, gains(lost)))
    rows.append(row(t("Score"), result["score"], ".total"))
    names = [h("th", seating.side_name(side), scope="col") for side in sides]
    return h("table.sum", h("tr", h("td"), names), rows)


def who_opens(openers: list[int], seating: Seating) -> str:
    if not openers:
        return t("6-6 opens next.")
    return t("Next to open: {names}.", names=" / ".join([seating.name(seat) for seat in openers]))


def _what_next(view: Json, seating: Seating) -> Markup | None:
    result = view["result"]
    if view["winner"] is not None:
        return None
    notes = [who_opens(result["openers"], seating)]
    if result["ties"]:
        notes.append(t("The next win is worth {n} more.", n=result["ties"]))
    if seating.game.losers_shake and result["winner"] is not None:
        notes.append(t("Shaking the tiles: {side}.", side=seating.full_name(1 - result["winner"])))
    return h("p.note", " ".join(notes))
