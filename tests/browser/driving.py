"""Using the app as a player does, finding controls as a screen reader does."""

import json
import re

from run import system_chromium

PHONE = {"width": 360, "height": 640}
LANDSCAPE = {"width": 640, "height": 360}
MOVING = {"reduced_motion": "no-preference"}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
QUICK = {"pace": "quick", "sound": False, "explained": ["hard", "no", "pose"]}

# What a player could tap next, in the order in which they would.
NEXT_CONTROL = (
    "button.end, .sheet button.primary:enabled, .prompt button.primary, "
    ".cover button:enabled, "
    '.rack button[aria-disabled="false"]'
)
END_CONTROL = re.compile("^(Left|Right|Top|Bottom) end")
NAMED_CONTROLS = [
    END_CONTROL,
    "Play again",
    "Next hand",
    "Show my tiles",
    "Keep hand",
    "I'll open",
    "I'll pose",
    "Draw a tile",
    "Knock",
]
ANY_NAMED_CONTROL = re.compile("|^".join([END_CONTROL.pattern, *NAMED_CONTROLS[1:]]))
ANSWERED = """(control, held) => control.isConnected && control.matches('.chosen') ? 'chosen' :
  !control.isConnected || document.querySelectorAll('.rack button').length !== held"""

# The warm server's app installs its service worker only when asked.
INSTALLED = """(window.installWorker?.(), window.installWorker = null,
  !!document.querySelector('html[data-offline-ready][data-compiled]'))"""


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=system_chromium(), args=[*QUIET, *flags])


def new_phone(browser, settings=QUICK, **options):
    """A separate profile, with `settings` as if the player had chosen them earlier."""
    context = browser.new_context(**{"viewport": PHONE, "has_touch": True, **options})
    context.set_default_timeout(30_000)
    stored = json.dumps(json.dumps(settings))
    context.add_init_script(f"try {{ localStorage['knock.settings'] ??= {stored} }} catch {{}}")
    return context


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def tap(page, *names):
    """Taps these buttons in turn, as on the way from the bar to a screen."""
    for name in names:
        button(page, name).click()


def rack(page):
    return page.get_by_role("group", name="Your tiles").get_by_role("button")


def tiles_held(page):
    rack(page).first.wait_for()
    return rack(page).evaluate_all("tiles => tiles.map(tile => tile.ariaLabel.slice(0, 3))")


def wait_until_installed(page):
    page.wait_for_function(f"() => {INSTALLED}", polling=100)


def wait_for_my_move(page):
    page.locator("#screen").locator(NEXT_CONTROL).first.wait_for()  # and not in the still


def take_turn(page):
    """Wait until something can be done, and do it. Returns the name of what was tapped."""
    wait_for_my_move(page)
    named = button(page, ANY_NAMED_CONTROL).count()  # most turns have none, and each look costs
    name = next((each for each in NAMED_CONTROLS if named and button(page, each).count()), "tile")
    if name == "Play again":
        return name
    playable = rack(page).and_(page.locator('[aria-disabled="false"]'))
    control = playable if name == "tile" else button(page, name)
    tapped = control.first.element_handle()
    held = rack(page).count()
    tapped.click()
    while not (answer := tapped.evaluate(ANSWERED, held)):
        page.wait_for_timeout(20)
    # A tile that fits both ends is not played until one is chosen.
    return take_turn(page) if answer == "chosen" else name


def play_until(page, name):
    """Play on until the button of this name is there to be tapped."""
    while True:
        wait_for_my_move(page)
        if button(page, name).count():
            return
        assert take_turn(page) != "Play again", f"the match ended with no {name}"


def visit(page, address):
    page.evaluate("address => { location.hash = '#/' + address }", address)


def rows(page):
    return page.locator("button.match")


def export(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path().read_bytes()
