import pytest
from playwright.sync_api import expect, sync_playwright

from run import system_chromium
from tests.browser.driving import QUICK, QUIET, launch, new_phone

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def shared_browser(playwright):
    # cafe.test is this machine under a name that the browser treats as plain, insecure HTTP.
    names = "--host-resolver-rules=MAP cafe.test 127.0.0.1"
    # A test's page is gone before the best compiler has paid for itself.
    thrift = "--js-flags=--no-turbofan --min-semi-space-size=32"
    return launch(playwright, "--disable-gpu", names, thrift)


@pytest.fixture
def browser(request, playwright):
    if request.node.get_closest_marker("whole_chromium"):
        with playwright.chromium.launch(executable_path=system_chromium(True), args=QUIET) as whole:
            yield whole
    else:
        yield request.getfixturevalue("shared_browser")


@pytest.fixture
def phone(browser):
    """Opens an address in a new profile. A Python error, or a request elsewhere, fails the test."""
    contexts, faults = [], []

    def watch(page, origin):
        def heard(message):
            if "Traceback" in message.text or "Content Security Policy" in message.text:
                faults.append(message.text)

        def requested(request):
            if not request.url.removeprefix("blob:").startswith((origin, "data:")):
                faults.append(request.url)

        page.on("console", heard)
        page.on("request", requested)
        page.on("pageerror", lambda error: faults.append(str(error)))

    def open_phone(url, script=None, context=None, **settings):
        # Painting movement doubles the cost of play, so only the tests about it ask for it.
        options = {"reduced_motion": "reduce", **(context or {})}
        context = new_phone(browser, {**QUICK, **settings}, **options)
        contexts.append(context)
        context.on("page", lambda page: watch(page, "/".join(url.split("/")[:3])))
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert not faults
