"""Building HTML. Every string is escaped, so nothing that a person typed can become markup."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHORT_NAMES = {"do": "data-do", "arg": "data-arg", "go": "data-go", "label": "aria-label"}


class Markup:
    """HTML that is already safe. Make one directly only from a literal."""

    __slots__ = ("html",)

    def __init__(self, html: str) -> None:
        self.html = html


def _escaped(text: str) -> str:
    if "&" in text or "<" in text or '"' in text:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")
    return text


def render(content: Any) -> str:
    """Markup, text, a number or a list of them. None and False give nothing."""
    kind = type(content)
    if kind is Markup:
        return content.html
    if kind is str:
        return _escaped(content)
    if kind is list or kind is tuple:
        return "".join([render(item) for item in content])
    return "" if content is None or content is False else _escaped(str(content))


def h(selector: str, *children: Any, **attributes: Any) -> Markup:
    """An element, such as `h("p.note", "Hello")`. Attributes that are None or False are left out."""
    tag, _, classes = selector.partition(".")
    opening = f'<{tag} class="{_escaped(classes.replace(".", " "))}"' if classes else "<" + tag
    for name, value in attributes.items():
        if value is not None and value is not False:
            text = "" if value is True else _escaped(str(value))
            opening += f' {_SHORT_NAMES.get(name) or name.replace("_", "-")}="{text}"'
    if tag == "input" or tag == "img":
        return Markup(opening + ">")
    return Markup(f"{opening}>{render(children)}</{tag}>")
