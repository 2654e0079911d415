"""The part of a page that saves everything to a file, opens one, and deletes a whole history."""

from __future__ import annotations

from client.history.export import export_spreadsheet, save_everything
from client.history.record_import import BadFile, NoRoom, import_file
from client.platform.language import t, tn
from client.platform.page import now, spawn, toast
from client.platform.storage.database import StorageError
from client.platform.storage.history_index import count_matches, delete_everything
from client.platform.sync.schedule import last_outcome, sync_now
from client.ui.controls import confirm, file_button
from client.ui.markup import Markup, h
from client.ui.screen import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.history.export import Progress
    from client.ui.types import FieldValue

_REDRAW_EVERY = 200


class Files(Part):
    """`show` draws the page that it is on."""

    def __init__(self, show: Callable[[], None]) -> None:
        self._show = show
        self._report: Markup | None = None
        self._is_working = False
        self._reported_at = 0

    def markup(self) -> list[Markup]:
        busy = self._is_working
        return [
            h(
                "section.card",
                h("h2", t("Files")),
                h(
                    "p.note",
                    t(
                        "One file holds your matches, pads, events, clubs, settings and progress. "
                        "Keep it to yourself: it opens your shared pads and events."
                    ),
                ),
                h(
                    "div.row",
                    h("button", t("Save everything"), do="save_everything", disabled=busy),
                    h("button", t("Export CSV"), do="export_csv", disabled=busy),
                ),
                self.opener(),
            ),
            h("button.quiet.deleting", t("Delete all matches"), do="ask_to_delete", disabled=busy),
        ]

    def opener(self) -> list[Markup]:
        """The button that opens a file, and how that is going."""
        report = h("div.report", self._report, role="status")
        return [file_button(t("Open a saved file"), "records"), report]

    def _say(self, report: Markup | None) -> None:
        self._report = report
        self._show()

    def _progress(self, words: str, done: int, total: int) -> None:
        if now() - self._reported_at > _REDRAW_EVERY:
            self._reported_at = now()
            self._say(h("p", words, h("progress", value=done, max=total, label=words)))

    async def _working(self, work: Callable[[], Awaitable[Markup | None]]) -> None:
        if self._is_working:
            return
        self._is_working = True
        report = None
        try:
            report = await work()
        except BadFile as fault:
            report = h("p.problem", fault.args[0].rstrip("."), ". ", t("Nothing was imported."))
        except NoRoom:
            words = t("This device has no room for the rest. Make some, and open the file again.")
            report = h("p.problem", words)
        except StorageError:
            report = h("p.problem", t("This device cannot save matches."))
        finally:
            self._is_working = False
            self._say(report)

    async def _export(self, export: Callable[[Progress], Awaitable[int]]) -> None:
        def progress(done: int, total: int) -> None:
            self._progress(t("Exporting match {n} of {total}", n=done, total=total), done, total)

        async def work() -> Markup | None:
            if export is export_spreadsheet and not await count_matches():
                return h("p", t("There are no matches to export yet."))
            left_out = await export(progress)
            words = tn(
                "{n} match needs a newer version of Knock, and was left out.",
                "{n} matches need a newer version of Knock, and were left out.",
                left_out,
            )
            return h("p.problem", words) if left_out else None

        await self._working(work)

    async def do_save_everything(self, _: str) -> None:
        await self._export(save_everything)

    async def do_export_csv(self, _: str) -> None:
        await self._export(export_spreadsheet)

    def changed(self, name: str, value: FieldValue) -> None:
        async def work() -> Markup:
            added, known, has_more = await import_file(value, self._progress)
            more = t("Your events, clubs, settings and progress are here too.") if has_more else ""
            counts = t("Imported: {added}. Already here: {known}.", added=added, known=known)
            return h("p", counts, " ", more)

        if name == "records" and value is not None:
            spawn(self._working(work))

    def do_ask_to_delete(self, _: str) -> None:
        detail = t("They go from this device and from those linked to it, for good.")
        detail += " " + t("Your career starts afresh, with no rating and no trophies.")
        confirm(t("Delete all matches?"), detail, t("Delete"), "delete")

    async def do_delete(self, _: str) -> None:
        async def work() -> None:
            is_whole = await sync_now() or last_outcome() is None  # others' latest must go too
            await delete_everything()
            toast(
                t("All matches deleted")
                if is_whole
                else t(
                    "Deleted. With no connection, matches that had not reached this device remain."
                )
            )

        await self._working(work)
