"""Start-up, and the routing of every tap and field to the open screen."""

from __future__ import annotations

from browser import document, window

from client.platform.language import t
from client.platform.page import (
    attribute,
    find,
    load_gently,
    load_script,
    nearest,
    pause,
    present,
    spawn,
    toast,
)
from client.platform.settings import apply_look, setting
from client.platform.storage.database import StorageError, migrate_with
from client.ui.router import back, current_screen, follow_address, go
from client.ui.taps import Taps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable

    from client.platform.types import BrowserObject, Element
    from client.ui.types import Fields, FieldValue, Handler


class _EveryScreen:
    """The controls that any screen may show without a handler of its own."""

    def do_back(self, _: str) -> None:
        back()

    def do_dismiss(self, _: str) -> None:
        """Does nothing more, since any button in a dialog closes it."""

    def do_update(self, _: str) -> None:
        from client.home.update import take_update

        take_update()


_taps, _every_screen = Taps(), _EveryScreen()


def start() -> None:
    apply_look()
    migrate_with(_migrate)
    document.bind("touchend", _taps.touched)
    document.bind("click", _clicked)
    document.bind("submit", _submitted)
    document.bind("change", _changed)
    window.bind("popstate", lambda _: follow_address())
    window.bind("knock-clubs", lambda _: spawn(_carry_out(_note_memberships())))
    follow_address()
    spawn(_start_background_work())
    if window.knockSite.relay and not window.isSecureContext:
        spawn(_move_when_possible())


async def _move_when_possible() -> None:
    await load_gently("client.home.moving")
    from client.home.moving import Mover

    Mover()


async def _note_memberships() -> None:
    """Works out who I am in a club that has arrived, so that other screens offer its buttons."""
    if not window.location.hash.startswith("#/clubs"):  # those screens do it themselves
        await load_gently("client.clubs.storage")
        from client.clubs.storage import clubs_here

        await clubs_here()


async def _migrate(database: BrowserObject) -> BrowserObject:
    """Migrates the device's database, with code that most devices never load."""
    await load_gently("client.platform.storage.migrations")
    from client.platform.storage.migrations import migrate

    return await migrate(database)


async def _start_background_work() -> None:
    """Starts the update check and sync, late enough not to delay the first tap."""
    while not document.documentElement.hasAttribute("data-compiled"):
        await pause(100)
    spawn(load_script("chardet.min.js", "chardet"))  # now, so that files open with no signal
    await pause(300)
    from client.home.update import watch_for_updates

    spawn(watch_for_updates())
    await pause(50)
    from client.platform.awake import stay_awake_at_tables

    stay_awake_at_tables()
    if window.knockSite.relay:
        await load_gently("client.platform.sync.schedule")
        from client.platform.sync.schedule import keep_in_sync

        keep_in_sync()
        window.bind("online", lambda _: spawn(_catch_up_with_tables()))
        await _catch_up_with_tables()


async def _catch_up_with_tables() -> None:
    if setting("leaving"):
        await load_gently("client.online.tables")
        from client.online.tables import refresh_tables

        await refresh_tables()
    if setting("notices"):
        from client.online.notices import renew_notices

        await renew_notices()


def _clicked(event: BrowserObject) -> None:
    if _taps.is_stray(event):
        event.preventDefault()
        return
    control = nearest(event.target, "button[data-do], [data-go]")
    if control is None:
        return
    name = attribute(control, "data-do")
    dialog = nearest(control, "dialog")
    if dialog is not None and not control.hasAttribute("data-stay"):
        dialog.close()
    if name:
        _call(name, attribute(control, "data-arg"))
    else:
        go(attribute(control, "data-go"))


def _submitted(event: BrowserObject) -> None:
    event.preventDefault()
    form = event.target
    fields = {
        field.name: _value(field)
        for field in form.select("[name]")
        if field.type != "radio" or field.checked
    }
    dialog = nearest(form, "dialog")
    if dialog is not None and find("[data-stay]", form) is None:
        dialog.close()
    _call(attribute(form, "data-do"), fields)


def _changed(event: BrowserObject) -> None:
    name = attribute(event.target, "name")
    if name:
        current_screen().changed(name, _value(event.target))


def _value(field: Element) -> FieldValue:
    if field.type == "file":
        file = present(field.files.item(0))
        field.value = ""  # so that choosing the same file again is a change
        return file
    return field.checked if field.type == "checkbox" else field.value


def handler_for(name: str) -> Handler:
    """The method that answers `data-do="NAME"` on the open screen. Raises LookupError."""
    screen = current_screen()
    handler = getattr(_every_screen, "do_" + name, None) or screen.handler(name)
    if handler is None:
        raise LookupError(f"{type(screen).__name__} has no do_{name}")
    return handler


def _call(name: str, argument: str | Fields) -> None:
    work = handler_for(name)(argument)
    if work is not None:
        spawn(_carry_out(work))


async def _carry_out(work: Awaitable[object]) -> None:
    try:
        await work
    except StorageError:
        toast(t("This device cannot save matches."))
