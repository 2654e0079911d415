"""The table's menu."""

from __future__ import annotations

from client.controls import confirm, dialog
from client.games import game_name
from client.house_rules import differences
from client.language import t
from client.markup import h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


def open_menu(view: Json, extra_items: Any, is_live: bool) -> None:
    may_concede = is_live and view["seat"] is not None and view["winner"] is None
    items = [
        extra_items,
        h("button", t("How to play"), go="help/" + view["rules"]),
        h("button", t("Settings"), go="settings"),
        may_concede and h("button.danger", t("Concede"), do="concede"),
    ]
    rules = differences(view["rules"], view["options"])
    dialog(game_name(view["rules"]), rules, h("div.stack", items))


def confirm_conceding(seat: int) -> None:
    detail = t("It counts as a loss for your side. To finish later, just leave the table.")
    confirm(t("Concede the match?"), detail, t("Concede"), "act", f"{seat} concede")
