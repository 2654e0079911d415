"""How sync stands, in one line with a button."""

from __future__ import annotations

from browser import window

from client.platform.language import N_, t, tn
from client.platform.net.problems import explain
from client.platform.page import now, spawn
from client.platform.storage.history_index import count_unsynced, queue_the_refused
from client.platform.sync.exchange import try_storage_at_once
from client.platform.sync.schedule import last_outcome, sync_now, sync_soon
from client.ui.markup import Markup, h
from client.ui.screen import Part, Screen, icon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine, Mapping

_ARROWS = "M20 11a8 8 0 00-14-4L4 9M4 4v5h5M4 13a8 8 0 0014 4l2-2M20 20v-5h-5"
_PROBLEMS = {
    "over_quota": N_("Your history has used all its room on the server. Export and delete some."),
    "already_linked": N_("That is this device's own code. Type it on the other device."),
    "too_many_devices": N_("Too many devices are linked. Remove one first."),
    "unsaved": N_(
        "This device cannot save matches. Until it has room, what you play goes to the server."
    ),
}


def problem_in_words(reply: Mapping[str, object]) -> str:
    code = str(reply.get("error"))
    return t(_PROBLEMS[code]) if code in _PROBLEMS else explain(dict(reply))


class SyncStatus(Part):
    """Gives a screen its `markup`, and has it `draw` whenever a sync ends or brings something."""

    def __init__(self, screen: Screen, draw: Callable[[], Coroutine[object, None, None]]) -> None:
        self._screen, self._draw = screen, draw
        self._is_syncing = False
        self._drawn_at = 0

    def follow(self) -> None:
        self._screen.listen(window, "knock-synced", lambda _: spawn(self._draw()))
        self._screen.listen(window, "knock-arrived", lambda _: self._draw_now_and_then())
        spawn(self._draw())
        sync_soon()

    def _draw_now_and_then(self) -> None:
        """Draws at most once a second while a long history arrives. Its end draws the rest."""
        if now() - self._drawn_at > 1000:
            self._drawn_at = now()
            spawn(self._draw())

    def show_unreadable(self, title: str) -> None:
        words = t("This device's matches could not be read. Nothing has been lost.")
        retry = h("button.primary", t("Try again"), do="retry")
        self._screen.show_page(title, h("p.problem", words, role="alert"), retry)

    async def do_retry(self, _: str) -> None:
        await self._draw()

    async def markup(self) -> Markup | None:
        """The line with its button, or None with no server. Raises StorageError."""
        if not window.knockSite.relay:
            return None
        (waiting, refused), outcome = await count_unsynced(), last_outcome()
        state, words, detail = "busy", t("Syncing…"), ""
        if not self._is_syncing and outcome not in (None, "synced"):
            state, words = "stuck", t("Not synced")
            detail = problem_in_words({"error": outcome})
            if waiting:
                detail += " " + tn("{n} waits on this device.", "{n} wait on this device.", waiting)
        elif not self._is_syncing and outcome and not waiting and refused:
            state = "stuck"
            words = tn("{n} match was refused", "{n} matches were refused", refused)
        elif not self._is_syncing and outcome and not waiting:
            state, words = "done", t("Synced")
        return h(
            "div.sync-line." + state,
            icon("check" if state == "done" else _ARROWS),
            h("p", h("b", words), h("small", detail), role="status"),
            h("button.quiet", t("Sync now"), do="sync_now"),
        )

    async def do_sync_now(self, _: str) -> None:
        self._is_syncing = True
        try:
            await self._draw()
            try_storage_at_once()
            await queue_the_refused()
            await sync_now()
        finally:
            self._is_syncing = False
        await self._draw()
