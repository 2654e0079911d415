"""The still: the table as it was left, which `static/still.js` shows while the app starts."""

from __future__ import annotations

from browser import document, window

from client.platform.page import attribute, find
from client.platform.settings import keep_aside, kept_aside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import Element
    from client.play.local import LocalMatch
    from engine.sync.types import StoredMatch

_LOOKS = ("easy-to-see", "coloured-pips")
_DRAWN_LATER = (".score", ".stock", ".mark", ".tools", ".seat.top", ".seat.left", ".seat.right")


def _place(match_id: str, position: int, edition: int) -> str:
    return f"{match_id} {position} {edition}"


def _place_of(match: LocalMatch) -> str:
    return _place(match.head["id"], match.progress.position, match.edition)


def keep_still(table: Element, match: LocalMatch) -> None:
    """Keeps a hand in play. A shared phone keeps nothing, since anyone may open it next."""
    if match.head.get("practice"):  # Play now never opens it
        return
    if match.is_shared or match.progress.match.result or match.progress.match.winner is not None:
        keep_aside("still", None)
        return
    root = document.documentElement
    still = {
        "id": match.head["id"],
        "place": _place_of(match),
        "made_for": f"{window.knockSite.version} {root.lang}",
        "width": window.innerWidth,
        "look": [name for name in _LOOKS if root.classList.contains(name)],
        "markup": table.outerHTML.replace(' style="', ' data-style="'),  # which the policy blocks
    }
    keep_aside("still", still)


def forget_still_unless(current: StoredMatch | None) -> None:
    """Drops the still of a match that has been deleted or has gone on elsewhere."""
    still = kept_aside("still")
    place = current and _place(current["id"], current["position"], current.get("edition", 0))
    if still and still["place"] != place:
        keep_aside("still", None)


def take_over(still: Element, table: Element, match: LocalMatch) -> None:
    """Repeats a tap that was made on the still, if that showed this very position."""
    if attribute(still, "data-place") != _place_of(match):
        return
    for part in _DRAWN_LATER:  # or they would be gone for a moment
        find(part, table).innerHTML = find(part, still).innerHTML
    tapped = find(".tapped", still)
    if tapped is not None:
        purpose = [attribute(tapped, name) for name in ("data-do", "data-arg")]
        for button in table.select("button[data-do]"):
            if [attribute(button, name) for name in ("data-do", "data-arg")] == purpose:
                button.click()
                break
