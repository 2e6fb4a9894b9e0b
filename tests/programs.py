"""Programs that some tests need, and that Python does not install."""

import os
import shutil

import pytest


def installed(advice, *names):
    """The path of the first of these programs. Without one the test is skipped, except in CI."""
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if path is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(advice)
    return path
