"""An app and a server of different versions, and a table whose match goes on elsewhere."""

import re

from playwright.sync_api import expect

from tests.browser.driving import (
    button,
    rack,
    rows,
    take_turn,
    tiles_held,
    visit,
    wait_for_my_move,
    wait_until_installed,
)
from tests.browser.inside import run_python, store_match, stored_log
from tests.playing import device_head, random_log
from tests.sockets import query

SPEAK_PROTOCOL = """
    import client.platform.net.connection as connection
    import client.platform.net.http as http
    http.PROTOCOL = connection.PROTOCOL = given
"""
SYNC = """
    from client.platform.sync.schedule import sync_now
    return await sync_now()
"""
LINK = """
    from client.platform.sync.devices import claim_code, link_code
    return await (claim_code(given) if given else link_code())
"""
DELETE = """
    from client.platform.storage.history_index import delete_match
    await delete_match(given)
"""


def test_an_outdated_app_says_so_once_away_from_the_table_and_syncs_after_one_tap(server, phone):
    page = phone(f"http://cafe.test:{server.port}/#/play")  # plain HTTP: no service worker
    wait_for_my_move(page)
    assert run_python(page, SYNC)
    run_python(page, SPEAK_PROTOCOL, 0)
    refused = []
    page.on("response", lambda response: response.status == 426 and refused.append(response.url))
    take_turn(page)
    assert not run_python(page, SYNC) and not run_python(page, SYNC)
    wait_for_my_move(page)
    expect(page.locator("html.has-update")).to_be_attached()
    expect(page.get_by_role("dialog")).to_have_count(0)

    visit(page, "history")
    expect(page.get_by_role("dialog", name="Knock needs updating")).to_contain_text("Nothing is")
    button(page, "Later").click()
    expect(page.locator(".sync-line")).to_contain_text("Knock needs updating")
    visit(page, "")
    assert len(refused) == 1
    played = len(stored_log(page)[1])
    with page.expect_event("load"):
        button(page, re.compile("new version")).click()
    assert run_python(page, SYNC)
    assert query(server, "SELECT position FROM history") == [(played,)]


def test_a_refused_socket_is_not_tried_again_and_an_older_server_is_named(server, phone):
    page, sockets = phone(server.url + "#/settings", name="Ana"), []
    wait_until_installed(page)
    assert run_python(page, SYNC)
    page.on("websocket", lambda socket: sockets.append(socket))
    run_python(page, SPEAK_PROTOCOL, 2)
    visit(page, "t/create")
    expect(page.get_by_role("dialog", name="The server needs updating")).to_be_visible()
    expect(page.locator(".problem")).to_contain_text("older than this app")
    page.wait_for_timeout(2000)
    assert len(sockets) == 1
    expect(page.locator("html.has-update")).to_have_count(0)


def test_a_table_goes_on_saving_when_another_tab_upgrades_the_database(server, phone):
    page = phone(server.url + "#/play")
    wait_for_my_move(page)
    newer = page.context.new_page()
    newer.goto(server.url + "healthz")
    newer.evaluate("""() => new Promise((onsuccess) => Object.assign(indexedDB.open('knock', 9), {
      onupgradeneeded: ({target}) => target.result.createObjectStore('later'),
      onsuccess: () => onsuccess(),
    }))""")
    take_turn(page)
    wait_for_my_move(page)
    tiles, laid = tiles_held(page), page.locator(".line .tile").count()
    page.reload()
    assert tiles_held(page) == tiles
    expect(page.locator(".line .tile")).to_have_count(laid)


def test_an_open_table_learns_what_another_device_did(server, phone):
    here, there = phone(server.url), phone(server.url)
    assert run_python(there, LINK, run_python(here, LINK)[0])
    for match_id in ("ended", "gone", "forked"):
        head = device_head(match_id, "six-love")
        store_match(here, head, random_log(head, 1, 1))

    def sit_at(match_id):
        for page in (here, there):
            assert run_python(page, SYNC)
        for page in (here, there):
            visit(page, "play/" + match_id)
            page.locator(".sheet").wait_for()

    sit_at("ended")
    visit(there, "")
    concede = """
        from client.play.local import saved_local_match
        match = await saved_local_match(given)
        await match.save(match.progress.advance("0 concede")[0], "0 concede")
    """
    run_python(there, concede, "ended")
    assert run_python(there, SYNC)
    expect(here.get_by_role("alert")).to_contain_text("was finished")  # with nothing touched
    button(here, "See the result").click()
    expect(button(here, "Play again")).to_be_visible()

    sit_at("gone")
    run_python(there, DELETE, "gone")
    assert run_python(there, SYNC)
    here.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(here.get_by_role("alert")).to_contain_text("was deleted", timeout=5000)

    sit_at("forked")
    held = []
    for page in (here, there):
        page.context.set_offline(True)
    for page in (here, there):
        button(page, "Next hand").click()
        expect(rack(page)).to_have_count(7)
        wait_for_my_move(page)
        held.append(tiles_held(page))
    for page in (here, there, here):
        page.context.set_offline(False)
        assert run_python(page, SYNC)
    for page, tiles in zip((here, there), held):
        button(page, "Carry on with this one").click()
        assert tiles_held(page) == tiles
        assert run_python(page, SYNC)
        take_turn(page)  # and is not told again
    visit(here, "history")
    expect(rows(here)).to_have_count(3)
    visit(here, "statistics")  # one hand of "ended", and the one that "forked" shares
    expect(here.locator(".headlines .card").last).to_contain_text("of 2")
    expect(here.get_by_role("heading", name="Your luck, over 4 deals")).to_be_visible()
