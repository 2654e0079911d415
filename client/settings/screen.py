"""The settings screen."""

from __future__ import annotations

from client.online.notices import can_be_told, is_told, turn_notices_off, turn_notices_on
from client.platform.language import t
from client.platform.page import spawn
from client.ui.controls import switch
from client.ui.markup import h
from client.ui.preferences import change_preference, preference_fields
from client.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import FieldValue


class SettingsScreen(Screen):
    def open(self) -> None:
        notices = switch(t("Tell me when it is my move"), "notices", is_told())
        licences = h("p.note", h("a", t("Licences"), href="licences.txt"))
        self.show_page(
            t("Settings"), preference_fields(), can_be_told() and h("div.card", notices), licences
        )

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "notices":
            spawn(self._switch_notices(value))
        else:
            change_preference(name, value)

    async def _switch_notices(self, is_wanted: bool) -> None:
        await (turn_notices_on() if is_wanted else turn_notices_off())
        self.region.forget()
        self.open()
