"""Imports run one way."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("afad", "lexicon_db")
    for path in (ROOT / package).rglob("*.py")
}
# A part may import from its own row and from those below it.
LAYERS = [
    "__main__ cli",
    "web",
    "proofreading corpus evaluation training",
    "documents",
    "afad api",
    "diacritizer",
    "the core",
    "script",
    "files errors",
    "lexicon_db",
]


def imported(path):
    """Also what is imported late, or only for its types."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


def depth(module):
    part = module.removeprefix("afad.").partition(".")[0]
    rows = (i for i, row in enumerate(LAYERS) if part in row.split())
    return next(rows, LAYERS.index("the core"))


IMPORTS = {name: set(imported(path)) & MODULES.keys() for name, path in MODULES.items()}


def test_no_module_imports_from_a_layer_above_it():
    assert [(x, y) for x in IMPORTS for y in IMPORTS[x] if depth(y) < depth(x)] == []


def test_no_modules_import_each_other():
    assert set(TopologicalSorter(IMPORTS).static_order()) == MODULES.keys()  # or CycleError
