"""Finding the browsers that the tests and the benchmarks drive."""

import os
import shutil

import pytest


def installed(advice, *names):
    """The path of the first of these programs. Without one the test is skipped, except in CI."""
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if path is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(advice)
    return path


def launch_chromium(playwright):
    path = installed(
        "Chromium was not found: install it, or name it in CHROMIUM.",
        *(os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"),
    )
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return playwright.chromium.launch(executable_path=path, args=[*quiet, "--disable-gpu"])
