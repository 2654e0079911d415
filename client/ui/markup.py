"""Building HTML. Every string is escaped, so nothing that a person typed can become markup."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_ATTRIBUTES = {"do": "data-do", "arg": "data-arg", "go": "data-go", "label": "aria-label"}
_SELECTORS: dict[str, tuple[str, str]] = {}


class Markup:
    """HTML that is already safe. Make one directly only from a literal."""

    def __init__(self, html: str) -> None:
        self.html = html


def _escaped(text: str) -> str:
    if "&" in text or "<" in text or '"' in text:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")
    return text


# Every frame runs these two, so they avoid what is slow in Brython: join, items and isinstance.
def render(content: Iterable[object]) -> str:
    """Turns a list of markup, text, numbers and more lists into HTML. None and False vanish."""
    html = ""
    for item in content:
        if item is None or item is False:
            continue
        kind = type(item)
        if kind is Markup:
            html += item.html  # type: ignore[attr-defined]
        elif kind is list or kind is tuple:
            html += render(item)  # type: ignore[arg-type]
        else:
            html += _escaped(f"{item}")
    return html


def h(selector: str, *children: object, **attributes: object) -> Markup:
    """An element, such as `h("p.note", "Hello")`. An attribute of None or False is left out."""
    if selector not in _SELECTORS:
        tag, _, classes = selector.partition(".")
        opening = f'<{tag} class="{_escaped(classes.replace(".", " "))}"' if classes else "<" + tag
        _SELECTORS[selector] = (opening, "" if tag in ("input", "img") else f"</{tag}>")
    tags = _SELECTORS[selector]
    html = tags[0]
    if attributes:
        for name in attributes:
            value = attributes[name]
            if value is not None and value is not False:
                if name not in _ATTRIBUTES:
                    _ATTRIBUTES[name] = name.replace("_", "-")
                text = "" if value is True else _escaped(f"{value}")
                html += f' {_ATTRIBUTES[name]}="{text}"'
    return Markup(f"{html}>{render(children)}{tags[1]}")
