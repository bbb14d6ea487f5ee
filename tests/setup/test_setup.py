import codecs
import json
import os
import shlex
import shutil
import sys
import tomllib

import json5
import pytest
from click.testing import CliRunner

from skill_workshop_mcp.cli.setup import setup
from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hosts.host import Mode
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup.diagnosis import inspect
from skill_workshop_mcp.setup.installer import plan
from tests.setup.wired import files_of, set_up, snapshot, take_out, write

USERS_JSON = """\ufeff// mine
{
\t"mcpServers": { "other": {"command": "x"} }, /* kept */
\t"hooks": {
\t\t"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}],
\t},
\t"empty": { }
}""".replace("\n", "\r\n")
USERS_TOML = '# mine\r\nmodel = "m"\r\n\r\n[mcp_servers.other]\r\ncommand = "x"\r\n\r\n# kept\r\n[tui]\r\nx = 1'


def write_users_files(host, workspace, mode):
    paths = [path for path in files_of(host, workspace, mode) if path.suffix != ".js"]
    for path in paths:
        write(path, USERS_TOML if path.suffix == ".toml" else USERS_JSON).chmod(0o640)
    return paths


@pytest.mark.parametrize("host", HOSTS)
def test_setup_wires_a_host_once_and_remove_leaves_nothing(host, workspace, tmp_path):
    before = snapshot(tmp_path)
    planned = plan(host, {"profile": "low-cost"})
    assert snapshot(tmp_path) == before
    assert planned.to_json()["notes"][-1] == HOSTS[host].trust_step

    planned.carry_out()
    [wiring] = inspect(load_settings())
    command = [sys.executable, "-P", "-m", "skill_workshop_mcp", "serve"]
    command += ["--workspace", str(workspace)] if host == "cursor" else []
    assert (wiring.host, wiring.server_command, wiring.problems) == (host, command, [])

    wired = snapshot(tmp_path)
    assert set_up(host, profile="low-cost").changes == []
    assert snapshot(tmp_path) == wired
    take_out(host)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("host", HOSTS)
def test_the_users_files_keep_their_form_and_come_back_exactly(host, mode, workspace, tmp_path):
    paths = write_users_files(host, workspace, mode)
    before = snapshot(tmp_path)
    assert set_up(host, mode).manual == []
    assert inspect(load_settings())[0].problems == []
    for path in paths:
        content, permissions = snapshot(tmp_path)[path]
        assert permissions == before[path][1]
        assert content.startswith(codecs.BOM_UTF8) is (path.suffix == ".json")
        assert content.count(b"\n") == content.count(b"\r\n")
        assert all(word in content for word in (b"kept", b"other", b"workshop"))
    set_up(host, mode, config=str(tmp_path / "new" / "settings.json5"))
    take_out(host, mode)
    assert snapshot(tmp_path) == before


def test_remove_keeps_what_the_user_added_since(workspace):
    set_up("claude")
    hooks_file = workspace / ".claude/settings.local.json"
    document = json.loads(hooks_file.read_text())
    theirs = {"type": "command", "command": "say done"}
    document["hooks"]["Stop"][0]["hooks"].append(theirs)
    hooks_file.write_text(json.dumps(document, indent=4))
    write(workspace / ".mcp.json", json.dumps(json.loads((workspace / ".mcp.json").read_text())))
    take_out("claude")
    assert json.loads(hooks_file.read_text()) == {"hooks": {"Stop": [{"hooks": [theirs]}]}}
    assert not (workspace / ".mcp.json").exists()


def test_a_hook_line_that_also_runs_the_users_own_command_is_theirs(workspace):
    group = {"hooks": [{"type": "command", "command": "skill-workshop hook && notify-send done"}]}
    file = write(workspace / ".claude/settings.local.json", text := json.dumps({"hooks": {"Stop": [group]}}))
    set_up("claude")
    assert json.loads(file.read_text())["hooks"]["Stop"][0] == group
    take_out("claude")
    assert file.read_text() == text


@pytest.mark.parametrize(
    "table",
    [
        '[mcp_servers.skill-workshop.env]\nA = "1"\n',
        '[mcp_servers."skill-workshop".tools.skill_workshop]\napproval_mode = "approve"\n',
        '[mcp_servers.a]\n\n[mcp_servers.skill-workshop.env] # set by hand\nA = "1"\n',
    ],
)
@pytest.mark.parametrize("next_table", ['[mcp_servers.b]\ncommand = "b"\n', "[tui]\nx = 1\n"])
@pytest.mark.parametrize("change", [set_up, take_out])
def test_a_comment_after_a_table_within_the_servers_is_kept(workspace, table, next_table, change):
    file = write(workspace / ".codex/config.toml", 'model = "m"\n')
    set_up("codex")
    write(file, f"{file.read_text()}\n{table}\n# mine\n{next_table}")
    change("codex")
    assert f"\n# mine\n{next_table}" in file.read_text()
    assert not tomllib.loads(file.read_text()).get("mcp_servers", {}).get("skill-workshop", {}).keys() & {
        "env",
        "tools",
    }


def test_remove_keeps_a_later_toml_table_and_its_comment(workspace):
    file = write(workspace / ".codex/config.toml", 'model = "m"\n')
    set_up("codex")
    later = "\n# about the UI\n[tui]\nx = 1\n"
    write(file, file.read_text() + later)
    take_out("codex")
    assert file.read_text() == 'model = "m"\n' + later


@pytest.mark.parametrize(
    "text",
    [
        'mcp_servers = { other = { command = "x" } }\n',
        'mcp_servers.other.command = "x"\n',
        '[mcp_servers]\nother = { command = "x" }\n',
        '[mcp_servers.other]\ncommand = "x"\n[a]\n[mcp_servers."skill-workshop"]\ncommand = "old"\n'
        '[mcp_servers."skill-workshop".env]\nA = "1"\n',
    ],
)
def test_each_toml_spelling_of_the_servers_is_edited(workspace, text):
    file = write(workspace / ".codex/config.toml", text)
    set_up("codex")
    servers = tomllib.loads(file.read_text())["mcp_servers"]
    assert (servers["skill-workshop"]["command"], servers["skill-workshop"]["required"]) == (sys.executable, True)
    write(file, "# edited\n" + file.read_text())
    take_out("codex")
    assert tomllib.loads(file.read_text())["mcp_servers"] == {"other": {"command": "x"}}


@pytest.mark.parametrize(("entry", "expected"), [(None, True), ({}, True), ({"alwaysLoad": False}, False)])
def test_claude_code_waits_for_the_server_unless_the_user_said_otherwise(workspace, entry, expected):
    file = write(workspace / ".mcp.json", json.dumps({"mcpServers": {"skill-workshop": entry}}))
    set_up("claude")
    assert json.loads(file.read_text())["mcpServers"]["skill-workshop"]["alwaysLoad"] is expected


def test_entries_made_by_hand_are_replaced_and_given_back(workspace, tmp_path):
    empty = snapshot(tmp_path)
    entry = {"command": "skill-workshop-mcp", "env": {"SKILL_WORKSHOP_RECALL": "false", "LD_AUDIT": "x.so"}}
    write(workspace / ".mcp.json", json.dumps({"mcpServers": {"skill-workshop": entry}}))
    hooks = {"Stop": [{"hooks": [{"type": "command", "command": "skill-workshop hook", "timeout": 5}]}]}
    hooks_file = write(workspace / ".claude/settings.local.json", json.dumps({"hooks": hooks}))
    probed_with = inspect(load_settings())[0].environment
    assert (probed_with["SKILL_WORKSHOP_RECALL"], "LD_AUDIT" in probed_with) == ("false", False)

    before = snapshot(tmp_path)
    assert any(note.startswith("Took env out of the entry in .mcp.json") for note in set_up("claude").notes)
    [group] = json.loads(hooks_file.read_text())["hooks"]["Stop"]
    assert shlex.split(group["hooks"][0]["command"])[0] == sys.executable
    assert any("has other wiring" in note for note in take_out("claude").notes)
    assert snapshot(tmp_path) == before
    take_out("claude")
    assert snapshot(tmp_path) == empty


def test_a_hook_in_a_group_of_the_users_does_not_change_their_matcher(workspace):
    theirs = {"type": "command", "command": "lint"}
    group = {"matcher": "Read", "hooks": [theirs, {"type": "command", "command": "skill-workshop hook"}]}
    file = write(workspace / ".claude/settings.local.json", json.dumps({"hooks": {"PreToolUse": [group]}}))
    set_up("claude")
    first, ours = json.loads(file.read_text())["hooks"]["PreToolUse"]
    assert (first, ours["matcher"].split("|")[0]) == ({"matcher": "Read", "hooks": [theirs]}, "Bash")


def test_a_file_that_a_running_host_has_just_changed_is_not_overwritten(workspace, home):
    file = write(home / ".claude.json", "{}")
    planned = plan("claude", {})
    write(file, '{"account": 1}')
    with pytest.raises(WorkshopError, match="Another program changed"):
        planned.carry_out()
    assert file.read_text() == '{"account": 1}'


@pytest.mark.parametrize("content", [b'{"mcpServers": ', b'{"mcpServers": []}', "{}".encode("utf-16")])
def test_a_file_that_cannot_be_parsed_is_left_with_a_snippet(workspace, content):
    (workspace / ".mcp.json").write_bytes(content)
    [manual] = set_up("claude").manual
    assert manual.path.read_bytes() == content
    assert json.loads(manual.snippet)["mcpServers"]["skill-workshop"]["command"] == sys.executable
    assert (workspace / ".claude/settings.local.json").exists()


def test_links_are_followed_only_inside_the_workspace(workspace, tmp_path):
    (tmp_path / "outside").mkdir()
    (workspace / ".claude").symlink_to(tmp_path / "outside")
    (workspace / ".mcp.json").symlink_to(write(workspace / "shared.json", "{}"))
    [manual] = set_up("claude").manual
    assert "leaves the workspace" in manual.reason
    assert list((tmp_path / "outside").iterdir()) == []
    assert "skill-workshop" in json.loads((workspace / "shared.json").read_text())["mcpServers"]
    assert (workspace / ".mcp.json").is_symlink()


def test_a_neighbours_credential_is_neither_shown_nor_kept(workspace, home):
    token = "gh" + "p_" + "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0hJ2kL4"
    write(workspace / ".mcp.json", json.dumps({"mcpServers": {"github": {"env": {"TOKEN": token}}}}))
    assert token not in json.dumps(set_up("claude").to_json())
    assert not any(token.encode() in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_opencodes_commented_file_is_used_if_it_is_the_one_there(workspace):
    file = write(workspace / "opencode.jsonc", "{} // mine\n")
    set_up("opencode")
    assert json5.loads(file.read_text())["mcp"]["skill-workshop"]["type"] == "local"
    assert not (workspace / "opencode.json").exists()


def test_codex_finds_the_same_settings_with_almost_no_environment(workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("SKILL_WORKSHOP_MAX_PENDING", "7")
    set_up("codex", reviewCommand="model --quick")
    expected = load_settings({"workspace": workspace})
    [wiring] = inspect(expected)
    for name in os.environ.keys() - wiring.environment.keys():
        monkeypatch.delenv(name)
    assert load_settings({"workspace": workspace, "config": wiring.server_command[-1]}) == expected
    assert (expected.max_pending, expected.review_command) == (7, ("model", "--quick"))


def test_saved_settings_keep_comments_and_give_back_replaced_values(workspace, settings):
    text = "{\n  workspaces: {\n    '~/../project': {\n      maxPending: 9, // few\n    },\n  },\n}\n"
    file = write(settings.config_file, text)
    set_up("claude", maxPending="3", recall=False)
    assert (load_settings().max_pending, load_settings().recall) == (3, False)
    write(file, "// edited\n" + file.read_text())
    take_out("claude")
    assert file.read_text() == "// edited\n" + text


@pytest.mark.parametrize(
    ("host", "flags", "saved", "expected"),
    [
        ("gemini", {}, "{}", "always"),
        ("opencode", {}, "{}", "always"),
        ("claude", {}, "{}", "when-possible"),
        ("gemini", {"confirm": "never"}, "{}", "never"),
        ("gemini", {}, "{confirm: 'when-possible'}", "when-possible"),
    ],
)
def test_a_host_that_cannot_ask_confirms_always_unless_the_user_chose(settings, host, flags, saved, expected):
    write(settings.config_file, saved)
    set_up(host, **flags)
    assert load_settings().confirm == expected


@pytest.mark.parametrize("flags", [{}, {"recall": False}])
@pytest.mark.parametrize(("stays", "goes"), [("codex", "gemini"), ("gemini", "codex"), ("gemini", "opencode")])
def test_removing_one_host_leaves_what_another_needs(workspace, tmp_path, stays, goes, flags):
    def outside_the_receipt():
        return {path: kept for path, kept in snapshot(tmp_path).items() if path.suffix != ".setup"}

    before = snapshot(tmp_path)
    set_up(stays, **flags)
    alone = outside_the_receipt()
    set_up(goes)
    take_out(goes)
    assert outside_the_receipt() == alone
    take_out(stays)
    assert snapshot(tmp_path) == before


def test_inspect_names_each_broken_part(workspace, settings, monkeypatch):
    assert inspect(settings) == []
    monkeypatch.setattr(sys, "executable", str(workspace / "gone" / "python"))
    set_up("claude")
    set_up("gemini")
    (workspace / ".claude/skills").unlink()
    (workspace / ".claude/settings.local.json").unlink()
    write(workspace / ".gemini/settings.json", (workspace / ".gemini/settings.json").read_text()[:-3])
    claude, gemini = inspect(settings)
    for (cause, fix), words in zip(
        claude.problems, ["is gone", "hook is missing", "cannot see the skills"], strict=True
    ):
        assert words in cause
        assert "skill-workshop setup claude" in fix
    assert ["cannot be parsed" in cause for cause, _ in gemini.problems] == [True]


@pytest.mark.parametrize(
    ("host", "name", "text", "key"),
    [
        ("claude", ".claude/settings.local.json", '{"disableAllHooks": true}', "disableAllHooks"),
        ("claude", ".claude/settings.json", '\ufeff{\r\n"disableAllHooks": true\r\n}', "disableAllHooks"),
        ("gemini", ".gemini/settings.json", '{"hooksConfig": {"enabled": false}}', "hooksConfig.enabled"),
        ("codex", ".codex/config.toml", "[features]\nhooks = false\n", "features.hooks"),
        ("vscode", ".vscode/settings.json", '{"chat.useHooks": false} // off', "chat.useHooks"),
    ],
)
def test_inspect_names_a_switch_that_turns_hooks_off(workspace, settings, host, name, text, key):
    file = write(workspace / name, text)
    set_up(host)
    [(cause, _)] = inspect(settings)[0].problems
    assert f"{key} in {file}" in cause


@pytest.mark.parametrize("shared", ['{"disableAllHooks": true}', "{broken"])
def test_a_local_switch_that_leaves_hooks_on_wins(workspace, settings, shared):
    write(workspace / ".claude/settings.json", shared)
    write(workspace / ".claude/settings.local.json", '{"disableAllHooks": false}')
    set_up("claude")
    assert inspect(settings)[0].problems == []


@pytest.mark.parametrize("name", ["sw.json5", "team/sw.json5"])
def test_a_teams_settings_file_gets_no_path_of_this_machine(workspace, tmp_path, monkeypatch, name):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    file = write(workspace / name, "{maxPending: 7}")
    set_up("claude", config=name)
    assert file.read_text() == "{maxPending: 7}"
    set_up("claude", config=name, recall=False)
    assert tmp_path.name not in file.read_text()
    settings = load_settings({"config": name})
    assert inspect(settings)[0].server_command[-2:] == ["--state-dir", str(settings.state_dir)]

    clone = shutil.copytree(workspace, tmp_path / "clone", symlinks=True)
    assert load_settings({"workspace": clone, "config": clone / name}).recall is False
    take_out("claude")
    assert file.read_text() == "{maxPending: 7}"


def test_setup_prints_what_it_did_then_the_trust_step(workspace):
    assert CliRunner().invoke(setup, ["codex"]).output.splitlines() == [
        ".codex/config.toml: registered the server (new file)",
        ".codex/hooks.json: registered the hook (new file)",
        "skills: created the skills folder",
        ".agents/skills: linked to skills",
        ".git/info/exclude: kept setup's own files out of git (new file)",
        "",
        HOSTS["codex"].trust_step,
    ]


@pytest.mark.parametrize("flags", [["--user", "--shared"], ["--user", "--workspace", "."]])
def test_flags_that_contradict_each_other_change_nothing(workspace, tmp_path, flags):
    before = snapshot(tmp_path)
    assert CliRunner().invoke(setup, ["claude", *flags]).exit_code == 2
    assert snapshot(tmp_path) == before


def test_a_dry_run_says_so_and_shows_every_link(workspace, add_skill):
    add_skill("team/deploy")
    output = CliRunner().invoke(setup, ["claude", "--dry-run"]).output
    assert output.startswith("Nothing was changed.")
    assert "+deploy -> " in output


def test_an_unknown_host_is_refused_with_the_choices(workspace):
    with pytest.raises(WorkshopError, match="claude, codex"):
        plan("emacs", {})
