"""The coach at the table: a hint, and what the passes have given away. Bot games only."""

from __future__ import annotations

from client.platform.language import N_, t
from client.platform.page import in_slices
from client.ui.controls import dialog
from client.ui.markup import h
from client.ui.pieces import tile_picture
from engine.bots.knowledge import Deals
from engine.play.actions import read_action
from engine.play.tiles import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.table.seating import Seating
    from engine.types import Json

_REASONS = {
    "only": N_("It is your only play."),
    "certain": N_("It wins the hand for certain, wherever the other tiles are."),
    "blocks": N_("It blocks the game, so the count decides."),
    "shuts_out": N_("{name} passed on {a} and {b}, and those are the ends it leaves."),
    "shuts_out_level": N_("{name} passed on {a}; this leaves {a} at both ends."),
    "awkward": N_("{name} passed on {n}, and this leaves a {n}."),
    "frees_partner": N_("{name} passed on {n}; this covers a {n}."),
    "double": N_("It sheds a double, which fits only one number."),
    "long_suit": N_("It leaves a {n}, and you hold {count} more."),
    "partners_number": N_("{name} brought the {n}, and this leaves one open."),
    "their_number": N_("{name} brought the {n}, and this covers it."),
    "both_ends": N_("You can still play on either end that it leaves."),
    "heaviest": N_("No tile you can play sheds more pips."),
    "judgement": N_("No rule of thumb decides here; it is the Master's judgement."),
}


def play_in_words(action: str) -> str:
    play = read_action(action)
    return (
        t("{tile} on the {n}", tile=NAMES[play.tile], n=play.touching)
        if play.end
        else NAMES[play.tile]
    )


def reason_in_words(advice: Json, seating: Seating) -> str:
    code = advice["code"]
    if code == "shuts_out" and advice["a"] == advice["b"]:
        code = "shuts_out_level"
    return t(_REASONS[code], name=seating.name(advice.get("seat", 0)), **advice)


def open_coach(view: Json) -> None:
    can_play = view["phase"] == "play" and any(["-" in action for action in view["legal"]])
    buttons = [
        h("button.primary", t("Hint"), do="hint", disabled=not can_play),
        h("button", t("What do we know?"), do="knowledge", disabled=view["result"] is not None),
    ]
    dialog(t("Coach"), h("div.stack", buttons), h("p.note", t("The coach sees only what you see.")))


async def show_hint(view: Json, seating: Seating) -> None:
    from engine.coach.hints import hint

    panel = dialog(t("Hint"), h("p", t("Thinking…")))
    advice = await in_slices(hint(view))
    play = h(
        "button.primary",
        t("Play {tile}", tile=play_in_words(advice["action"])),
        do="act",
        arg=advice["action"],
    )
    panel.show(
        h("div.shown", tile_picture(advice["tile"])),
        h("p", reason_in_words(advice, seating), role="status"),
        play,
    )


def show_knowledge(view: Json, seating: Seating) -> None:
    deals = Deals(view)
    others = sorted(
        [s for s in range(4) if s != view["seat"]],
        key=lambda s: ("left", "top", "right").index(seating.place(s)),
    )
    lacking = [
        h("td", " ".join([str(n) for n in view["passed_on"][seat]]) or "–") for seat in others
    ]
    rows = [
        h(
            "tr",
            h("th", tile_picture(NAMES[tile]), scope="row"),
            [
                h(f"td.odds{chances[seat] // 25}", f"{chances[seat]}%" if chances[seat] else "–")
                for seat in others
            ],
        )
        for tile, chances in zip(deals.tiles, deals.percentages())
    ]
    names = h("tr", h("td"), [h("th", seating.name(seat), scope="col") for seat in others])
    table = h("table.odds", names, h("tr", h("th", t("Cannot hold"), scope="row"), lacking), rows)
    note = h(
        "p.note",
        t(
            "The chance that each unseen tile is theirs, over every "
            "deal that agrees with the passes."
        ),
    )
    dialog(t("What do we know?"), note, table)
