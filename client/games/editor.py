"""The sheet on which house rules are changed."""

from __future__ import annotations

from client.games.options import example_of, question_of, value_in_words
from client.games.presets import preset_in_force, presets_of
from client.platform.language import t
from client.ui.controls import choice, number_field, text_field
from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.play.rules import Rules


def preset_chips(rules: Rules, leaving_out: str = "") -> list[Markup]:
    in_force = preset_in_force(rules)
    return [
        h(
            "button.preset",
            preset["title"],
            aria_pressed="true" if preset == in_force else "false",
            do="preset",
            arg=preset["key"],
            type="button",
            data_stay=True,
        )
        for preset in presets_of(rules)
        if preset["key"] != leaving_out or preset == in_force
    ]


def option_field(rules: Rules, name: str) -> Markup:
    question, allowed = question_of(rules, name), rules.allowed[name]
    value = rules.all_options.get(name)
    if isinstance(allowed, range):
        return number_field(question, "rule." + name, value, allowed[0], allowed[-1])
    answers = [(each, value_in_words(name, each)) for each in allowed]
    return choice(question, "rule." + name, answers, value)


def editor_content(rules: Rules, is_shortened: bool) -> Content:
    in_force = preset_in_force(rules)
    name = in_force["title"] if in_force else t("Your own rules")
    fields = [
        h(
            "div.rule" if value == rules.defaults.get(option) else "div.rule.changed",
            option_field(rules, option),
            h("p.note", example_of(option)),
        )
        for option, value in rules.all_options.items()
        if option != "players"
    ]
    save = in_force is None and h(
        "form.row",
        text_field(t("Save these rules as"), "title", maxlength=24),
        h("button", t("Save"), data_stay=True),
        do="save_rules",
    )
    saved = [each["title"] for each in presets_of(rules) if each["is_saved"]]
    update = in_force is None and [
        h("button", t("Update {title}", title=title), do="ask_to_update", arg=title)
        for title in saved
    ]
    forget = [
        h("button.quiet", t("Forget {title}", title=title), do="ask_to_forget", arg=title)
        for title in saved
    ]
    if is_shortened:
        state = t("For a full match: {rules}", rules=name)
    else:
        state = t("In force: {rules}", rules=name)
    return [
        h("div.chips", preset_chips(rules), role="group", label=t("Sets of rules")),
        fields,
        h("div.stack", save, update, forget),
        h(
            "div.dock",
            h("p.in-force", state, role="status"),
            h("button.primary", t("Done"), do="close_rules", data_stay=True),
        ),
    ]
