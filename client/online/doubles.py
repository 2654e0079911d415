"""Keep or redeal, answered before the deal, so that a slow table need not wait for it."""

from __future__ import annotations

from client.platform.language import t
from client.platform.page import spawn
from client.platform.settings import change_setting, setting
from client.ui.controls import choice
from client.ui.markup import Markup, h
from client.ui.screen import Part
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.online.remote import RemoteTable
    from client.ui.types import FieldValue
    from engine.online.types import State


def _doubles_needed(state: State) -> int:
    """The doubles that allow a new deal, or 0 if this player has nothing to choose in advance."""
    if not state.get("slow") or state["you"]["seat"] is None:
        return 0
    return rules_for(state["rules"], state["options"]).redeal_doubles


def _usual_choice() -> str:
    return setting("table").get("doubles", "keep")


def doubles_choice(state: State) -> Markup | None:
    needed = _doubles_needed(state)
    if not needed:
        return None
    answers = [("keep", t("Keep them")), ("redeal", t("New deal")), ("ask", t("Ask me each deal"))]
    question = t("If I am dealt {n} doubles or more", n=needed)
    note = t("Nobody sees your answer, and giving it now saves the table a wait at every deal.")
    chosen = state["you"].get("doubles", "ask")
    return h("div", choice(question, "doubles", answers, chosen), h("p.note", note))


def is_unanswered(state: State) -> bool:
    return "doubles" not in state["you"] and _usual_choice() != "ask"


class Doubles(Part):
    def __init__(self, remote: RemoteTable) -> None:
        self._remote = remote
        self._has_answered = False

    def answer_as_usual(self, state: State) -> None:
        """Gives the player's usual answer, in a lobby, where they can see it and change it."""
        if not self._has_answered and is_unanswered(state) and _doubles_needed(state):
            self._answer(_usual_choice())

    def changed(self, name: str, value: FieldValue) -> None:
        if name == "doubles":
            change_setting("table", {**setting("table"), name: value})
            self._answer(value)

    def _answer(self, answer: str) -> None:
        self._has_answered = True
        spawn(self._remote.send("doubles", {"choice": answer}))
