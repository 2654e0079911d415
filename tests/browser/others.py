"""WebKit and Firefox, driven through Selenium, with the few verbs that their tests need."""

import glob
import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import JavascriptException
from selenium.webdriver.support.ui import WebDriverWait

from run import geckodriver
from tests.browser.driving import PHONE
from tests.running import needs

NAMED = """const named = (name) => [...document.querySelectorAll("button")].find((button) =>
  button.offsetParent !== null && !button.disabled &&
  (button.getAttribute("aria-label") ?? button.textContent).trim().startsWith(name));"""


class Phone:
    def __init__(self, driver):
        self.driver = driver

    def wait(self, expression, *arguments):
        """For a JavaScript expression to be true, and returns it. `named(text)` finds a button."""
        patient = WebDriverWait(self.driver, 90, 0.1, [JavascriptException])
        script = f"{NAMED} return {expression}"
        return patient.until(lambda driver: driver.execute_script(script, *arguments), expression)

    def tap(self, name):
        self.wait("named(arguments[0]) && (named(arguments[0]).click(), true)", name)

    def see(self, text):
        self.wait("document.body.innerText.includes(arguments[0])", text)

    def visit(self, address):
        self.driver.execute_script("location.hash = '#/' + arguments[0]", address)

    def reload(self):
        """Selenium's own refresh would skip the service worker."""
        self.driver.execute_script("window.old = true; setTimeout(() => location.reload())")
        self.wait("!window.old")

    def play_a_hand(self, controls):
        step = "(document.querySelector(arguments[0])?.click(), false)"
        self.wait(f"named('Next hand') || named('Play again') ? true : {step}", controls)


@contextmanager
def firefox():
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    needs("Firefox", binary)
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver())) as driver:
        driver.set_window_size(500, PHONE["height"] + 100)
        yield Phone(driver)


@contextmanager
def webkit():
    binaries = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")
    needs("WebKitGTK's driver", binaries and shutil.which("WebKitWebDriver"))
    needs("Xvfb", shutil.which("Xvfb"))
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "500x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        display = ":" + xvfb.stdout.readline().decode().strip()
        # Under the C locale, WebKit gives a language that Brython cannot read.
        environment = {
            **os.environ,
            "DISPLAY": display,
            "LANG": "en_US.UTF-8",
            "LC_ALL": "en_US.UTF-8",
        }
        options = webdriver.WebKitGTKOptions()
        options.binary_location = binaries[0]
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        try:
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield Phone(driver)
        finally:
            xvfb.terminate()
