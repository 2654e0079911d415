"""Taking in a list of players, pasted or from a file, and showing what was understood.

These dialogs answer their own fields, so any screen can open them.
"""

from __future__ import annotations

from browser import window

from client.desk.lists.archive import BrowserXml, composed, workbook_parts
from client.platform.language import N_, t, tn
from client.platform.net.problems import explain_rule
from client.platform.page import find, spawn
from client.platform.transfer import file_text
from client.ui.controls import close_dialog, dialog, dropdown, field_error, switch, tidied
from client.ui.markup import h
from engine.errors import RuleError
from engine.lists.names import LONGEST_NAME
from engine.lists.roster import (
    LARGEST_FILE,
    choose,
    likeliest_sheet,
    mark_present,
    read_sheet,
    read_text,
)
from engine.lists.workbook import Workbook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.platform.types import BrowserObject, Element
    from client.ui.types import Content
    from engine.lists.types import ChosenList, Doubt, ListEntry, Question, Role

    Accept = Callable[[ChosenList], Awaitable[None]]

_REASONS: dict[Doubt, str] = {
    "waiting": N_("On the waiting list"),
    "maybe": N_("Not sure to come"),
    "out": N_("Cancelled or not coming"),
    "crossed_out": N_("Crossed out"),
    "not_playing": N_("Not there to play"),
    "hidden": N_("In a hidden row"),
    "no_name": N_("No name is given"),
    "not_a_name": N_("Does not look like a name"),
    "outside": N_("Not part of the list itself"),
    "silent": N_("Did not say that they are coming"),
    "dropped": N_("Missing from the latest copy of the list"),
    "answer": N_("No answer"),
    "garbled": N_("The letters look garbled. Mend the name, and tick it"),
    "joined": N_("May be one person or two"),
    "cut": N_("Too long, so cut short"),
    "twice": N_("Listed twice. Tick it if this is someone else"),
    "present": N_("Already signed in. Tick it if this is someone else"),
}
_ROLES: dict[Role, str] = {
    "ignored": N_("Not needed"),
    "player": N_("A player's name"),
    "surname": N_("A surname"),
    "team": N_("The team's name"),
    "status": N_("Whether they are coming"),
}


def _answer(element: Element, kind: str, handler: Callable[[Element], object]) -> None:
    """Handles an event inside the dialog, and keeps it from the screen underneath."""

    def heard(event: BrowserObject) -> None:
        event.preventDefault()
        event.stopPropagation()
        handler(event.target)

    element.addEventListener(kind, heard)


def paste_list(present: list[str], accept: Accept) -> None:
    """Opens the dialog for pasting a list of players.

    `present` are signed in already. `accept` may refuse the list by raising RuleError.
    """

    def read(form: Element) -> None:
        try:
            _Preview(composed(find("textarea", form).value), present, accept)
        except RuleError as error:
            field_error("list", explain_rule(error))

    box = h("textarea", name="list", rows=9, required=True)
    note = h("p.note", t("From a chat, a note or a spreadsheet, just as it is."))
    form = h(
        "form",
        h("label.field", h("span", t("Names")), box),
        note,
        h("button.primary", t("Read it")),
    )
    _answer(dialog(t("Paste a list"), form).element, "submit", read)


async def read_list_file(file: BrowserObject, present: list[str], accept: Accept) -> None:
    try:
        if file.size > LARGEST_FILE:
            raise RuleError("list_too_large", limit=LARGEST_FILE >> 20)
        buffer = await file.arrayBuffer()
        if window.Uint8Array.new(buffer).slice(0, 4).join(",") == "80,75,3,4":  # a ZIP archive
            _Preview(Workbook(await workbook_parts(buffer), BrowserXml()), present, accept)
        else:
            _Preview(composed(await file_text(file)), present, accept)
    except RuleError as error:
        dialog(t("That list cannot be read"), h("p.problem", explain_rule(error), role="alert"))


class _Preview:
    def __init__(self, source: str | Workbook, present: list[str], accept: Accept) -> None:
        self._source, self._present, self._accept = source, present, accept
        self._sheet = 0 if isinstance(source, str) else likeliest_sheet(source)
        self._is_accepting = False
        self._keeps_pairs = True
        self._read(None)
        self._panel = dialog(t("Check the list"), self._form())
        _answer(self._panel.element, "change", self._changed)
        _answer(self._panel.element, "submit", lambda _: spawn(self._add()))

    def _read(self, roles: list[Role] | None, answered: list[Question] | None = None) -> None:
        if isinstance(self._source, str):
            self._roster = read_text(self._source, roles, answered)
        else:
            self._roster = read_sheet(self._source, self._sheet, roles, answered)
        mark_present(self._roster, self._present)
        entries = self._roster["entries"]
        self._names = [each["name"] for each in entries]
        self._ticks = [not each["doubt"] for each in entries]

    def _tick_answer(self, question: int, answer: int, is_ticked: bool) -> None:
        """Reads the list again, keeping edited names and the ticks that this does not concern."""
        before, names, ticks = self._roster, self._names, self._ticks
        before["questions"][question]["answers"][answer]["is_ticked"] = is_ticked
        self._read([column["role"] for column in before["columns"]], before["questions"])
        self._names = names
        for index, (old, new) in enumerate(zip(before["entries"], self._roster["entries"])):
            if old["doubt"] == new["doubt"]:
                self._ticks[index] = ticks[index]

    def _chosen(self) -> ChosenList:
        ticked = {i: name for i, name in enumerate(self._names) if name and self._ticks[i]}
        return choose(self._roster, ticked)

    def _changed(self, field: Element) -> None:
        what, _, number = field.name.partition(":")
        if what in ("sheet", "column", "answer"):
            roles = [column["role"] for column in self._roster["columns"]]
            try:
                if what == "sheet":
                    self._sheet = int(field.value)
                    self._read(None)
                elif what == "column":
                    roles[int(number)] = field.value
                    self._read(roles)
                else:
                    self._tick_answer(int(number), int(field.value), field.checked)
            except RuleError as error:
                field_error(field.name, explain_rule(error))
                return
            self._panel.forget()
            self._panel.show(self._form())
            return
        if what == "pairs":
            self._keeps_pairs = field.checked
        elif what == "take":
            self._ticks[int(number)] = field.checked
        else:
            self._names[int(number)] = tidied(field.value)
        # Only the count is redrawn, so that a long list stays where it is under the finger.
        find("button.primary", self._panel.element).textContent = self._add_in_words()

    def _add_in_words(self) -> str:
        return tn("Add {n} player", "Add {n} players", len(self._chosen()["players"]))

    async def _add(self) -> None:
        chosen = self._chosen()
        problem = find(".dock .problem", self._panel.element)
        if not chosen["players"]:
            problem.textContent = t("Tick at least one name.")
        elif not self._is_accepting:
            self._is_accepting = True
            try:
                await self._accept(chosen if self._keeps_pairs else {**chosen, "teams": []})
                close_dialog()
            except RuleError as error:
                problem.textContent = explain_rule(error)
            finally:
                self._is_accepting = False

    def _form(self) -> Content:
        roster = self._roster
        entries, skipped = roster["entries"], roster["skipped"]
        sheets = [] if isinstance(self._source, str) else self._source.sheets
        doubtful = [self._row(i, each) for i, each in enumerate(entries) if each["doubt"]]
        left_out = tn("{n} line names nobody", "{n} lines name nobody", len(skipped))
        return h(
            "form.roster",
            len(sheets) > 1 and dropdown(t("Sheet"), "sheet", list(enumerate(sheets)), self._sheet),
            self._columns(),
            [self._question(index, each) for index, each in enumerate(roster["questions"])],
            bool(roster["teams"]) and switch(t("Keep these pairs"), "pairs", self._keeps_pairs),
            self._sure() if entries else h("p", t("No names were found.")),
            bool(doubtful) and [h("h3", t("Not ticked")), h("div.names", doubtful)],
            bool(skipped)
            and h("details", h("summary", left_out), [h("p.note", line) for line in skipped]),
            h(
                "div.dock",
                h("p.problem", role="alert"),
                bool(doubtful)
                and h("p.note", t("In doubt, at the end of the list: {n}", n=len(doubtful))),
                h("button.primary", self._add_in_words(), disabled=not entries),
            ),
        )

    def _columns(self) -> Content:
        columns = self._roster["columns"]
        roles = [(role, t(words)) for role, words in _ROLES.items()]
        titles = [each["heading"] or t("Column {n}", n=i + 1) for i, each in enumerate(columns)]
        fields = [
            h(
                "div",
                dropdown(titles[index], f"column:{index}", roles, column["role"]),
                h("p.note", column["sample"][:60]),
            )
            for index, column in enumerate(columns)
            if column["sample"]
        ]
        used = [title for title, each in zip(titles, columns) if each["role"] != "ignored"]
        summary = h("summary", t("Columns: {used}", used=", ".join(used) or "—"))
        return bool(fields) and h("details", summary, fields, open=not used)

    def _question(self, index: int, question: Question) -> Content:
        title = question["heading"] or t("Column {n}", n=question["column"] + 1)
        answers = [
            h(
                "label",
                h(
                    "input",
                    type="checkbox",
                    name=f"answer:{index}",
                    value=str(place),
                    checked=each["is_ticked"],
                ),
                (each["value"] or t("No answer")) + f" ({each['count']})",
            )
            for place, each in enumerate(question["answers"])
        ]
        legend = h("legend", h("b", title), t("Which of these are playing?"))
        return h("fieldset.asked", legend, answers)

    def _sure(self) -> Content:
        """Draws the names that were read without doubt, grouped as they signed up."""
        entries = self._roster["entries"]
        waiting = {i: self._row(i, each) for i, each in enumerate(entries) if not each["doubt"]}
        teams = {index: team for team in self._roster["teams"] for index in team["members"]}
        rows: list[Content] = []
        for index in sorted(waiting):
            if index in waiting:
                members = teams[index]["members"] if index in teams else [index]
                own = [waiting.pop(member) for member in members if member in waiting]
                rows.append(
                    h("div.together", h("b", teams[index]["name"]), own) if own[1:] else own
                )
        return h("div.names", rows)

    def _row(self, index: int, entry: ListEntry) -> Content:
        name, doubt = self._names[index], entry["doubt"]
        tick = h(
            "input", type="checkbox", name=f"take:{index}", checked=self._ticks[index], label=name
        )
        label = t("Name {n}", n=index + 1)
        box = h("input", name=f"name:{index}", value=name, maxlength=LONGEST_NAME, label=label)
        said = entry["answer"] and f"“{entry['answer'][:60]}”"
        reason = doubt and h("p.note", h("b", said or t(_REASONS[doubt])), entry["source"][:90])
        return h("div.listed", h("label", tick), h("div.field", box), reason)
