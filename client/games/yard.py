"""Offering Yard rules once more, at a player's first bruk: many expect it to go back to 0-0."""

from __future__ import annotations

from browser import document

from client.games.chosen import chosen_rules, remember_options
from client.platform.language import t
from client.platform.page import nearest
from client.platform.settings import change_setting, setting
from client.ui.markup import Markup, h, render
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject
    from engine.play.rules import Rules
    from engine.play.types import Result


class _Offer:
    def __init__(self) -> None:
        self.rules: Rules | None = None
        self.result: Result | None = None
        self.is_taken = False

    def content(self) -> list[Markup]:
        if self.is_taken:
            return [h("p", t("Yard rules it is, from your next match."), role="status")]
        words = t("Does a bruk go back to 0-0 where you play?")
        return [h("p", words), h("button", t("Use Yard rules"), type="button")]

    def clicked(self, event: BrowserObject) -> None:
        if self.rules and nearest(event.target, ".yard-offer button") is not None:
            remember_options(_with_yard_rules(chosen_rules(self.rules.id)))
            self.is_taken = True
            nearest(event.target, ".yard-offer").innerHTML = render(self.content())


_offer = _Offer()


def _with_yard_rules(rules: Rules) -> Rules:
    return rules_for(rules.id, {**rules.options, **rules.presets["yard"]})


def offer_yard_rules(rules: Rules, result: Result | None) -> Markup | None:
    """The offer for a result sheet, at the first bruk only. It answers its own tap."""
    if not result or result.get("note") != "bruk" or "yard" not in rules.presets:
        return None
    if not setting("yard_offered") and chosen_rules(rules.id).all_options["bruk"] == "takeover":
        change_setting("yard_offered", True)
        _offer.rules, _offer.result = rules, result
        document.bind("click", _offer.clicked)
    return h("div.yard-offer", _offer.content()) if result == _offer.result else None


def rules_for_rematch(rules: Rules) -> Rules:
    """The next match's rules: the same, or Yard rules if the offer was just taken."""
    was_taken = _offer.is_taken and _offer.rules and _offer.rules.all_options == rules.all_options
    is_still_wanted = was_taken and chosen_rules(rules.id).all_options["bruk"] == "restart"
    return _with_yard_rules(rules) if is_still_wanted else rules
