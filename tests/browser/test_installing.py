"""Installing, on Android and on an iPhone, and what an installed app must survive."""

import json
from urllib.parse import urljoin
from urllib.request import urlopen

from playwright.sync_api import expect

from tests.browser.driving import button, rows, tap, visit, wait_until_installed
from tests.browser.tour import Walk
from tests.sockets import eventually

IPHONE = {
    "user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15"
}
# As an installed iOS app is: it cannot vibrate, and shares a file only straight after a tap.
INSTALLED = """
navigator.standalone = true;
delete Navigator.prototype.vibrate;
navigator.canShare = () => true;
navigator.share = async ({files}) => {
  if (window.event?.type !== 'click') throw new DOMException('no tap', 'NotAllowedError');
  window.shared = JSON.parse(await files[0].text());
};"""


def test_history_comes_across_from_safari_into_the_installed_app(server, phone):
    safari = phone(server.url, context=IPHONE, name="Ana")
    Walk(safari, server).store_matches()
    button(safari, "Install Knock").click()
    expect(safari.get_by_text("will come with you")).to_be_visible()
    manifest = json.load(
        urlopen(safari.locator("link[rel=manifest]").evaluate("link => link.href"))
    )
    assert manifest["id"] == "./"

    start = urljoin(server.url, manifest["start_url"])
    app = phone(start, INSTALLED, context=IPHONE)
    expect(app.get_by_text("Your history has come across")).to_be_visible()
    app.goto(start)  # as at every later start
    tap(app, "Me", "History")
    expect(rows(app)).to_have_count(2)
    assert json.loads(app.evaluate("localStorage['knock.settings']"))["name"] == "Ana"

    visit(app, "settings")
    expect(app.get_by_label("Sound")).to_be_visible()
    expect(app.get_by_label("Vibration")).to_have_count(0)
    visit(app, "devices")
    button(app, "Save everything").click()
    app.locator(".file-ready").click()
    assert len(app.wait_for_function("() => window.shared").json_value()["matches"]) == 2

    app.evaluate("localStorage.clear()")  # an install whose code has been used, or has run out
    app.goto(start)
    expect(button(app, "Type the code")).to_be_visible()


def test_the_install_prompt_a_wiped_cache_a_refused_wake_lock_and_an_old_browser(server, phone):
    wake_lock = """if (navigator.wakeLock) navigator.wakeLock.request = async () => {
      if (window.event?.type !== 'click') throw new DOMException('no tap', 'NotAllowedError');
      return (window.lock = {released: false, release() {}});
    }"""
    page = phone(server.url, wake_lock)
    wait_until_installed(page)
    page.evaluate(
        "dispatchEvent(Object.assign(new Event('beforeinstallprompt'), "
        "{prompt() { window.asked = true }}))"
    )
    button(page, "Install Knock").click()
    assert page.evaluate("window.asked")

    cached = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
    whole = page.evaluate(cached)
    page.evaluate(
        """async () => {
          const cache = await caches.open((await caches.keys())[0]);
          for (const request of await cache.keys()) {
            if (!request.url.includes('compiled')) await cache.delete(request);
          }
        }"""
    )
    page.reload()
    eventually(lambda: page.evaluate(cached) == whole)
    server.kill()
    page.goto(server.url + "?again#/scorepad")
    button(page, "Start").wait_for()
    visit(page, "play")
    page.locator(".table").wait_for()
    page.wait_for_function(
        "() => { document.querySelector('.table h1').click(); return window.lock }"
    )

    expect(page.get_by_text("too old for Knock")).to_be_hidden()
    page.evaluate(
        """() => {
          const [sheet] = document.styleSheets;
          const rule = [...sheet.cssRules].find((each) => each.conditionText?.includes('1dvh'));
          sheet.insertRule(rule.cssText.replace('1dvh', '1unknown'), sheet.cssRules.length);
        }"""
    )
    expect(page.get_by_text("needs iOS 15.4")).to_be_visible()
    expect(page.locator(".table")).to_be_hidden()


def test_two_taps_before_the_app_has_loaded_need_only_one_back(server, phone):
    page, held = phone(server.url + "healthz"), []
    page.route("**/assets/brython.*", lambda route: held.append(route))
    page.goto(server.url, wait_until="commit")
    page.wait_for_function("() => window.knockSite && document.querySelector('#toast')")
    for _ in range(2):
        button(page, "New game").dispatch_event("click")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    page.unroute("**/assets/brython.*")
    button(page, "Back").click()
    expect(button(page, "Play now")).to_be_visible()
