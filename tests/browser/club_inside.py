"""Putting a club, or a daily deal, straight into a phone's storage."""

from tests.browser.inside import run_python
from tests.club_life import ClubCopy


def copy_for(page):
    """An empty copy of a log, whose edits are signed as that phone's."""
    body = """
        from client.platform.net.identity import author
        return author()
    """
    return ClubCopy(run_python(page, body))


def store_log(page, name, log):
    body = """
        from client.platform.storage.logs import open_log
        log = await open_log(given[0], create=True, prefixes=["-"])
        await log.merge(given[1])
    """
    edits = log.edits()
    for first in range(0, len(edits), 2000):
        run_python(page, body, [name, edits[first : first + 2000]])


def phone_date(page):
    return page.evaluate("() => new Date().toLocaleDateString('sv')")
