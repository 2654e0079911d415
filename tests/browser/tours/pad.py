"""The score pad."""

from tests.browser.inside import run_python

CLASH = """
    from client.pad.storage import open_pad
    from engine.pad.changes import add, hand
    pad = await open_pad(given)
    sheet = pad.sheet()
    for side in (0, 1):
        await pad.save(add(sheet, f"two{side}", hand(sheet.rules, side, [9 - 9 * side, 9 * side])))
"""
START = """
    from client.pad.storage import start_pad
    from engine.games import rules_for
    from engine.pad.changes import name_all
    return await start_pad(rules_for(given[0]), name_all(given[1], []), 0)
"""


def start(walk, game, names=()):
    pad_id = run_python(walk.page, START, [game, list(names)])
    walk.go("pad/" + pad_id, f".pad.sides-{4 if game == 'french' else 2} .paper > .note")
    return pad_id


def type_points(walk, digits):
    for digit in digits:
        walk.page.locator(f'[data-do="key"][data-arg="{digit}"]').click()


def tour(walk):
    yield walk.go("scorepad", ".dock")
    pad_id = start(walk, "puerto-rican")
    yield "an empty pad"
    walk.tap("side", ".keys", "0")
    type_points(walk, "35")
    walk.tap("bonus", "[aria-pressed=true]", "premio")
    yield "keys"
    walk.tap("write", "button.line")
    walk.tap("extra", ".line.minor")
    run_python(walk.page, CLASH, pad_id)
    walk.wait_for(".line.clash")
    yield "a pad with a clash"
    yield walk.tap("clash", ".version")
    walk.tap("settle", ".paper")
    walk.tap("correct", ".missed")
    walk.page.locator(".missed summary").click()
    yield "correcting"
    walk.close()
    walk.tap("detail", "dialog form")
    yield walk.tap("count", ".tiles-left")
    for do, sign in [("names", ".sides"), ("menu", "dialog s"), ("share", ".following")]:
        walk.close()
        yield walk.tap(do, sign)
    walk.close()
    yield walk.tap("target", "dialog form")
    walk.page.locator("[name=target]").fill("100")
    walk.page.keyboard.press("Enter")
    walk.wait_for(".victory")
    yield "a match that is over"
    start(walk, "french", ["Miss Ivy", "Bartolomé", "Cy", ""])
    walk.tap("side", ".keys", "1")
    type_points(walk, "105")
    yield "keys for four"
    walk.close()
    walk.tap("extra", ".line.minor")
    yield "a pad for four"
    start(walk, "six-love", ["Miss Ivy", "Bartolomé", "Winston", "Guadalupe"])
    walk.tap("extra", "button.line")
    walk.tap("side", "button.line + button.line", "1")
    yield "marks"
