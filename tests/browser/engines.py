"""Starting the browsers that the tests and the benchmarks drive."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.programs import installed


def launch_chromium(playwright):
    path = installed(
        "Chromium was not found: install it, or name it in CHROMIUM.",
        # The first has no browser window around its pages, and so starts them sooner.
        *(
            os.environ.get("CHROMIUM"),
            "chromium-headless-shell",
            "chromium",
            "chromium-browser",
            "google-chrome",
        ),
    )
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return playwright.chromium.launch(executable_path=path, args=[*quiet, "--disable-gpu"])


def firefox():
    options = webdriver.FirefoxOptions()
    advice = "Firefox was not found: install it, and geckodriver."
    options.binary_location = installed(advice, "firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en")
    return webdriver.Firefox(options, webdriver.FirefoxService(installed(advice, "geckodriver")))


@contextmanager
def webkit():
    advice = "WebKit was not found: install webkit2gtk-driver and xvfb."
    driver = installed(advice, "WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    with _screen(installed(advice, "Xvfb")) as display:
        variables = os.environ | {"DISPLAY": display, "LANGUAGE": "en"}
        with webdriver.WebKitGTK(
            options, webdriver.WebKitGTKService(driver, env=variables)
        ) as browser:
            yield browser


@contextmanager
def _screen(xvfb):
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
