"""A league, and one of its fixtures as a live club match."""

from tests.browser.inside import run_python

A_CLOSE_FINISH = """
    from client.platform.storage.logs import open_log
    from engine.squads.match import ClubMatch
    log = await open_log("squads:" + given)
    await log.save({"pair/1/0/1": ["Miss Ivy", "Bartolomé"]})
    match = ClubMatch(log)
    await log.save({**match.tap(1, 0, 5), **match.tap(2, 1, 6)})
    match = ClubMatch(log)
    await log.save({**match.tap(1, 0, 7), **match.tap(2, 1, 8)})
"""


def tour(walk):
    page = walk.page
    yield walk.go("squads/league", "textarea")
    page.locator("[name=title]").fill("Parish League")
    page.locator("textarea").fill("Eradication\nOld Harbour Strikers\nBallers")
    page.locator("summary").click()
    page.locator("[name=target]").fill("3")
    page.locator(".dock button").click()
    walk.tap("begin_league", ".standings")
    yield "a league"
    walk.tap("fixture", "[data-do=ask_to_play]")
    walk.tap("ask_to_play", "[data-do=play_live]")
    walk.tap("play_live", ".squad-score")
    match_id = page.url.rpartition("/")[2]
    walk.go(f"club-match/{match_id}/1", ".won-by")
    walk.tap("won", ".worth", "tie")
    yield "a table"
    run_python(page, A_CLOSE_FINISH, match_id)
    yield walk.go("club-match/" + match_id, "[data-do=finish_at]")
