"""Wiring as version 0.1 wrote it: two events, the workspace named, and machine paths in tracked files too."""

import json
import shlex
import sys
from dataclasses import asdict

import pytest
from platformdirs import user_state_path

from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.config.identity import path_key
from skill_workshop_mcp.hosts.host import Mode
from skill_workshop_mcp.hosts.launch import Launch
from skill_workshop_mcp.setup.diagnosis import inspect
from skill_workshop_mcp.setup.inspection import is_hooked
from skill_workshop_mcp.setup.receipt import Undo
from tests.setup.wired import commit, contents, git, set_up, snapshot, take_out, write

TEAMS_SERVERS = '{"mcpServers":{"docs":{"command":"x"}}}\n'


@pytest.fixture
def before(repository):
    """What was there before the old setup, which this then makes."""
    servers = write(repository / ".mcp.json", TEAMS_SERVERS)
    commit()
    before = contents(repository)
    program, *arguments = Launch(repository).command("serve")
    entries = {"docs": {"command": "x"}, "skill-workshop": {"command": program, "args": arguments}}
    write(servers, json.dumps({"mcpServers": entries}))
    groups = [{"hooks": [{"type": "command", "command": shlex.join(Launch(repository).command("hook"))}]}]
    hooks = write(
        repository / ".claude/settings.local.json", json.dumps({"hooks": {"UserPromptSubmit": groups, "Stop": groups}})
    )
    (repository / "skills").mkdir()
    (repository / ".claude/skills").symlink_to("../skills")
    undos = {servers: Undo.between(TEAMS_SERVERS, servers.read_text()), hooks: Undo.between(None, hooks.read_text())}
    receipt = {
        "undos": {str(path): asdict(undo) for path, undo in undos.items()},
        "bridges": {".claude/skills": {"skills_dir": "skills", "is_one_link": True, "users_links": []}},
        "created_folders": [str(repository / ".claude"), str(repository / "skills")],
        "saved": {},
    }
    write(user_state_path() / f"skill-workshop/{path_key(repository)}.setup", json.dumps(receipt))
    return before


@pytest.mark.parametrize("moves", [False, True])
@pytest.mark.parametrize("upgrades", [False, True])
def test_it_is_upgraded_and_removed_exactly(before, repository, home, move, moves, upgrades):
    folder = move() if moves else repository
    assert is_hooked(load_settings(), "claude")
    if upgrades:
        set_up("claude")
        assert (git("status", "--porcelain", "-uall"), inspect(load_settings())[0].problems) == ("", [])
    take_out("claude")
    assert (contents(folder), snapshot(home), list(home.rglob("*.setup"))) == (before, {}, [])


def test_doctor_names_each_fault_of_it(before, move):
    move()
    problems = inspect(load_settings())[0].problems
    for words in ("no hook for SessionStart, SubagentStart, PreToolUse", "another workspace", "path of one machine"):
        assert any(words in cause for cause, _ in problems)
    assert {fix for _, fix in problems} == {"Run `skill-workshop setup claude`."}


@pytest.mark.parametrize(("mode", "flag"), [(Mode.LOCAL, ""), (Mode.SHARED, " --shared"), (Mode.USER, " --user")])
def test_an_outdated_plugin_is_noticed_and_replaced(mode, flag, settings):
    [plugin] = [change.path for change in set_up("opencode", mode).changes if change.path.suffix == ".js"]
    write(plugin, plugin.read_text() + "// An older one.\n")
    assert [fix for _, fix in inspect(settings)[0].problems] == [f"Run `skill-workshop setup opencode{flag}`."]
    set_up("opencode", mode)
    assert inspect(settings)[0].problems == []


def test_the_advice_keeps_a_settings_file_that_was_named(workspace, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    set_up("cursor", config=tmp_path / "mine.json5")
    assert {fix.split()[-2] for _, fix in inspect(settings)[0].problems} == {"--config"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".claude/settings.local.json", '{"hooks": {"Stop": [{"hooks": [{"command": "skill-workshop hook"}]}]}}'),
        (".claude/settings.local.json", '{"hooks": {"UserPromptSubmit": [{"command": "/gone/skill-workshop hook"}]}}'),
        (
            ".claude/settings.local.json",
            '{"hooks": {"UserPromptSubmit": [{"command": "skill-workshop hook --workspace /"}]}}',
        ),
        (
            ".claude/settings.local.json",
            '{"hooks": {"UserPromptSubmit": [{"command": "/a\\u0000/skill-workshop hook"}]}}',
        ),
        (".claude/settings.local.json", '{"hooks": {"UserPromptSubmit": "skill-workshop hook"'),
        (".claude/settings.local.json", '{"hooks": [1]}'),
        (".claude/settings.json", '{"disableAllHooks": true}'),
    ],
)
def test_a_hook_that_will_give_no_rules_does_not_count(workspace, settings, name, text):
    set_up("claude")
    write(workspace / name, text)
    assert not is_hooked(settings, "claude")


def test_a_hook_counts_only_for_its_host_and_where_that_reads_it(workspace, settings, monkeypatch):
    set_up("claude", Mode.SHARED)
    assert [is_hooked(settings, host) for host in ("claude", "codex", "emacs")] == [True, False, False]
    (workspace / "src").mkdir()
    monkeypatch.chdir(workspace / "src")
    assert not is_hooked(settings, "claude")
