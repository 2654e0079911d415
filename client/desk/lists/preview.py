"""Taking in a list of players, pasted or from a file, and showing what was understood."""

from __future__ import annotations

from browser import window

from client.desk.lists.workbook import read_sheets
from client.desk.tab import Tab
from client.platform.chance import below
from client.platform.language import t, tn
from client.platform.net.problems import explain_rule
from client.platform.page import spawn, toast
from client.platform.sharing import decoded
from client.ui.controls import (
    choice,
    dialog,
    switch,
)
from client.ui.markup import h
from engine.errors import RuleError
from engine.lists.roster import read_roster, rows_of
from engine.tournament.teams import everyone, sign_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json

_LARGEST_FILE_MEGABYTES = 2


class ListReading(Tab):
    def do_paste(self, _: str) -> None:
        box = h(
            "label.field", h("span", t("Names")), h("textarea", name="list", rows=9, required=True)
        )
        dialog(t("Paste a list"), h("form", box, h("button.primary", t("Read it")), do="read_list"))

    def do_read_list(self, fields: Json) -> None:
        try:
            self._preview_best([rows_of(fields["list"])])
        except RuleError as error:
            toast(explain_rule(error))

    async def _read_file(self, file: Any) -> None:
        if file.size > _LARGEST_FILE_MEGABYTES * 2**20:
            toast(t("A file may be at most {n} MB.", n=_LARGEST_FILE_MEGABYTES))
            return
        buffer = await file.arrayBuffer()
        start = window.Uint8Array.new(buffer).slice(0, 4).join(",")
        if start not in ("80,75,3,4", "208,207,17,224", "37,80,68,70"):  # ZIP, old Excel, PDF
            self.do_read_list({"list": decoded(buffer)})
            return
        try:
            sheets = await read_sheets(buffer)
        except Exception:
            toast(t("That file cannot be read. Save it as CSV or XLSX."))
            return
        self._preview_best(sheets)

    def _preview_best(self, sheets: list[list[list[str]]]) -> None:
        """The sheet with the most names, since the first may be a cover or notes."""
        counts = [len(read_roster(rows, None)["names"]) for rows in sheets]
        self._sheets, self._sheet = sheets, counts.index(max(counts))
        self._preview(None)

    def _preview(self, reading: str | None) -> None:
        roster = read_roster(self._sheets[self._sheet], reading)
        sheets = [(index, index + 1) for index in range(len(self._sheets))]
        self._names, seen, lines = (
            roster["names"][:400],
            [n.lower() for n in everyone(self.event)],
            [],
        )
        for index, name in enumerate(self._names):
            is_twice = name.lower() in seen
            label = t("{name} is here twice. A different person?", name=name) if is_twice else name
            lines.append(switch(label, f"take{index}", not is_twice))
            seen.append(name.lower())
        readings = [
            ("joined", t("One full name")),
            ("first", t("Only the first")),
            ("each", t("Separate players")),
        ]
        form = h(
            "form",
            len(sheets) > 1 and choice(t("Sheet"), "which_sheet", sheets, self._sheet),
            roster["reading"]
            and choice(t("Several names on a line are"), "reading", readings, roster["reading"]),
            roster["skipped"]
            and h("p.note", t("Left out: {lines}", lines="; ".join(roster["skipped"])[:300])),
            h("div", lines),
            h("div.dock", h("button.primary", t("Add these players"), disabled=not lines)),
            do="accept",
        )
        dialog(tn("{n} name found", "{n} names found", len(roster["names"])), form)

    async def do_accept(self, fields: Json) -> None:
        names = [name for index, name in enumerate(self._names) if fields[f"take{index}"]]

        def add_all(event: Json) -> None:
            for name in names:
                sign_in(event, name, below)

        await self.change(add_all)

    def changed(self, name: str, value: Any) -> None:
        if name == "sheet" and value is not None:
            spawn(self._read_file(value))
        elif name == "reading":
            self._preview(value)
        elif name == "which_sheet":
            self._sheet = int(value)
            self._preview(None)
