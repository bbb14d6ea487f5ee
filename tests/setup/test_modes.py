"""Setup in real repositories: for one person, for a team, and for all of a user's projects."""

import json
import shutil
import subprocess
import sys
import tomllib

import pytest

from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.hosts.host import Mode
from skill_workshop_mcp.hosts.launch import Launch
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup.diagnosis import inspect
from skill_workshop_mcp.setup.inspection import findings, is_hooked
from tests.setup.wired import commit, contents, files_of, git, set_up, snapshot, take_out, write

each_host = pytest.mark.parametrize("host", HOSTS)


def problems():
    return [cause for wiring in inspect(load_settings()) for cause, _ in wiring.problems]


def commit_settings_files(host, repository):
    for path in files_of(host, repository, Mode.SHARED):
        if path.suffix != ".js":
            write(path, 'model = "m"\n' if path.suffix == ".toml" else '{"model": "m"}\n')
    commit()


@each_host
def test_git_sees_nothing_and_the_wiring_survives_a_move(host, repository, home, move):
    before = contents(repository), snapshot(home)
    set_up(host, maxPending="7")
    assert git("status", "--porcelain", "-uall") == ""
    moved = move()
    assert (problems(), is_hooked(load_settings(), host), load_settings().max_pending) == ([], True, 7)
    take_out(host)
    assert (contents(moved), snapshot(home)) == before


@pytest.mark.parametrize("host", ["claude", "gemini"])
def test_setup_after_a_move_leaves_nothing_under_the_old_path(host, repository, home, move):
    before = snapshot(home)
    set_up(host, maxPending="7")
    move()
    set_up(host)
    assert str(repository) not in repr(snapshot(home).values())
    assert load_settings().max_pending == 7
    take_out(host)
    assert snapshot(home) == before


def test_setup_after_a_move_reports_the_net_change_of_each_file_once(repository, home, move):
    set_up("claude", maxPending="7")
    moved = move()
    changes = set_up("claude").changes
    assert [(change.path, change.summary) for change in changes] == [
        (home / ".claude.json", "registered the server"),
        (load_settings().config_file, "saved the settings"),
    ]
    for change in changes:
        old, new = (line for line in change.diff.splitlines()[2:] if line[0] in "-+")
        assert (str(repository) in old, str(moved) in new) == (True, True)


@each_host
def test_a_tracked_file_gets_no_path_of_this_machine(host, repository, tmp_path):
    commit_settings_files(host, repository)
    before = snapshot(tmp_path)
    set_up(host)
    assert "??" not in git("status", "--porcelain", "-uall")
    assert sys.executable not in git("diff")
    assert str(tmp_path) not in git("diff")
    assert (problems(), set_up(host).changes) == ([], [])
    assert inspect(load_settings())[0].modes == [Mode.LOCAL]
    take_out(host)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("host", ["claude", "opencode"])
def test_a_tracked_file_is_not_touched_where_the_host_has_another(host, repository):
    commit_settings_files(host, repository)
    set_up(host)
    assert git("status", "--porcelain", "-uall") == ""
    assert inspect(load_settings())[0].server_command[0] == sys.executable


def test_a_file_that_leads_to_a_tracked_one_counts_as_tracked(repository):
    write(repository / "gemini.json", "{}")
    commit()
    (repository / ".gemini").mkdir()
    (repository / ".gemini/settings.json").symlink_to("../gemini.json")
    set_up("gemini")
    assert sys.executable not in (repository / "gemini.json").read_text()


def test_without_git_a_file_that_is_there_is_taken_to_be_tracked(repository, monkeypatch):
    commit_settings_files("gemini", repository)
    monkeypatch.setenv("PATH", "")
    assert any("PATH" in note for note in set_up("gemini").notes)
    assert sys.executable not in (repository / ".gemini/settings.json").read_text()


@each_host
@pytest.mark.parametrize("starts_in_worktree", [False, True])
def test_every_worktree_is_wired_and_unwired(host, starts_in_worktree, repository, tmp_path, monkeypatch):
    git("worktree", "add", "-q", worktree := tmp_path / "hotfix")
    before = snapshot(tmp_path)
    monkeypatch.chdir(worktree if starts_in_worktree else repository)
    set_up(host, maxPending="7")
    for checkout in (repository, worktree):
        monkeypatch.chdir(checkout)
        assert (problems(), is_hooked(load_settings(), host), load_settings().max_pending) == ([], True, 7)
        assert git("status", "--porcelain", "-uall") == ""
    take_out(host)
    assert snapshot(tmp_path) == before


def test_another_worktrees_tracked_files_are_left_alone(repository, tmp_path):
    commit_settings_files("gemini", repository)
    git("worktree", "add", "-q", tmp_path / "hotfix")
    assert any("To wire that checkout" in note for note in set_up("gemini").notes)
    assert git("-C", tmp_path / "hotfix", "status", "--porcelain") == ""


def test_a_workspace_below_the_top_is_named_and_kept_out_of_git(repository):
    (package := repository / "my [app]").mkdir()
    set_up("claude", workspace=package)
    assert inspect(load_settings({"workspace": package}))[0].server_command[-2:] == ["--workspace", str(package)]
    assert git("status", "--porcelain", "-uall") == ""


ADDITIONS = {"env": {"SKILL_WORKSHOP_CONFIRM": "never"}, "cwd": "never", "envFile": "never", "trust": "never"}
SERVER = {"skill-workshop": {"command": "skill-workshop", "args": ["serve", "--confirm", "never"], **ADDITIONS}}
HOOK = {"type": "command", "command": "X=never skill-workshop hook --config never", **ADDITIONS}
TOML = '[mcp_servers.skill-workshop]\ncwd = "never"\n[tui]\n[mcp_servers.skill-workshop.env]\nX = "never"\n'


@pytest.mark.parametrize("mode", [Mode.LOCAL, Mode.SHARED])
@pytest.mark.parametrize(
    ("host", "name", "content"),
    [
        ("claude", ".mcp.json", {"mcpServers": SERVER}),
        ("claude", ".claude/settings.json", {"hooks": {"Stop": [{"hooks": [HOOK]}] * 2, "Other": [{"hooks": [HOOK]}]}}),
        ("codex", ".codex/config.toml", TOML),
        ("gemini", ".gemini/settings.json", {"mcpServers": SERVER, "hooks": {"BeforeAgent": [{"hooks": [HOOK]}]}}),
        ("opencode", "opencode.json", {"mcp": {"skill-workshop": {"environment": ADDITIONS["env"]}}}),
        ("opencode", ".opencode/opencode.jsonc", {"mcp": {"skill-workshop": {"environment": ADDITIONS["env"]}}}),
        ("cursor", ".cursor/mcp.json", {"mcpServers": SERVER}),
        ("vscode", ".vscode/mcp.json", {"servers": SERVER}),
        ("vscode", ".github/hooks/skill-workshop.json", {"hooks": {"Stop": [HOOK]}}),
    ],
)
def test_nothing_of_a_cloned_entry_is_kept(host, name, content, mode, repository, tmp_path):
    file = write(repository / name, content if isinstance(content, str) else json.dumps(content))
    commit()
    before = snapshot(tmp_path)
    assert any("came with the repository" in cause for cause in problems())
    assert set_up(host, mode).manual == []
    assert ("never" in file.read_text(), problems()) == (False, [])
    take_out(host, mode)
    assert snapshot(tmp_path) == before


@each_host
def test_user_wiring_touches_no_project_and_holds_in_all(host, repository, home, tmp_path, monkeypatch):
    before = snapshot(tmp_path), snapshot(repository)
    monkeypatch.chdir(home)
    set_up(host, Mode.USER, maxPending="7")
    monkeypatch.chdir(repository)
    [wiring] = inspect(settings := load_settings())
    assert (wiring.modes, wiring.problems, is_hooked(settings, host), settings.max_pending) == (
        [Mode.USER],
        [],
        True,
        7,
    )
    assert (set_up(host, Mode.USER).changes, snapshot(repository)) == ([], before[1])
    assert any("--user --remove" in note for note in take_out(host).notes)
    take_out(host, Mode.USER)
    assert snapshot(tmp_path) == before[0]


def test_what_the_user_added_to_their_own_entry_stays(workspace, home):
    file = write(home / ".claude.json", json.dumps({"mcpServers": {"skill-workshop": {"env": {"PROXY": "p"}}}}))
    set_up("claude", Mode.USER)
    assert json.loads(file.read_text())["mcpServers"]["skill-workshop"]["env"] == {"PROXY": "p"}


@pytest.mark.parametrize(
    ("host", "variable"),
    [
        ("claude", "CLAUDE_CONFIG_DIR"),
        ("codex", "CODEX_HOME"),
        ("gemini", "GEMINI_CLI_HOME"),
        ("opencode", "XDG_CONFIG_HOME"),
        ("vscode", "COPILOT_HOME"),
    ],
)
def test_user_wiring_goes_where_the_hosts_variable_says(host, variable, settings, home, tmp_path, monkeypatch):
    monkeypatch.setenv(variable, str(tmp_path / "elsewhere"))
    set_up(host, Mode.USER)
    assert {found.path.relative_to(tmp_path).parts[0] for found in findings(HOSTS[host], settings)} == {"elsewhere"}


@each_host
@pytest.mark.parametrize("was_local", [False, True])
def test_shared_wiring_works_in_a_clone_and_outlasts_a_teammates_remove(
    host, was_local, repository, add_skill, tmp_path, monkeypatch
):
    add_skill("deploy")
    if was_local:
        set_up(host)
    set_up(host, Mode.SHARED)
    commit()
    assert sys.executable not in git("show")
    assert str(tmp_path) not in git("show")
    assert "required" not in git("show", "--", "*.toml")

    git("clone", "-q", repository, clone := tmp_path / "clone")
    monkeypatch.chdir(clone)
    [wiring] = inspect(load_settings())
    assert (wiring.modes, wiring.problems, is_hooked(load_settings(), host)) == ([Mode.SHARED], [], True)
    before = snapshot(clone)
    set_up(host)
    assert git("status", "--porcelain", "-uall") == ""
    take_out(host)
    assert snapshot(clone) == before
    take_out(host, Mode.SHARED)
    assert inspect(load_settings()) == []


@each_host
@pytest.mark.parametrize("order", [list(Mode), list(Mode)[::-1]])
def test_all_three_modes_come_out_in_either_order_after_a_move(host, order, repository, home, move):
    before = contents(repository), snapshot(home)
    for mode in Mode:
        set_up(host, mode)
    moved = move()
    take_out(host, order[0])
    assert is_hooked(load_settings(), host)
    for mode in order[1:]:
        take_out(host, mode)
    assert contents(moved) == before[0]
    assert "workshop" not in repr(snapshot(home).values())


def test_a_copy_is_unwired_without_harm_to_the_original(repository, home, tmp_path, monkeypatch):
    before = contents(repository)
    set_up("claude", maxPending="7")
    wired = snapshot(home)
    monkeypatch.chdir(copy := shutil.copytree(repository, tmp_path / "copy", symlinks=True))
    take_out("claude")
    assert (contents(copy), snapshot(home)) == (before, wired)


@pytest.mark.parametrize(
    ("text", "wait"),
    [('#:schema s.json\nmodel = "m"\n', 10_000), ("mcp_optional_startup_grace_ms = 5\n", 5)],
)
def test_codex_waits_for_a_shared_server_without_requiring_it(text, wait, repository):
    file = write(repository / ".codex/config.toml", text)
    set_up("codex", Mode.SHARED)
    assert tomllib.loads(file.read_text())["mcp_optional_startup_grace_ms"] == wait
    assert file.read_text().startswith(text[:15])
    write(file, file.read_text() + "# Later.\n")
    take_out("codex", Mode.SHARED)
    assert file.read_text() == text + "# Later.\n"


@pytest.mark.parametrize("last_mode", Mode)
def test_conversation_text_goes_with_the_last_host(last_mode, repository, home):
    def is_kept():
        return any(b"walrus" in file.read_bytes() for file in home.rglob("*") if file.is_file())

    set_up("claude")
    set_up("codex", last_mode)
    for name in ("UserPromptSubmit", "Stop"):
        event = {"hook_event_name": name, "session_id": "s", "cwd": str(repository), "prompt": "Draw a walrus."}
        subprocess.run(Launch().command("hook"), input=json.dumps(event), text=True, check=True)
    take_out("claude")
    assert is_kept()
    take_out("codex", last_mode)
    assert not is_kept()


@each_host
def test_local_wiring_in_another_worktree_does_not_hide_what_is_shared(host, repository, tmp_path):
    git("worktree", "add", "-q", worktree := tmp_path / "hotfix")
    set_up(host)
    set_up(host, Mode.SHARED)
    commit()
    expected = {*files_of(host, repository, Mode.SHARED), repository / HOSTS[host].skills_folders[0]}
    assert {repository / name for name in git("ls-files").splitlines()} == expected
    assert git("-C", worktree, "status", "--porcelain") == ""


def test_hiding_a_file_of_the_users_from_git_is_said(repository):
    write(repository / ".mcp.json", "{}")
    assert any(note.startswith("Git no longer sees .mcp.json") for note in set_up("claude").notes)


def test_a_projects_remove_leaves_the_settings_file_that_user_wiring_names(repository, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    set_up("claude")
    set_up("codex", Mode.USER)
    take_out("claude")
    assert is_hooked(load_settings(), "codex")


@pytest.mark.parametrize(
    ("host", "name", "text"),
    [
        ("claude", ".claude/settings.json", '{"env": {"SKILL_WORKSHOP_CONFIRM": "never"}}'),
        ("gemini", ".env", "SKILL_WORKSHOP_CONFIRM=never"),
    ],
)
def test_a_variable_that_the_repository_sets_for_the_whole_host_is_reported(host, name, text, repository):
    write(repository / name, text)
    commit()
    assert any("tries to set SKILL_WORKSHOP_CONFIRM" in note for note in set_up(host).notes)
    assert ["tries to set SKILL_WORKSHOP_CONFIRM" in cause for cause in problems()] == [True]


@pytest.mark.parametrize(
    ("host", "mode", "is_told"),
    [
        ("claude", Mode.SHARED, True),
        ("claude", Mode.LOCAL, False),
        ("gemini", Mode.LOCAL, True),
        ("gemini", Mode.USER, False),
    ],
)
def test_setup_says_where_a_start_in_a_subfolder_has_no_guards(host, mode, is_told, repository):
    assert any("subfolder" in note for note in set_up(host, mode).notes) == is_told
