"""The four places, my face, installing and the settings."""

from tests.browser.inside import run_python
from tests.sockets import Client

AT_LARGE_TEXT = """() => {
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  document.documentElement.style.fontSize = "200%";
  const [bar, [play]] = [boxes("#places button"), boxes("#home [data-go=play]")];
  document.documentElement.style.fontSize = "";
  const barRows = new Set(bar.map((each) => each.top)).size;
  return { barRows, showsPlayNow: play.bottom <= bar[0].top };
}"""


def tour(walk):
    yield walk.go("", "#company .face")
    walk.page.set_viewport_size({"width": 320, "height": 568})
    assert walk.page.evaluate(AT_LARGE_TEXT) == {"barRows": 1, "showsPlayNow": True}
    yield walk.go("real-tiles", ".first-line:visible")
    yield walk.go("face", ".looks")
    yield walk.go("settings", ".switch")
    yield walk.go("install", "[role=status]")
    yield walk.go("moved/%7B%22settings%22%3A%7B%7D%7D", "[data-do=claim]")
    yield walk.go("arrive", "[data-do=start_afresh]")
    walk.store_matches()
    yield walk.go("me", ".record")
    body = "from client.platform.net.identity import device_secret\nreturn device_secret()"
    me = Client(walk.server, run_python(walk.page, body))
    for rules in ("cafe", "cut-throat", "six-love", "dominican"):
        me.do("create", name="Guillermina", rules=rules, timer=86_400)
        me.do("start")
    yield walk.go("", "[data-do=all_waiting]")
    yield walk.tap("all_waiting", "dialog .errand")
    yield walk.go("online", ".table-row")
    yield walk.tap("ask_to_dismiss", "dialog")
