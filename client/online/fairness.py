"""This phone's part in a deal that can be checked: adding a share, and checking afterwards."""

from __future__ import annotations

from client.platform.chance import random_id
from client.platform.language import t
from client.platform.settings import keep_aside, kept_aside
from client.ui.markup import Markup, h
from engine.errors import RuleError
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal, NotRequired, TypedDict

    from engine.online.types import ShownShuffle
    from engine.play.types import View

    Verdict = Literal["mine", "fair", "rigged"]

    class Pledge(TypedDict):
        """A commitment that this phone saw, with the share that it answered with."""

        commitment: str
        share: str
        accepted: NotRequired[bool]


_REMEMBERED = 60
"""Two for each table, and a family may keep many slow ones going."""


def _pledges() -> list[Pledge]:
    return kept_aside("pledges") or []


def pledge_for(commitment: str) -> Pledge | None:
    return next((pledge for pledge in _pledges() if pledge["commitment"] == commitment), None)


def new_share(commitment: str) -> str:
    pledge = pledge_for(commitment) or _keep({"commitment": commitment, "share": random_id()})
    return pledge["share"]


def note_accepted(commitment: str) -> None:
    if pledge := pledge_for(commitment):
        _keep({**pledge, "accepted": True})


def _keep(pledge: Pledge) -> Pledge:
    others = [each for each in _pledges() if each["commitment"] != pledge["commitment"]]
    keep_aside("pledges", [*others[-_REMEMBERED:], pledge])
    return pledge


def _fits(deal: str, view: View) -> bool:
    """Whether each tile that was seen was dealt to, or drawn by, the seat that had it."""
    hands, _, undealt = deal[len("deal ") :].partition("|")
    held, stock = [hand.split() for hand in hands.split("/")], undealt.split()
    seen = list(view["turned_up"] or [[] for _ in held])
    if view["seat"] is not None:
        seen[view["seat"]] = view["tiles"]
    for seat, touching, leaving, what in view["moves"]:
        if what == "draw":
            held[seat] += stock[:1]
            stock = stock[1:]
        elif what != "pass":
            seen[seat] = [*seen[seat], f"{max(touching, leaving)}-{min(touching, leaving)}"]
    return all([tile in held[seat] for seat, tiles in enumerate(seen) for tile in tiles])


def verdict(shuffle: ShownShuffle, view: View, promised: str | None) -> Verdict:
    """Checks a deal: `mine` if it matches and holds our share, `fair` if it matches, else `rigged`.

    `promised` is the commitment that stood just before the deal, if this phone saw the deal.
    """
    from engine.records.shuffle import shuffled_by

    try:
        deal = shuffled_by(shuffle, rules_of(view))
    except RuleError:
        return "rigged"
    if not _fits(deal, view):
        return "rigged"
    if promised not in (None, shuffle["commitment"]):
        return "rigged"
    pledge = pledge_for(shuffle["commitment"])
    if pledge and pledge["share"] in shuffle["shares"]:
        return "mine"
    return "rigged" if pledge and pledge.get("accepted") and view["seat"] is not None else "fair"


def verdict_in_words(found: Verdict | None) -> Markup:
    if found == "rigged":
        return h("p.alarm", t("Warning: this deal does not match its shuffle!"), role="alert")
    if found == "mine":
        return h("p.note", "✓ ", t("Deal checked. Your phone helped to shuffle it."))
    if found == "fair":
        return h("p.note", "✓ ", t("Deal checked. Your phone had no share in this shuffle."))
    return h("p.note", t("Checking the deal"))
