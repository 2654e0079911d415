"""The messages that get a player to a table."""

from __future__ import annotations

from client.me.naming import ask_name
from client.me.player import my_player
from client.platform.chance import random_id
from client.platform.language import t
from client.platform.settings import keep_aside, kept_aside, setting
from client.play.heads import usual_rules
from client.ui.router import go
from engine.codes import tidy_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from engine.play.rules import Rules

    JoinRequest = tuple[str, dict[str, object]]


async def create_table(
    guests: Sequence[Mapping[str, object]] | None = None,
    rules: Rules | None = None,
    timer: int | None = None,
    club: str | None = None,
    seat: int | None = None,
) -> None:
    """Goes straight to the lobby of a new table, which keeps a seat for each guest."""
    if await ask_name():
        more: dict[str, object] = {"guests": list(guests or []), "club": club, "seat": seat}
        order_table(rules or usual_rules(), more if timer is None else {**more, "timer": timer})
        go("t/create")


def order_table(rules: Rules, more: Mapping[str, object]) -> dict[str, object]:
    """Keeps the message that `t/create` sends.

    Until it is answered, the same order keeps its id, so asking again makes no second table.
    """
    usual = setting("table")
    order: dict[str, object] = {
        key: usual[key] for key in ("timer", "cover", "slams") if key in usual
    }
    order.update({**me_or_nobody(), "rules": rules.id, "options": rules.options, **more})
    earlier = kept_aside("new_table") or {}
    order["id"] = earlier.get("id")
    if order != earlier:
        order["id"] = random_id()
    keep_aside("new_table", order)
    return order


def forget_order() -> None:
    if kept_aside("new_table"):
        keep_aside("new_table", None)


def me_or_nobody() -> dict[str, object]:
    return {**my_player(), "name": setting("name") or t("Player")}


def quick_request(game: str, shows_name: bool = False) -> JoinRequest:
    return "quick", {"rules": game, "show_name": shows_name, **(my_player() if shows_name else {})}


def join_request_for(wanted: str, manner: str) -> JoinRequest:
    """The message for the address `t/create`, `t/quick/GAME`, `t/CODE` or `t/CODE/tv`."""
    if wanted == "create":
        return "create", kept_aside("new_table") or order_table(usual_rules(), {})
    if wanted == "quick":
        return quick_request(manner or usual_rules().id)
    return return_request(tidy_code(wanted), manner == "tv")


def return_request(code: str, is_watching: object) -> JoinRequest:
    """It has my name and face, in case they have changed since I sat down."""
    return "join", {"code": code, "watch": is_watching, **(my_player() if setting("name") else {})}
