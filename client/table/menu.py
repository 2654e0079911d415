"""The table's menu. All of it opens over the table: leaving would show a player as away."""

from __future__ import annotations

from client.games.help import lessons
from client.games.house_rules import differences
from client.games.names import game_name
from client.platform.language import t
from client.ui.controls import confirm, dialog
from client.ui.markup import h
from client.ui.preferences import preference_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


def open_menu(view: Json, extra_items: Any, is_live: bool) -> None:
    may_concede = is_live and view["seat"] is not None and view["winner"] is None
    items = [
        extra_items,
        h("button", t("How to play"), do="help"),
        h("button", t("Settings"), do="settings"),
        may_concede and h("button.danger", t("Concede"), do="concede"),
    ]
    rules = differences(view["rules"], view["options"])
    dialog(game_name(view["rules"]), rules, h("div.stack", items))


def open_help(game: str) -> None:
    # With no control in it, a long sheet could not be scrolled from a keyboard.
    done = h("button.primary", t("Back to the table"), do="dismiss")
    dialog(t("How to play"), lessons(game), done)


def open_settings() -> None:
    dialog(t("Settings"), preference_fields()).element.classList.add("preferences")


def confirm_conceding(seat: int, advice: str) -> None:
    detail = t("It counts as a loss for your side.") + " " + advice
    confirm(t("Concede the match?"), detail, t("Concede"), "act", f"{seat} concede")
