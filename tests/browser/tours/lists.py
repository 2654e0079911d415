"""Sign-up lists, whose dialogs open over any screen."""

from tests.browser.inside import run_python

SHEET = (
    "Marca temporal,Nombre del equipo,Jugador 1,Jugador 2,¿Vas a asistir?\n"
    "7/3/2026,Los Tigres,Ana María Soto,Beto Cruz,Sí\n"
    "7/3/2026,,Cora Reid,,Sí\n7/3/2026,,Dale Brown,,Tal vez\n7/3/2026,,,,Sí"
)
PASTE = """
    from client.desk.lists.preview import paste_list
    from client.platform.page import to_json
    async def accept(chosen):
        window.accepted = to_json(chosen)
    paste_list(given, accept)
"""


def tour(walk):
    walk.go("scorepad", ".dock")
    run_python(walk.page, PASTE, ["cora reid"])
    walk.page.locator("textarea").fill(SHEET)
    yield "pasting"
    walk.page.locator("dialog .primary").click()
    walk.wait_for(".roster")
    yield "the preview"
    walk.page.locator("dialog summary").first.click()
    yield "its columns"
