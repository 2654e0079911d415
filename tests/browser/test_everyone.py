"""Every screen, for every reader: languages, contrast and large text."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driving import (
    PHONE,
    button,
    new_phone,
    visit,
)
from tests.browser.inside import run_python
from tests.browser.tour import TOURS, Walk

# A diagram scrolls sideways, so only its frame must fit.
OVERFLOWING = """() => [...document.querySelectorAll('main *')]
  .filter(e => !e.closest('.unseen, .confetti, .felt, .drawing, .winners, .diagram > *') &&
      !e.ownerSVGElement && e.getBoundingClientRect().right > innerWidth + 1)
  .map(e => e.outerHTML.slice(0, 80))"""


CLIPPED = Path(__file__).with_name("clipping.js").read_text()
SMALLEST_TEXT, EASY_TEXT = 10, 18
NARROW, LOW = {"width": 320, "height": 568}, {"width": 568, "height": 320}
# For each screen: whether Easy to see is on, and the size of the system's text.
LOOKS = [
    (LOW, {"easy, low": (True, "")}),
    (NARROW, {"easy, narrow": (True, ""), "narrow": (False, "")}),
    (PHONE, {"200%": (False, "200%"), "easy, 200%": (True, "200%")}),
]
# The table lays itself out in a task after the next frame, and other screens need only the frame.
LOOK_THROUGH = f"""async (looks) => {{
  const root = document.documentElement, found = [];
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const take = (isEasy, textSize) => {{
    root.classList.toggle("easy-to-see", isEasy);
    root.style.fontSize = textSize;
  }};
  for (const [index, [name, [isEasy, textSize]]] of Object.entries(looks).entries()) {{
    take(isEasy, textSize);
    if (document.querySelector(".table")) await frame().then(frame);
    else if (!index) await frame();
    let faults = ({CLIPPED})(isEasy ? {EASY_TEXT} : {SMALLEST_TEXT});
    if (textSize) {{ // at which a long word may have to be broken
      faults = [...faults.filter((each) => !each.includes("is broken")), ...({OVERFLOWING})()];
    }}
    found.push(...faults.slice(0, 3).map((fault) => `${{name}}: ${{fault}}`));
  }}
  take(true, "");
  return found;
}}"""
AXE_FAULTS = """async (only) => {
  const thrift = {resultTypes: ["violations"], preload: false, selectors: false};
  const {violations} = await axe.run({...thrift, ...only});
  return violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 120)}`);
}"""
IS_DARK = "matchMedia('(prefers-color-scheme: dark)').matches"
# The two forms of a sign-up list hear their own events, and name no handler.
HANDLERS_NAMED = """() => [...document.querySelectorAll('[data-do], form')]
  .filter(e => !e.closest('#home[hidden]') && !e.matches('.roster, :has([name=list])'))
  .map(e => e.dataset.do ?? '')"""


def axe_faults(page):
    """Every rule in the colour scheme that is showing, and then contrast in the other."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    scheme, other = ("dark", "light") if page.evaluate(IS_DARK) else ("light", "dark")
    yield from (f"{scheme}: {fault}" for fault in page.evaluate(AXE_FAULTS, {}))
    page.emulate_media(color_scheme=other)
    contrast = page.evaluate(AXE_FAULTS, {"runOnly": ["color-contrast"]})
    yield from (f"{other}: {fault}" for fault in contrast)


def unanswered_controls(page):
    """The handlers that are named on the page, and that the open screen does not have."""
    body = """
        from client.app import handler_for
        missing = []
        for name in given:
            try:
                handler_for(name)
            except LookupError as error:
                missing.append(str(error))
        return missing
    """
    return run_python(page, body, page.evaluate(HANDLERS_NAMED))


def layout_faults(page):
    for size, looks in LOOKS:
        page.set_viewport_size(size)
        yield from page.evaluate(LOOK_THROUGH, looks)


@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_answers_its_controls_passes_axe_and_cuts_off_no_text(server, phone, tour):
    """In Spanish and in Easy to see, which need the most room."""
    page = phone(server.url, language="es", large_tiles=True)
    faults = {
        f"{index} {name}": [*unanswered_controls(page), *axe_faults(page), *layout_faults(page)]
        for index, name in enumerate(Walk(page, server).through(tour))
    }
    found = [f"{name}: {fault}" for name in faults for fault in faults[name]]
    assert faults and not found, "\n".join(found)


def test_the_check_for_cut_text_finds_each_kind(server, phone):
    page = phone(server.url + "healthz")
    page.set_content("<main>" + "<p>Miss Ivy Partner</p>" * 5)
    page.evaluate("""() => [
      "width: 60px; overflow: hidden; white-space: nowrap", "height: 5px; overflow: hidden",
      "font-size: 8.5px", "width: 30px; overflow-wrap: anywhere", "",
    ].forEach((style, index) => { document.querySelectorAll("p")[index].style.cssText = style })""")
    found = [fault.split(":")[0].split()[-1] for fault in page.evaluate(CLIPPED, SMALLEST_TEXT)]
    assert found == ["side", "below", "px", "broken"]
    looks = {fault.partition(":")[0] for fault in layout_faults(page)}
    assert looks == {name for _, names in LOOKS for name in names}
    page.locator("p").last.evaluate("it => { it.style.color = '#ddd' }")
    assert sum("color-contrast" in fault for fault in axe_faults(page)) == 2


def test_a_control_with_no_handler_is_found_and_its_tap_is_an_error(server, browser):
    with new_phone(browser) as context:
        page = context.new_page()
        page.goto(server.url + "#/settings")
        button(page, "Back").evaluate("control => { control.dataset.do = 'bakc' }")
        assert unanswered_controls(page) == ["SettingsScreen has no do_bakc"]
        with page.expect_console_message(lambda message: "has no do_bakc" in message.text):
            button(page, "Back").click()


def test_the_language_follows_the_browser_and_can_be_switched(server, phone):
    page = phone(server.url, context={"locale": "es-PR"}, game="cafe")
    button(page, "Jugar ya").click()
    expect(page.get_by_role("group", name="Tus fichas").get_by_role("button")).to_have_count(7)
    expect(page.locator("html")).to_have_attribute("lang", "es")
    visit(page, "t/AAAAAA")
    expect(page.get_by_text("No hay ninguna mesa con ese código")).to_be_visible()
    visit(page, "tournament")
    event = b'{"teams": ["A", "B"], "rounds": [[{"teams": [0, 1], "score": [[], 3]}]]}'
    file = {"name": "event.json", "mimeType": "application/json", "buffer": event}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("alert")).to_have_text(
        "ronda 1: un marcador debe ser un número entero del 0 al 1000000, no una lista"
    )
    visit(page, "settings")
    page.get_by_label("English").click()
    expect(page.get_by_role("heading", name="Settings")).to_be_visible()
