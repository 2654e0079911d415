"""From the first command to an installed app, over a network of the test's own."""

import json
import os
import re
import shlex
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from run import system_chromium
from tests.browser.driving import (
    PHONE,
    QUIET,
    button,
    rows,
    take_turn,
    tap,
    visit,
    wait_until_installed,
)
from tests.browser.inside import stored_log
from tests.browser.tour import Walk
from tests.browser.warm import warm_server
from tests.namespaces import Wifi
from tests.running import needs
from tests.sockets import eventually, query

ANDROID = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36"


@pytest.fixture
def wifi():
    with Wifi() as joined:
        joined.laptop.take_address("192.168.1.20")
        joined.phone.take_address("192.168.1.77")
        # The laptop's traffic leaves by a VPN.
        joined.laptop.ip("link add tun0 up type veth peer name far-end")
        joined.laptop.ip("addr add 10.8.0.2/24 dev tun0")
        joined.laptop.ip("route add default dev tun0")
        yield joined


class Phone:
    """One Chromium profile. It does not speak multicast DNS, so it is told what that finds."""

    def __init__(self, playwright, machine, home):
        needs("certutil", shutil.which("certutil"))
        self.playwright, self.machine, self.home = playwright, machine, home
        self.program, self.roots = home / "chromium", home / ".pki/nssdb"
        command = shlex.join([*machine.inside, system_chromium(True)])
        self.roots.mkdir(parents=True)
        self.program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        self.program.chmod(0o755)

    def trust(self, root):
        command = ["certutil", "-d", f"sql:{self.roots}", "-A", "-t", "C,,", "-n", "knock", "-a"]
        subprocess.run(command, input=root.encode(), check=True)

    @contextmanager
    def awake(self, name):
        address, faults = eventually(lambda: self.machine.ask(name)), []
        with self.playwright.chromium.launch_persistent_context(
            self.home / "profile",
            executable_path=self.program,
            args=[*QUIET, "--no-proxy-server", f"--host-resolver-rules=MAP {name} {address}"],
            env={**os.environ, "HOME": str(self.home)},
            viewport=PHONE,
            user_agent=ANDROID,
        ) as context:
            [page] = context.pages
            page.on("console", lambda said: "Traceback" in said.text and faults.append(said.text))
            page.on("pageerror", lambda error: faults.append(str(error)))
            try:
                yield page
            finally:
                assert not faults


def secret_of(page):
    return json.loads(page.evaluate("localStorage['knock.settings']"))["secret"]


def test_a_phone_goes_from_the_qr_code_to_an_app_that_outlasts_the_address(
    playwright, wifi, tmp_path
):
    phone = Phone(playwright, wifi.phone, tmp_path / "phone")
    with warm_server(tmp_path, inside=wifi.laptop.inside) as server:
        assert server.url == "http://192.168.1.20:8000/"
        site = json.loads(wifi.laptop.ask(server.url + "api/site"))
        name, secure = site["name"], site["secure"]
        plain = f"http://{name}:8000/"
        assert site["own"] == "http://localhost:8000/"
        assert wifi.phone.ask(name) == ""  # only the host has come so far
        assert "own" not in json.loads(wifi.phone.ask(server.url + "api/site"))

        with phone.awake(name) as page:
            page.route(plain + "**", lambda route: route.abort())  # Wi-Fi that blocks the name
            page.goto(server.url)
            Walk(page, server).store_matches()
            button(page, "Install Knock").click()
            expect(page.get_by_text(f"cannot find {name}")).to_be_visible()
            page.unroute(plain + "**")
            button(page, "Back").click()
            page.wait_for_url(plain + "#/")
            tap(page, "Me", "History")
            expect(rows(page)).to_have_count(2)
            visit(page, "devices")
            button(page, re.compile("^Link")).first.click()
            assert "192.168.1.20" in page.locator("img.qr").get_attribute("src")

            # The numeric address has forgotten its copy, and only passes a link on.
            page.goto(server.url + "#/scorepad")
            page.wait_for_url(plain + "#/scorepad")
            plain_secret = secret_of(page)
            visit(page, "install")
            button(page, "See if it worked").click()
            expect(page.get_by_text("It is not trusted yet.")).to_be_visible()
            with page.expect_download() as download:
                page.get_by_role("link", name="Download the certificate").click()
            root = download.value.path().read_text()
        phone.trust(root)

        with phone.awake(name) as page:
            page.goto(plain + "#/trust")
            button(page, "Bring my history and install").click()
            page.wait_for_url(secure + "#/install")
            wait_until_installed(page)
            problems = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
            assert problems["installabilityErrors"] == []
            asking = """async (secret) => (await (await fetch('api/tables',
              {headers: {Authorization: 'Bearer ' + secret}})).json()).error"""
            assert page.evaluate(asking, plain_secret) == "moved"
            assert page.evaluate(asking, secret_of(page)) is None

            server.kill()
            page.goto(secure + "?again")
            tap(page, "Me", "History")
            expect(rows(page)).to_have_count(2)
            visit(page, "setup")
            button(page, "Start").click()
            take_turn(page)
            match = stored_log(page)[0]["id"]
        assert query(server, "SELECT 1 FROM history WHERE id = ?", match) == []

        wifi.laptop.take_address("192.168.1.31")
        server.start()
        assert server.url == "http://192.168.1.31:8000/"
        with phone.awake(name) as page:
            page.goto(secure)
            eventually(lambda: query(server, "SELECT 1 FROM history WHERE id = ?", match))
        owners = "SELECT count(DISTINCT account), count(*) FROM history"
        assert query(server, owners) == [(1, 3)]
        devices = "SELECT count(*) FROM devices WHERE account IN (SELECT account FROM history)"
        assert query(server, devices) == [(1,)]

        wifi.laptop.take_address("192.168.1.42")  # while it runs
        eventually(lambda: wifi.phone.ask(name) == "192.168.1.42")
        assert "Traceback" not in server.log()
