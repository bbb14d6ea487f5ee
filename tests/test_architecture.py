"""The rules of docs/architecture.md."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "src" / "skill_workshop_mcp"

# Each imports only from itself and from the rows below it.
ROWS = [
    {"__main__"},
    {"cli"},
    {"server"},
    {"hook"},
    {"setup", "actions"},
    {"audit", "review"},
    {"capture"},
    {"hosts"},
    {"proposals"},
    {"rules"},
    {"store"},
    {"skills"},
    {"safety"},
    {"config"},
    {"text", "sqlite", "clock"},
    {"errors", "__init__", "__version__"},
]
ROW_OF = {name: number for number, row in enumerate(ROWS) for name in row}
MODULES = {path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import would escape this check"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def callers_of(*names):
    return {
        module
        for module, tree in MODULES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", None)) in names
    }


def test_a_folder_imports_only_from_the_rows_below_it():
    upward = [
        (module, parts[1])
        for module, tree in MODULES.items()
        for own in [module.split("/")[0].removesuffix(".py")]
        for parts in imports(tree)
        if parts[0] == PACKAGE.name and parts[1] != own and ROW_OF[parts[1]] <= ROW_OF[own]
    ]
    assert upward == []


def test_the_protocol_stays_at_the_edge():
    users = {module for module, tree in MODULES.items() if any(p[0] in ("mcp", "mcp_types") for p in imports(tree))}
    assert {module for module in users if not module.startswith("server/")} == {"cli/demo.py"}


@pytest.mark.parametrize(
    ("calls", "allowed"),
    [
        (("stage", "swap"), {"proposals/journal.py"}),
        (("Journal",), {"proposals/workshop.py"}),
        (("write_text", "write_bytes"), {"cli/demo.py", "hook/failures.py", "setup/files.py"}),
    ],
)
def test_only_the_workshop_writes_a_skill(calls, allowed):
    assert set() < callers_of(*calls) <= allowed
