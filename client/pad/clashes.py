"""Where two phones disagree, and the choice that settles it."""

from __future__ import annotations

from client.pad.line_dialog import line_id
from client.pad.paper import entry_in_words
from client.platform.language import t
from client.ui.controls import dialog
from client.ui.markup import h
from engine.pad.changes import keep_both, settle_fork, settle_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content
    from engine.pad.sheet import Sheet
    from engine.pad.types import Changes, Written


def ask_about_clash(sheet: Sheet, names: list[str]) -> list[Changes]:
    """Shows the first clash. Returns what each of its `settle` buttons would change."""
    answers: list[Changes] = []

    def button(kind: str, words: str, changes: Changes) -> Content:
        answers.append(changes)
        return h("button" + kind, words, do="settle", arg=len(answers) - 1)

    def version(said: list[str], changes: Changes) -> Content:
        items = h("ul", [h("li", words) for words in said])
        return h("div.card.version", items, button("", t("Keep only this"), changes))

    def in_words(written: Written) -> str:
        words = entry_in_words(written["entry"], sheet.rules, names)
        return t("Crossed out") if written.get("struck") else words

    both: Content = None
    if sheet.forks:
        runs = sheet.forks[0]
        question = t("Two phones wrote at the same time. For now, all of it counts.")
        versions = [
            version([in_words(line.written) for line in run], settle_fork(runs, index))
            for index, run in enumerate(runs)
        ]
        both = button("", t("They are different: keep them all"), settle_fork(runs, None))
    elif sheet.disputed:
        line = sheet.disputed[0]
        number = [row.number for row in sheet.rows if row.line is line][0]
        question = t("Hand {n} was written in two ways. For now, the last one counts.", n=number)
        versions = [
            version([in_words(written)], settle_line(line, index))
            for index, written in enumerate(line.versions)
        ]
        if len(line.versions) == 2 and not line.versions[0].get("struck"):
            changes = keep_both(sheet, line, line_id())
            both = button("", t("They are different: keep them all"), changes)
    else:
        question = t("The target was changed on two phones.")
        targets = [edit["value"] for edit in sheet.log.standing("target")]
        versions = [version([str(n or "—")], {"target": n}) for n in targets]
    dialog(t("Which is right?"), h("p", question), versions, both)
    return answers
