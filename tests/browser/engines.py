"""Starting the browsers that the tests and the benchmarks drive."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver


def _installed(advice, *names):
    """The path of the first of these programs. Without one the test is skipped, except in CI."""
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if path is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(advice)
    return path


def launch_chromium(playwright):
    path = _installed(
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
    options.binary_location = _installed(advice, "firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en")
    return webdriver.Firefox(options, webdriver.FirefoxService(_installed(advice, "geckodriver")))


@contextmanager
def webkit():
    advice = "WebKit was not found: install webkit2gtk-driver and xvfb."
    driver = _installed(advice, "WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    with _screen(_installed(advice, "Xvfb")) as display:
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
