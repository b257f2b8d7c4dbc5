"""The source has no circle and no logic in a package's file, and tests share code only through support/."""

import ast
from collections import Counter
from graphlib import TopologicalSorter

import grimp
from support.paths import ROOT

FILES = sorted((ROOT / "tests").rglob("*.py"))
TESTS = [file for file in FILES if file.name.startswith("test_")]


def imported_names(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module or "").split(".")
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (part for alias in node.names for part in alias.name.split("."))


def test_no_file_imports_a_test_or_conftest():
    forbidden = {"conftest", *(file.stem for file in TESTS)}
    assert [(file.name, name) for file in FILES for name in imported_names(file) if name in forbidden] == []


def test_file_names_are_unique_across_folders():
    """The folders are not packages, so pytest imports each file by its bare name."""
    assert max(Counter(file.name for file in TESTS).values()) == 1


def test_no_modules_import_each_other_even_late():
    graph = grimp.build_graph("verifier", cache_dir=None)
    # The stub of the top package names every entry point, and importing one runs none of them.
    # An editable install also counts the checkout's other folders, such as build/, as the package's.
    own = {path.stem for path in (ROOT / "verifier").iterdir()}
    modules = [name for name in graph.modules if name != "verifier" and name.split(".")[1] in own]
    order = TopologicalSorter({name: graph.find_modules_directly_imported_by(name) for name in modules})
    assert set(order.static_order()) >= set(modules)


def test_no_package_file_holds_logic():
    files = list((ROOT / "verifier").glob("*/**/__init__.py"))
    kinds = {type(node) for file in files for node in ast.parse(file.read_bytes()).body}
    assert files and kinds <= {ast.Expr, ast.ImportFrom}
