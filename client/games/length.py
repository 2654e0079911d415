"""A full match, or one that fits a bus ride."""

from __future__ import annotations

from client.platform.language import t
from client.platform.settings import setting
from client.ui.controls import choice
from client.ui.markup import Markup, h
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules


def length_in_words(rules: Rules) -> str:
    if not rules.in_marks:
        return t("To {n}", n=rules.target)
    is_run = rules.all_options.get("bruk", "off") != "off"
    return t("{n} hands in a row", n=rules.target) if is_run else t("First to {n}", n=rules.target)


def length_choice(rules: Rules) -> Markup | None:
    short = rules_for(rules.id, rules.shortened())
    if short.options == rules.options:
        return None
    lengths = [
        ("full", [h("b", t("Full match")), h("small", length_in_words(rules))]),
        ("short", [h("b", t("Bus ride")), h("small", length_in_words(short))]),
    ]
    return choice(t("Length"), "length", lengths, "short" if setting("short_match") else "full")
