"""The table in its most crowded states, its menu and sheets, set-up, a lesson and a replay."""

from tests.browser.table_positions import ended, head_for, my_turn_after, open_position

LONG_NAMES = ["María de los Ángeles", "Miss Ivy Partridge", "Juan Carlos Restrepo", "Maas Winston"]


def tour(walk):
    def position(is_wanted, rules, options=None, **more):
        head = head_for(rules, options, LONG_NAMES, **more)
        open_position(walk.page, head, is_wanted)
        walk.wait_for(".player")
        return head["id"]

    walk.go("setup", ".line-up")
    walk.page.locator(".more-options summary").click()
    walk.page.locator("input[name=people][value='2']").check()
    yield "set-up"
    yield walk.go("learn/cafe/knocks", ".player")
    yield position(my_turn_after(17), "cafe", start={"score": [180, 240]})
    yield walk.tap("menu", "dialog")
    yield walk.tap("menu", "dialog .picture", "help")
    for page, sign in (("settings", ".switch"), ("concede", ".row")):
        walk.close()
        walk.tap("menu", "dialog")
        yield walk.tap("menu", "dialog " + sign, page)
    walk.close()
    yield position(my_turn_after(28), "cuban")
    yield position(my_turn_after(16), "french", start={"score": [45, 88, 0, 99]})
    yield position(lambda m: m.hand.held[0].bit_count() > 14 and my_turn_after(3)(m), "draw")
    yield position(my_turn_after(9), "six-love", people=4)
    yield position(ended("blocked"), "french")
    yield position(ended("out", note="bruk"), "six-love", start={"score": [0, 4]})
    won = position(ended("out", winner=0), "six-love", start={"score": [5, 0]})
    yield won
    yield walk.tap("sheet", "dialog canvas", "picture")
    walk.close()
    walk.go(f"replay/{won}/1/14", ".replaying .line .tile")
    yield walk.tap("flip", ".face-up")
