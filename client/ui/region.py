"""Redrawing part of the page by patching it, so a tap, a caret or typed text survives."""

from __future__ import annotations

from browser import document

from client.platform.page import attribute, present
from client.ui.markup import render

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import Element

_MOST_CHILDREN_PATCHED = 60


class Region:
    def __init__(self, element: Element, interactive: bool = True) -> None:
        """Wraps an element. One that is not `interactive` is replaced, which is quicker."""
        self.element = element
        self._interactive = interactive
        self._html: str | None = None

    def forget(self) -> None:
        """Makes the next `show` patch even if nothing is new, to undo what a person has changed."""
        self._html = self._html and "?"

    def show(self, *content: object) -> bool:
        """Draws the content, and returns whether anything changed."""
        html = render(content)
        if html == self._html:
            return False
        if self._interactive and self._html and html:
            wanted = document.createElement("div")
            wanted.innerHTML = html
            _patch_children(self.element, wanted)
        else:
            self.element.innerHTML = html
        self._html = html
        return True


def _patch_children(parent: Element, wanted: Element) -> None:
    surplus = parent.childElementCount - wanted.childElementCount
    if wanted.childElementCount > _MOST_CHILDREN_PATCHED:
        parent.innerHTML = wanted.innerHTML
        return
    old, new = present(parent.firstChild), present(wanted.firstChild)
    while new is not None:
        is_equal = old is not None and old.isEqualNode(new)
        if is_equal or (old is not None and _is_same_thing(old, new)):
            if not is_equal:
                _patch(old, new)
            old, new = present(old.nextSibling), present(new.nextSibling)
        elif old is not None and surplus > 0:
            gone, old = old, present(old.nextSibling)
            parent.removeChild(gone)
            surplus -= 1
        else:
            added, new = new, present(new.nextSibling)
            if old is None:
                parent.appendChild(added)
            elif surplus < 0:
                parent.insertBefore(added, old)
                surplus += 1
            else:
                gone, old = old, present(old.nextSibling)
                parent.replaceChild(added, gone)
    while old is not None:
        gone, old = old, present(old.nextSibling)
        parent.removeChild(gone)


def _is_same_thing(old: Element, new: Element) -> bool:
    if old.nodeType != 1 or old.nodeName != new.nodeName:
        return False
    for name in ("data-arg", "data-do", "name"):
        if attribute(old, name) != attribute(new, name):
            return False
    # The first class says what a thing is; the others are its state.
    return attribute(old, "class").split(" ")[0] == attribute(new, "class").split(" ")[0]


def _patch(old: Element, new: Element) -> None:
    names = list(new.getAttributeNames())
    for name in list(old.getAttributeNames()):
        if name not in names and name not in ("style", "open"):
            old.removeAttribute(name)
    for name in names:
        value = attribute(new, name)
        if value != present(old.getAttribute(name)):
            old.setAttribute(name, value)
            if name == "value" and old.nodeName == "INPUT":
                old.value = value
    if old.nodeName == "INPUT":
        old.checked = new.checked
    elif old.nodeName == "SELECT":
        old.innerHTML = new.innerHTML
    elif old.innerHTML != new.innerHTML:
        _patch_children(old, new)
