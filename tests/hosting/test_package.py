import os
import subprocess
import sys
import venv

import pytest
import requests

from tests.sites import ROOT, Site

pytestmark = pytest.mark.skipif(
    not os.environ.get("CHECK_PACKAGE"), reason="CHECK_PACKAGE is not set"
)


def wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True
    )
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize(
    "source", [wheel, lambda folder: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"]
)
def test_installed_outside_the_checkout(tmp_path, source):
    venv.create(tmp_path / "venv", with_pip=True)
    scripts = tmp_path / "venv" / "bin"
    install = [scripts / "pip", "install", "-q", "--no-compile", "-c", ROOT / "constraints.txt"]
    subprocess.run([*install, source(tmp_path)], check=True)
    with Site(tmp_path / "data", command=[scripts / "poison-crown"]) as site:
        assert site.run("king_and_slave", stdin="0\n").stdout.startswith(
            "왕과 노예 게임을 시작합니다."
        )
        assert "Pizza avvelenata" in site.run("pizza", "--lang", "it").stdout
        match = site.first_start().join("ann").post("/pizza", opponent="easy")
        page = requests.get(f"{site.url}/matches/{match['id']}/", headers={"Accept-Language": "ko"})
        assert "왕과 노예" in page.text
        for path in ("css/base/tokens.css", "art.svg", "js/table.js", "admin/css/base.css"):
            assert requests.get(f"{site.url}/static/{path}").ok
        icons = [
            icon["src"] for icon in requests.get(f"{site.url}/manifest.webmanifest").json()["icons"]
        ]
        for path in (*icons, "/favicon.ico", "/apple-touch-icon.png"):
            assert requests.get(site.url + path).headers["Content-Type"].startswith("image/")
