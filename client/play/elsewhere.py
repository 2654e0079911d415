"""Telling an open table what became of its match in another tab or on another device."""

from __future__ import annotations

from client.platform.language import t
from client.platform.storage.database import StorageError, put_value, read_value, transact, value_in
from client.platform.storage.history_index import newest_on
from client.platform.storage.matches import ANY, load_match, shelf
from client.ui.controls import close_dialog
from client.ui.markup import h
from client.ui.router import rename

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject
    from client.play.local import LocalMatch
    from client.table.screen import TableScreen
    from engine.records.types import Head

_MOST_VERSIONS, _MOST_REMEMBERED = 8, 50


async def check_match(match: LocalMatch) -> None:
    """Stops play and says why, if the match has gone on, ended, forked or been deleted."""
    try:
        has_news = await match.is_overtaken() or bool(await _untold_forks(match.head))
    except StorageError:  # the table itself says when it cannot save
        return
    if has_news and match.is_live:
        match.on_moved()


async def say_what_happened(table: TableScreen, head: Head) -> None:
    """Shows a page in place of the table, with the next step. Reopening it catches up."""
    title, step = t("Playing elsewhere"), t("Play here")
    words = t("This match has gone on in another tab or on another device.")
    other = None
    try:
        found = await load_match(head["id"])
        if head.get("venue") != "device":
            pass  # a daily deal or a challenge, which is not kept as a match
        elif found is None:
            title, step = t("Match deleted"), ""
            words = t("This match was deleted in another tab or on another device.")
            other = h("button.primary", t("New game"), do="new_game")
        elif ours := await _own_side_of_new_fork(head):
            title, step = t("Played in two places"), t("Carry on with this one")
            words = t(
                "This match also went on differently on another device. History keeps both "
                "versions, and the hands that they share count once."
            )
            other = h("button", t("History"), go="history")
            if table.is_open:
                rename("play/" + ours)
        elif found[0]["summary"]["winner"] is not None:
            title, step = t("Match finished"), t("See the result")
            words = t("This match was finished in another tab or on another device.")
            other = h("button", t("New game"), do="new_game")
    except StorageError:  # reopening it says so
        pass
    if table.is_open:
        close_dialog()
    reopen = bool(step) and h("button.primary", step, do="reopen")
    table.show_page(title, h("p", words, role="alert"), reopen, other)


async def _untold_forks(head: Head) -> list[str]:
    """The ids of a match's second versions that the player has yet to be told of."""
    root, started = head.get("forked_from", head["id"]), head.get("started", "")
    begun_with_it = await newest_on(shelf(ANY, ANY, ANY) + started + " ", None, _MOST_VERSIONS)
    forks = [each["id"] for _, each in begun_with_it if each["head"].get("forked_from") == root]
    told = forks and await read_value("forks_told")
    return [each for each in forks if each not in (told or [])]


async def _own_side_of_new_fork(head: Head) -> str | None:
    """Notes a match's new forks as told, and returns the id that this device's play now has."""
    forks = await _untold_forks(head)

    async def work(transaction: BrowserObject) -> str:
        told = await value_in(transaction, "forks_told") or []
        put_value(transaction, "forks_told", (told + forks)[-_MOST_REMEMBERED:])
        current = await value_in(transaction, "current")
        return current if current in forks else head["id"]

    return await transact(work, True) if forks else None
