"""Asking for my name once, when it is first needed."""

from __future__ import annotations

from client.me.player import my_player
from client.platform.language import t
from client.platform.page import find, promise
from client.platform.settings import change_setting, setting
from client.ui.controls import dialog, field_error, name_field, tidied
from client.ui.markup import Markup, h
from client.ui.pieces import face

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject


def name_once(typed: str = "", required: bool = True) -> Markup:
    """A form's `name`: the field Your name if I have none yet, and otherwise my face and name."""
    name = setting("name")
    if not name:
        return name_field(typed, required)
    kept = h("input", type="hidden", name="name", value=name)
    return h("div", h("p.myself", face(my_player()), h("b", name)), kept)


def take_name(typed: str) -> bool:
    """Makes what was typed my name. If it is blank, says so under the field and returns False."""
    name = tidied(typed)
    if name:
        change_setting("name", name)
    else:
        field_error("name", t("Type the name that others will see."))
    return bool(name)


async def ask_name() -> bool:
    """Asks for my name in a sheet, unless I have one. Returns False if the sheet was closed."""
    if setting("name"):
        return True
    note = h("p.note", t("You can change it, and make your face, under Me."))
    form = h("form", name_field("", True), note, h("button.primary", t("Continue")))
    sheet = dialog(t("What do they call you?"), form).element.parentNode

    def submitted(event: BrowserObject) -> None:
        event.preventDefault()
        event.stopPropagation()
        if take_name(find("input", sheet).value):
            sheet.close()

    sheet.bind("submit", submitted)
    sheet.bind("change", lambda event: event.stopPropagation())
    find("input", sheet).focus()
    await promise(lambda deliver: sheet.addEventListener("close", deliver))
    return bool(setting("name"))
