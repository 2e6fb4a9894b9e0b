import tomllib
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

_NAME = "poison-crown"


@cache
def version() -> str:
    """A checkout's own file comes first: what pip recorded goes stale when that is updated."""
    with suppress(OSError, KeyError, ValueError):
        file = Path(__file__).resolve().parent.parent / "pyproject.toml"
        project = tomllib.loads(file.read_text("utf-8"))["project"]
        if project["name"] == _NAME:
            return str(project["version"])
    return metadata.version(_NAME)
