import os
import sys

import pytest

from skill_workshop_mcp.hosts.launch import Launch, starts_own_server
from tests.setup.wired import write

SERVE = ["-P", "-m", "skill_workshop_mcp", "serve"]


def program(path):
    write(path, "").chmod(0o755)
    return str(path)


@pytest.mark.parametrize("interpreter", ["elsewhere/python3", "elsewhere/pypy3", "project/.venv/bin/python"])
def test_what_setup_writes_is_the_own_server(interpreter, workspace, monkeypatch):
    monkeypatch.setattr(sys, "executable", program(workspace.parent / interpreter))
    assert starts_own_server(Launch(workspace).command("serve"), workspace)


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("skill-workshop", ["serve"], True),
        ("skill-workshop-mcp", [], True),
        ("skill-workshop-mcp", ["--profile", "trusted"], True),
        ("python3.12", SERVE, True),
        ("skill-workshop", ["apply", "1234"], False),
        ("python3", SERVE[1:], False),
        ("python3", ["-c", "print()", *SERVE], False),
        ("sh", ["-c", "skill-workshop serve"], False),
    ],
)
def test_an_installed_program_counts_only_when_it_serves(name, arguments, expected, workspace, tmp_path):
    assert starts_own_server([program(tmp_path / "bin" / name), *arguments], workspace) is expected


@pytest.mark.skipif(os.name == "nt", reason="needs links, and programs without an extension")
def test_a_program_in_the_repository_never_counts(workspace, tmp_path, monkeypatch):
    planted = program(workspace / "bin/skill-workshop")
    (link := tmp_path / "skill-workshop").symlink_to(planted)
    program(tmp_path / "bin/skill-workshop")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(workspace / "bin"))
    spellings = (planted, str(link), "skill-workshop", "bin/skill-workshop", "../project/bin/skill-workshop")
    assert [name for name in spellings if starts_own_server([name, "serve"], workspace)] == []
