"""The API as a program meets it: over HTTP, from a real server."""

import os
import re
import subprocess
import sys

import pytest

from tests.sites import PASSWORD, ROOT


def test_the_bot_in_the_docs_plays_a_whole_game(site):
    player = site.start().join("robot")
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.S)[1]
    ran = subprocess.run(
        [sys.executable, "-c", code, site.url, "robot", PASSWORD], capture_output=True, text=True
    )
    (match,) = player.get("/matches")["items"]
    assert match["status"] == "finished", ran.stderr
    assert match["id"] in ran.stdout


@pytest.mark.drill
def test_schemathesis_finds_no_500_and_no_answer_off_the_schema(site, tmp_path):
    site.env["RATE_LIMITS"] = "off"
    player = site.start().join("fuzzer")
    checks = [
        "not_a_server_error",
        "status_code_conformance",
        "content_type_conformance",
        "response_schema_conformance",
        "ignored_auth",
    ]
    ran = subprocess.run(
        [
            *(sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"),
            *("run", f"{site.url}/api/v1/openapi.json", "--url", site.url, "--seed", "1"),
            *("--header", f"Authorization: Bearer {player.token}", "--checks", ",".join(checks)),
            *("--max-examples", os.environ.get("FUZZ_EXAMPLES", "10")),
        ],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        timeout=1200,
    )
    assert ran.returncode == 0, ran.stdout[-6000:] + ran.stderr
    assert "Traceback" not in site.log.read_text()
