"""Form fields and dialogs."""

from __future__ import annotations

from browser import document

from client.platform.language import t
from client.platform.page import find
from client.ui.markup import Markup, h, render
from client.ui.region import Region
from client.ui.screen import icon_button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def choice(
    legend: str, name: str, options: list[tuple[Any, Any]], chosen: Any, kind: str = ""
) -> Markup:
    """One of a few options, each a (value, label)."""
    radios = [
        h(
            "label",
            h(
                "input",
                type="radio",
                name=name,
                value=str(value),
                data_choice=str(value),
                checked=value == chosen,
            ),
            h("span", label),
        )
        for value, label in options
    ]
    return h("fieldset.choice" + kind, h("legend", legend), h("div", radios))


def dropdown(label: str, name: str, options: list[tuple[Any, str]], chosen: Any) -> Markup:
    items = [
        h("option", text, value=str(value), selected=value == chosen) for value, text in options
    ]
    return h("div.field", h("span", label), h("select", items, name=name, label=label))


def switch(label: str, name: str, on: object) -> Markup:
    box = h("input", type="checkbox", role="switch", name=name, checked=bool(on))
    return h("label.switch", h("span", label), box)


def text_field(label: str, name: str, value: Any = "", **attributes: Any) -> Markup:
    box = h("input", name=name, value=value, **{"autocomplete": "off", **attributes})
    return h("label.field", h("span", label), box)


def number_field(label: str, name: str, value: Any, low: int, high: int, **more: Any) -> Markup:
    return text_field(
        label, name, value, type="number", inputmode="numeric", min=low, max=high, **more
    )


def file_button(label: str, name: str) -> Markup:
    return h("label.file", label, h("input", type="file", name=name))


def tidied(typed: str) -> str:
    """Without stray spaces."""
    return " ".join(typed.split())


def name_field(name: str, required: bool = False) -> Markup:
    return text_field(t("Your name"), "name", name, maxlength=20, required=required)


def dialog(title: str, *content: Any) -> Region:
    """A modal sheet. Its buttons and forms close it, unless marked `data-stay`."""
    bar = h("header", h("h2", title), icon_button("close", t("Close"), "dismiss"))
    close_dialog()
    element = document.createElement("dialog")
    element.setAttribute("aria-label", title)
    element.innerHTML = render([bar, h("div.content")])
    find("main").appendChild(element)
    body = Region(find(".content", element))
    body.show(content)
    element.bind("close", lambda _: element.remove())
    element.showModal()
    return body


def close_dialog() -> None:
    for element in document.select("dialog"):
        element.close()
        element.remove()


def confirm(question: str, detail: str, verb: str, do: str, arg: Any = None) -> None:
    cancel = h("button", t("Cancel"), do="dismiss")
    dialog(question, h("p", detail), h("div.row", cancel, h("button.danger", verb, do=do, arg=arg)))
