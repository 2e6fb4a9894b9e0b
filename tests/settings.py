"""The site's own settings, on a throwaway data folder and with cheap password hashing."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

for name in ("SITE_URL", "EMAIL_URL", "RATE_LIMITS", "DEBUG", "SECRET_KEY", "TRUSTED_PROXIES"):
    os.environ.pop(name, None)
os.environ["DATA_DIR"] = tempfile.mkdtemp(prefix="poison-crown-tests-")
atexit.register(shutil.rmtree, os.environ["DATA_DIR"], ignore_errors=True)
Path(os.environ["DATA_DIR"], "secret_key").write_text("for tests alone")

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A real file: threads racing on an in-memory database would not lock as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # Only the tests that start a real site are about surviving a crash.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
