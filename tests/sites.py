"""A real server in its own process, on loopback, and a client for it."""

import os
import random
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

import requests
from filelock import FileLock

ROOT = Path(__file__).resolve().parent.parent
DATABASE = "poison-crown.sqlite3"
PASSWORD = "tomato-basil-9"
MANAGE = (sys.executable, str(ROOT / "manage.py"))
# A port is unbound until its server starts, and during a restart. So each pytest worker has its
# own, below those that the system hands out.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_OWN_PORTS = range(11_000 + _WORKER % 20, 31_000, 20)
_ports = cycle(random.sample(_OWN_PORTS, len(_OWN_PORTS)))


def free_port():
    for port in islice(_ports, len(_OWN_PORTS)):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError(f"No port is free in {_OWN_PORTS}")


def made_once(name, make):
    """A data folder that `make` fills, shared by workers and runs until a migration changes."""
    sources = sorted(file for app in ("accounts", "games") for file in ROOT.glob(f"{app}/**/0*.py"))
    state = sha256(b"".join(map(Path.read_bytes, [*sources, ROOT / "constraints.txt"])))
    folder = ROOT / ".pytest_cache" / f"{name}-{state.hexdigest()[:12]}"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.with_suffix(".ready").exists():
            shutil.rmtree(folder, ignore_errors=True)
            make(Site(folder))
            folder.with_suffix(".ready").touch()
    return folder


def empty_database():
    return made_once("keyless", _migrate_for_any_key) / DATABASE


def _migrate_for_any_key(site):
    site.run("migrate").check_returncode()
    with closing(sqlite3.connect(site.data_dir / DATABASE)) as database, database:
        database.execute("DELETE FROM accounts_keyfingerprint")


def login_of(browser):
    return next(cookie.value for cookie in browser.cookies if cookie.name.startswith("sessionid"))


class Site:
    def __init__(self, data_dir, command=MANAGE, **variables):
        self.data_dir, self.command, self.port = Path(data_dir), command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data_dir.with_name(f"{self.data_dir.name}-{self.port}.log")
        self.process = None
        # With the last, every command would compile the whole project again.
        ours = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
        self.env = {name: value for name, value in os.environ.items() if name not in ours}
        self.env |= {"DATA_DIR": str(data_dir), "PORT": str(self.port), **variables}

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.kill()

    def run(self, *args, stdin=""):
        return subprocess.run(
            [*self.command, *map(str, args)],
            env=self.env,
            cwd=self.data_dir.parent,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    def prepare(self):
        """Spares a new folder the migrations, which take seconds. `first_start` does not."""
        if not (self.data_dir.exists() or "DATABASE_URL" in self.env):
            self.data_dir.mkdir(mode=0o700)
            shutil.copy(empty_database(), self.data_dir)
        return self

    def start(self, *args, **options):
        return self.prepare().launch([*self.command, "serve", *map(str, args)], **options)

    def first_start(self):
        return self.launch([*self.command, "serve"])

    def launch(self, server, **options):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                server,
                env=self.env,
                cwd=self.data_dir.parent,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )
        give_up = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < give_up:
            with suppress(requests.RequestException):
                requests.get(f"{self.url}/healthz", timeout=60).raise_for_status()
                return self
            time.sleep(0.05)
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self):
        """Ctrl-C, which a terminal sends to the whole group."""
        os.killpg(self.process.pid, signal.SIGINT)
        status, self.process = self.process.wait(30), None
        return status

    def kill(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
            self._wait_for_port()

    def _wait_for_port(self):
        """Killed workers let go of it a moment after their supervisor."""
        for _ in range(200):
            with suppress(OSError), socket.create_server(("127.0.0.1", self.port)):
                return
            time.sleep(0.05)

    def submit(self, path, fields, browser=None, **options):
        browser = browser or requests.Session()
        browser.get(self.url + path, timeout=60)
        token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        options.setdefault("headers", {"Origin": self.url})
        return browser.post(self.url + path, fields | token, timeout=60, **options)

    def join(self, name):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.submit("/accounts/signup/", fields, allow_redirects=False).status_code == 302
        return self.caller(name)

    def caller(self, name):
        credentials = {"username": name, "password": PASSWORD}
        return Caller(self.url, Caller(self.url, "").post("/tokens", **credentials)["token"])


class Caller:
    def __init__(self, url, token):
        self.url, self.token, self.http = url, token, requests.Session()
        if token:
            self.http.headers["Authorization"] = f"Bearer {token}"

    def send(self, method, path, body=None):
        return self.http.request(method, f"{self.url}/api/v1{path}", json=body, timeout=60)

    def get(self, path):
        return _checked(self.send("GET", path))

    def post(self, path, **body):
        return _checked(self.send("POST", path, body))

    def move(self, code, action=None):
        match = self.get(f"/matches/{code}")
        action = action or match["legal"][0]
        return self.post(f"/matches/{code}/moves", turn=match["turn"], action=action)

    def meet(self, other, game="pizza", **terms):
        challenge = self.post("/challenges", game=game, **terms)
        return other.post(f"/challenges/{challenge['id']}/accept")


def _checked(response):
    assert response.ok, f"{response.status_code} from {response.url}: {response.text}"
    return response.json()


@contextmanager
def empty_postgres():
    """A new database on the server that DATABASE_URL names."""
    import psycopg

    url, name = os.environ["DATABASE_URL"], f"site_{os.urandom(4).hex()}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
