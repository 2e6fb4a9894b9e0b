"""The two rules of layout that no linter here checks."""

import ast
from graphlib import TopologicalSorter

import grimp
import pytest

from tests.sites import ROOT

PACKAGES = ("accounts", "config", "games")
# Released migrations cannot be edited.
SOURCES = {
    str(file.relative_to(ROOT)): file.read_text("utf-8")
    for package in (*PACKAGES, "tests")
    for file in (ROOT / package).rglob("*.py")
    if "migrations" not in file.parts
}


def is_private(name):
    return name.startswith("_") and not name.startswith("__") and name != "_"


def private_names(source):
    """Those that it defines, and those that it imports or takes from another object."""
    defined, used = set(), set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                defined.add(name)
            case ast.Name(name, ast.Store()) | ast.Attribute(ast.Name("self"), name, ast.Store()):
                defined.add(name)
            case ast.alias(name) | ast.Attribute(_, name):
                used.add(name)
            case ast.Call(ast.Attribute(_, "setattr"), [_, ast.Constant(str(name)), _]):
                used.add(name)
    return set(filter(is_private, defined)), set(filter(is_private, used))


def trespasses(sources):
    found = {path: private_names(source) for path, source in sources.items()}
    # Some of Django's documented names have an underscore, such as `_meta`.
    ours = {name for defined, _used in found.values() for name in defined}
    return [(path, n) for path, (defined, used) in found.items() for n in used & ours - defined]


def test_no_module_uses_anothers_private_name():
    assert trespasses(SOURCES) == []
    assert [path for path in SOURCES if any(map(is_private, path.split("/")))] == []


@pytest.mark.parametrize("use", ["from a import _own", "import a; a._own()", "thing._own = 1"])
def test_such_a_use_is_noticed(use):
    assert trespasses({"a.py": "def _own(): ...", "b.py": use}) == [("b.py", "_own")]


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)
