import os
from contextlib import ExitStack
from pathlib import Path

import hypothesis
import pytest

from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.proposals.workshop import Workshop

hypothesis.settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
hypothesis.settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch) -> Path:
    """Every test gets its own home folder, and none of the developer's settings."""
    folder = tmp_path / "home"
    folder.mkdir()
    for name in list(os.environ):
        if name.startswith(("SKILL_WORKSHOP_", "XDG_")) or name in (
            "CLAUDE_CONFIG_DIR",
            "CODEX_HOME",
            "COPILOT_HOME",
            "GEMINI_CLI_HOME",
            "VISUAL",
        ):
            monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture
def workspace(tmp_path, monkeypatch) -> Path:
    """An empty repository, which is also the working directory."""
    folder = tmp_path / "project"
    (folder / ".git").mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder.resolve()


@pytest.fixture
def settings(workspace):
    return load_settings()


@pytest.fixture
def add_skill(workspace):
    """Write a skill by hand, and return its `SKILL.md`."""

    def add(path, body="## Workflow\n\n- Run the tests.\n", description="Use when testing.") -> Path:
        file = workspace / "skills" / path / "SKILL.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(f"---\nname: {file.parent.name}\ndescription: {description}\n---\n\n{body}".encode())
        return file

    return add


@pytest.fixture
def add_rules(add_skill):
    """Write `learned-workflows` by hand, with each text as a list item."""
    return lambda *rules: add_skill("learned-workflows", "## Standing rules\n\n" + "".join(f"- {r}\n" for r in rules))


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def open_workshop(workspace):
    """Open a workshop with some settings changed. It is closed after the test."""
    with ExitStack() as stack:
        yield lambda **flags: stack.enter_context(Workshop(load_settings(flags), actor="the test"))
