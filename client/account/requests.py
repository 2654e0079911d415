"""Asking the server about the account, from a screen."""

from __future__ import annotations

from client.history.status import problem_in_words
from client.platform.language import t
from client.platform.net.problems import Problem
from client.platform.page import toast
from client.platform.sync.devices import claim_code
from client.ui.controls import field_error, text_field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.ui.markup import Markup
    from client.ui.screen import Screen


class Requests:
    """Makes one request at a time, so that a second tap does nothing."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._is_busy = screen, False

    async def make(self, request: Callable[[], Awaitable[object]], field: str = "") -> bool:
        """Returns whether it was made and succeeded. A refusal is shown under the field."""
        if self._is_busy:
            return False
        self._is_busy = True
        try:
            await request()
            return True
        except Problem as problem:
            if self._screen.is_open:
                field_error(field, problem_in_words(problem.reply))
            return False
        finally:
            self._is_busy = False

    async def claim(self, code: str, field: str) -> bool:
        """Joins the account of a link code or a recovery phrase."""

        async def request() -> None:
            try:
                has_all = await claim_code(code)
            except Problem as problem:
                # The cookie may have brought the account back while its phrase was being typed.
                has_all = field == "phrase" and problem.code == "already_linked"
                if not has_all:
                    raise
            if has_all:
                toast(t("Linked and synced."))
            else:
                toast(t("Linked. Your matches are on their way."))

        return await self.make(request, field)


def code_field(label: str, name: str) -> Markup:
    return text_field(label, name, required=True, autocapitalize="off", spellcheck="false")
