"""Form fields and dialogs."""

from __future__ import annotations

from browser import document

from client.platform.language import t
from client.platform.page import find, lift_toast, nearest, toast
from client.ui.markup import Markup, h, render
from client.ui.region import Region
from client.ui.screen import icon_button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from client.platform.types import Element


def choice(
    legend: str, name: str, options: Sequence[tuple[object, object]], chosen: object, kind: str = ""
) -> Markup:
    """Radio buttons for a few options, each a (value, label)."""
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


def dropdown(
    label: str, name: str, options: Sequence[tuple[object, str]], chosen: object
) -> Markup:
    items = [
        h("option", text, value=str(value), selected=value == chosen) for value, text in options
    ]
    return h("div.field", h("span", label), h("select", items, name=name, label=label))


def switch(label: str, name: str, on: object) -> Markup:
    box = h("input", type="checkbox", role="switch", name=name, checked=bool(on))
    return h("label.switch", h("span", label), box)


def text_field(label: str, name: str, value: object = "", **attributes: object) -> Markup:
    box = h("input", name=name, value=value, **{"autocomplete": "off", **attributes})
    return h("label.field", h("span", label), box)


def number_field(
    label: str, name: str, value: object, low: int, high: int, **more: object
) -> Markup:
    return text_field(
        label, name, value, type="number", inputmode="numeric", min=low, max=high, **more
    )


def file_button(label: str, name: str) -> Markup:
    return h("label.file", label, h("input", type="file", name=name))


def more_options(*content: object) -> Markup:
    """The fields that most people leave as they are, folded away."""
    return h("details.more-options", h("summary", t("More options")), h("div", content))


def tidied(typed: str) -> str:
    """The typed text without stray spaces."""
    return " ".join(typed.split())


def name_field(name: str, required: bool = False) -> Markup:
    return text_field(t("Your name"), "name", name, maxlength=20, required=required)


def field_error(name: str, message: str) -> None:
    """Says under the field of that name what is wrong with it, until it is next edited."""
    field = find(f'dialog[open] [name="{name}"]')
    field = find(f'[name="{name}"]') if field is None else field
    if field is None:
        toast(message)
        return
    _clear_field_error()
    note = document.createElement("p")
    note.innerHTML = render([message])
    for key, value in (("id", "field-error"), ("class", "problem"), ("role", "alert")):
        note.setAttribute(key, value)
    holder = nearest(field, "label, fieldset, .field")
    (field if holder is None else holder).after(note)
    field.setAttribute("aria-invalid", "true")
    field.setAttribute("aria-describedby", "field-error")
    field.addEventListener("input", lambda _: _clear_field_error(), {"once": True})
    if (fold := nearest(field, "details")) is not None:
        fold.open = True
    field.focus()


def _clear_field_error() -> None:
    for note in document.select("#field-error"):
        note.remove()
    for field in document.select('[aria-describedby="field-error"]'):
        field.removeAttribute("aria-invalid")
        field.removeAttribute("aria-describedby")


def dialog(title: str, *content: object) -> Region:
    """Opens a modal sheet. Its buttons and forms close it, unless marked `data-stay`."""
    bar = h("header", h("h2", title), icon_button("close", t("Close"), "dismiss"))
    close_dialog()
    element = document.createElement("dialog")
    element.setAttribute("aria-label", title)
    element.innerHTML = render([bar, h("div.content")])
    find("main").appendChild(element)
    body = Region(find(".content", element))
    body.show(content)
    element.bind("close", lambda _: _discard(element))
    element.showModal()
    lift_toast()
    return body


def close_dialog() -> None:
    for element in document.select("dialog"):
        element.close()
        _discard(element)


def _discard(element: Element) -> None:
    element.remove()
    lift_toast()


def confirm(question: str, detail: str, verb: str, do: str, arg: object = None) -> None:
    cancel = h("button", t("Cancel"), do="dismiss")
    dialog(question, h("p", detail), h("div.row", cancel, h("button.danger", verb, do=do, arg=arg)))
