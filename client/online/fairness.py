"""This phone's part in a deal that can be checked: adding a share, and checking afterwards."""

from __future__ import annotations

from client.platform.chance import random_id
from client.platform.language import t
from client.platform.settings import change_setting, setting
from client.ui.markup import Markup, h
from engine.errors import RuleError
from engine.play.tiles import group_of, read_deal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Json

_REMEMBERED = 8


def _pledges() -> list[Json]:
    """Commitments that this phone saw, each with the share it answered with."""
    return setting("pledges") or []


def pledge_for(commitment: str) -> Json | None:
    return next((pledge for pledge in _pledges() if pledge["commitment"] == commitment), None)


def new_share(commitment: str) -> str:
    pledge = pledge_for(commitment) or _keep({"commitment": commitment, "share": random_id()})
    return pledge["share"]


def note_accepted(commitment: str) -> None:
    _keep({**(pledge_for(commitment) or {}), "accepted": True})


def _keep(pledge: Json) -> Json:
    others = [each for each in _pledges() if each["commitment"] != pledge["commitment"]]
    change_setting("pledges", [*others[-_REMEMBERED:], pledge])
    return pledge


def verdict(shuffle: Json, view: Json, promised: str | None) -> str:
    """`mine` if the deal matches and holds our share, `fair` if it matches, else `rigged`.

    `promised` is the commitment that stood just before the deal, if this phone saw the deal.
    """
    from engine.records.shuffle import shuffled_by

    try:
        deal = shuffled_by(shuffle)
    except RuleError:
        return "rigged"
    for seat, dealt in enumerate(read_deal(deal[5:].split("/"))):
        seen = [
            f"{move[1]}-{move[2]}" for move in view["moves"] if move[0] == seat and move[1] >= 0
        ]
        if view["turned_up"]:
            seen += view["turned_up"][seat]
        elif seat == view["seat"]:
            seen += view["tiles"]
        if group_of(seen) & ~dealt:
            return "rigged"
    if promised not in (None, shuffle["commitment"]):
        return "rigged"
    pledge = pledge_for(shuffle["commitment"])
    if pledge and pledge["share"] in shuffle["shares"]:
        return "mine"
    return "rigged" if pledge and pledge.get("accepted") and view["seat"] is not None else "fair"


def verdict_in_words(found: str | None) -> Markup:
    if found == "rigged":
        return h("p.alarm", t("Warning: this deal does not match its shuffle!"), role="alert")
    if found == "mine":
        return h("p.note", "✓ ", t("Deal checked. Your phone helped to shuffle it."))
    if found == "fair":
        return h("p.note", "✓ ", t("Deal checked. Your phone had no share in this shuffle."))
    return h("p.note", t("Checking the deal"))
