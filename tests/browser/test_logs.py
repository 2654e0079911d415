"""Logs of edits in IndexedDB, across tabs and devices."""

from tests.browser.inside import run_python

OPEN = """
    from client.platform.storage.logs import open_log
    from client.platform.sync.schedule import sync_now
    log = await open_log("puzzles:shared", True, "a key of twelve")
"""


def test_edits_made_apart_meet_as_a_clash_and_a_digest_catches_up(server, phone):
    first, second = phone(server.url), phone(server.url)
    save = OPEN + "    await log.save(given)\n    return log.waiting"
    read = OPEN + "    await sync_now()\n    await log.refresh()\n"
    read += "    return [log.items(), log.clashes(), log.waiting]"
    digest = """
        from client.platform.storage.digests import digest_of
        found = await digest_of("puzzles:shared", "test")
        await found.store("kept")
        return [found.value, await found.changed_keys("")]
    """
    run_python(first, save, {"a": 1, "b": {"x": [None, "ñ"]}})
    run_python(first, read)
    assert run_python(second, read) == [[["a", 1], ["b", {"x": [None, "ñ"]}]], [], 0]
    assert run_python(second, digest) == [None, ["a", "b"]]

    for page in (first, second):
        page.context.set_offline(True)
    assert run_python(first, save, {"a": 2}) == 1
    assert run_python(second, save, {"a": 3, "c": 4}) == 2
    assert run_python(second, digest) == ["kept", ["a", "c"]]
    for page in (first, second):
        page.context.set_offline(False)
        run_python(page, read)
    assert run_python(first, read) == run_python(second, read)
    assert run_python(first, read)[1] == ["a"]


def test_another_tab_hears_of_an_edit_and_of_a_deletion(server, phone):
    page = phone(server.url)
    watch = """    def heard():
        window.heard = f"{log.value('a')} {log.is_gone}"
    log.watch(heard)"""
    run_python(page, OPEN + watch)
    tab = page.context.new_page()
    tab.goto(server.url)
    run_python(tab, OPEN + "    await log.save({'a': 7})")
    page.wait_for_function("() => window.heard == '7 False'")
    forget = """
        from client.platform.storage.logs import forget_log, log_names
        await forget_log("puzzles:shared")
        return await log_names("puzzles")
    """
    assert run_python(tab, forget) == []
    page.wait_for_function("() => window.heard == '7 True'")
