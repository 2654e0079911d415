"""The settings screen."""

from __future__ import annotations

from client.platform.language import t
from client.ui.markup import h
from client.ui.preferences import change_preference, preference_fields
from client.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Preferences(Screen):
    def open(self) -> None:
        licences = h("p.note", h("a", t("Licences"), href="licences.txt"))
        self.show_page(t("Settings"), preference_fields(), licences)

    def changed(self, name: str, value: Any) -> None:
        change_preference(name, value)
