"""The table's menu. All of it opens over the table: leaving would show a player as away."""

from __future__ import annotations

from client.games.help import lessons
from client.games.names import game_name
from client.games.options import differences
from client.platform.language import t
from client.ui.controls import confirm, dialog
from client.ui.markup import h
from client.ui.preferences import easy_to_see_switch, preference_fields
from client.ui.screen import icon
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.play.types import View

_BOOK = "M12 6q-4-2-8-1v13q4-1 8 1 4-2 8-1V5q-4-1-8 1zv13"
_SLIDERS = "M4 7h16M4 17h16M9 4v6M15 14v6"
_FLAG = "M6 21V4h12l-3 4 3 4H6"


def open_menu(view: View, page: str, may_concede: bool, own_items: Content) -> None:
    if page == "help":
        # With no control in it, a long sheet could not be scrolled from a keyboard.
        done = h("button.primary", t("Back to the table"), do="dismiss")
        slam = h("p.note", t("To slam a tile, hold it down or flick it at the table."))
        dialog(t("How to play"), lessons(view["rules"], view["options"]), slam, done)
    elif page == "settings":
        dialog(t("Settings"), preference_fields()).element.classList.add("preferences")
    else:
        _open_first_page(view, may_concede, own_items)


def _open_first_page(view: View, may_concede: bool, own: Content) -> None:
    may_concede = may_concede and view["seat"] is not None and view["winner"] is None
    usual = [
        h("button", icon(_BOOK), t("How to play"), do="menu", arg="help"),
        h("button", icon(_SLIDERS), t("Settings"), do="menu", arg="settings"),
        may_concede and h("button.danger", icon(_FLAG), t("Concede"), do="menu", arg="concede"),
    ]
    rules = differences(view["rules"], view["options"])
    links, easy = h("div.table-links", usual), h("div.preferences", easy_to_see_switch())
    dialog(game_name(view["rules"]), rules, links, easy, own and h("div.stack", own))


def confirm_conceding(view: View, advice: str) -> None:
    if rules_of(view).has_partners:
        cost = t("It counts as a loss for you and your partner.")
    else:
        cost = t("It counts as a loss, and ends the match for everyone.")
    action = f"{view['seat']} concede"
    confirm(t("Concede the match?"), f"{cost} {advice}", t("Concede"), "act", action)
