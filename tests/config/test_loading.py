import hashlib
import json
from dataclasses import fields
from pathlib import Path

import pytest

from skill_workshop_mcp.config import Settings, load_settings
from skill_workshop_mcp.config.loading import default_config_file
from skill_workshop_mcp.config.options import OPTIONS, as_keys
from skill_workshop_mcp.errors import SettingsError, WorkshopError

pytestmark = pytest.mark.usefixtures("workspace")

# Each key's default, another value, and that value as it is typed.
VALUES = {
    "enabled": (True, False, "false"),
    "autoCapture": (True, False, "0"),
    "approvalPolicy": ("pending", "auto", " Auto "),
    "reviewMode": ("hybrid", "llm", "llm"),
    "reviewInterval": (15, 200, "200"),
    "reviewMinToolCalls": (8, 1, "1"),
    "reviewTimeoutMs": (45000, 5000, "5000"),
    "maxPending": (50, 7, "7"),
    "maxSkillBytes": (40000, 1024, "1024"),
    "confirm": ("when-possible", "always", "always"),
    "skillsDir": ("skills", ".claude/skills", ".\\.claude\\skills/"),
    "reviewCommand": ([], ["my model", "-p"], '"my model" -p'),
    "recall": (True, False, "OFF"),
    "recallBudget": (8000, 4000, "4000"),
}


def save(content, file=None):
    file = file or default_config_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
    return file


def test_the_defaults():
    assert as_keys(load_settings()) == {key: default for key, (default, _, _) in VALUES.items()}


def test_every_setting_has_an_option():
    paths = {"workspace", "state_dir", "config_file", "workspace_was_guessed", "sought_from"}
    assert {field.name for field in fields(Settings)} - paths == {option.attribute for option in OPTIONS}


@pytest.mark.parametrize("option", OPTIONS, ids=lambda option: option.key)
def test_each_key_is_a_flag_a_variable_and_a_line_in_the_file(option, monkeypatch, tmp_path):
    _, value, typed = VALUES[option.key]
    file = save({option.key: value}, tmp_path / "named.json5")
    assert as_keys(load_settings({"config": file}))[option.key] == value
    assert as_keys(load_settings({option.key: typed}))[option.key] == value
    monkeypatch.setenv(option.variable, typed)
    assert as_keys(load_settings())[option.key] == value


def test_flag_beats_variable_beats_workspace_entry_beats_file(workspace, monkeypatch):
    overrides = {f"{workspace}/": {"maxPending": 2}, str(workspace.parent): {"maxPending": 9}}
    save({"maxPending": 1, "recall": False, "workspaces": overrides})
    monkeypatch.setenv("SKILL_WORKSHOP_MAX_PENDING", "")
    assert (load_settings().max_pending, load_settings().recall) == (2, False)
    monkeypatch.setenv("SKILL_WORKSHOP_MAX_PENDING", "3")
    assert load_settings({"maxPending": None}).max_pending == 3
    assert load_settings({"maxPending": 4}).max_pending == 4


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        ("conservative", (False, "pending", "off")),
        ("review-first", (True, "pending", "hybrid")),
        ("trusted", (True, "auto", "hybrid")),
        ("low-cost", (True, "pending", "heuristic")),
    ],
)
def test_a_profile_beats_weaker_sources_and_yields_to_a_key_beside_it(profile, expected):
    save({"autoCapture": False, "approvalPolicy": "auto", "reviewMode": "llm"})
    settings = load_settings({"profile": profile})
    assert (settings.auto_capture, settings.approval_policy, settings.review_mode) == expected
    assert load_settings({"profile": profile, "reviewMode": "llm"}).review_mode == "llm"


@pytest.mark.parametrize(("outer", "inner"), [(True, True), (False, True), (True, False)])
def test_openclaws_file_is_read_and_either_switch_turns_it_off(outer, inner):
    entry = {"enabled": outer, "config": {"enabled": inner, "approvalPolicy": "auto"}}
    save({"gateway": {"port": 1}, "plugins": {"entries": {"other": 1, "skill-workshop": entry}}})
    assert (load_settings().enabled, load_settings().approval_policy) == (outer and inner, "auto")


@pytest.mark.parametrize("text", ["// mine\n{maxPending: 7,}\n", "\ufeff// mine\r\n{\r\n 'maxPending': 7\r\n}\r\n\r\n"])
def test_the_file_is_json5_as_any_editor_saves_it(text):
    save(text)
    assert load_settings().max_pending == 7


@pytest.mark.parametrize("text", ["", "\ufeff\r\n", "{/* maxPending: 7 */}"])
def test_a_file_that_sets_nothing_gives_the_defaults(text):
    save(text)
    assert load_settings().max_pending == 50


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{maxPending: 201}", r"maxPending cannot be 201 .*1\.\.200"),
        ("{maxPending: true}", "maxPending cannot be true"),
        ("{enabled: 'no'}", 'enabled cannot be "no" .*true or false'),
        ("{approvalPolicy: 'yes'}", 'approvalPolicy cannot be "yes" .*pending, auto'),
        ("{reviewCommand: 'ollama run'}", "reviewCommand .*a list of arguments"),
        ("{profile: 'fast'}", "profile .*low-cost"),
        ("{maxPendng: 3}", "'maxPendng' = 3 .*maxPending"),
        ("{workspaces: {'../../../project': {recall: 3}}}", "recall cannot be 3"),
        ("{workspaces: []}", "workspaces must be an object"),
        ("{stateDir: 3}", "stateDir cannot be 3"),
        ("{stateDir: 'a\\0'}", "null character"),
        ("{recall: true, recall: false}", "recall"),
        ("{\nrecall true}", "line 2"),
        ("[]", "must be an object"),
        pytest.param("[" * 5000, "Cannot read the settings", id="deep"),
    ],
)
def test_a_bad_file_stops_the_start_and_says_what_is_allowed(text, message):
    save(text)
    with pytest.raises(SettingsError, match=message):
        load_settings()


@pytest.mark.parametrize("path", ["../skills", "/skills", "C:skills", "a/../..", ".", "\\\\host\\share"])
def test_the_skills_folder_stays_inside_the_workspace(path):
    with pytest.raises(SettingsError, match=r"--skills-dir.*inside the workspace"):
        load_settings({"skillsDir": path})


@pytest.mark.parametrize(("name", "text"), [("MAX_PENDING", "many"), ("RECALL", "maybe"), ("REVIEW_COMMAND", "'open")])
def test_a_bad_variable_is_named(monkeypatch, name, text):
    monkeypatch.setenv(f"SKILL_WORKSHOP_{name}", text)
    with pytest.raises(SettingsError, match=f"{text}.*SKILL_WORKSHOP_{name}"):
        load_settings()


@pytest.mark.parametrize(("key", "message"), [("config", "Cannot read"), ("workspace", "not a folder")])
def test_a_named_path_must_exist(key, message):
    with pytest.raises(SettingsError, match=message):
        load_settings({key: "~nobody-here/missing"})


def test_a_file_in_the_workspace_is_read_only_when_named(workspace, monkeypatch):
    file = save({"approvalPolicy": "auto"}, workspace / "config.json5")
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: workspace)
    assert load_settings().approval_policy == "pending"
    monkeypatch.setenv("SKILL_WORKSHOP_CONFIG", str(file))
    assert load_settings().approval_policy == "auto"


def test_the_workspace_is_the_nearest_repository_else_the_folder_itself(workspace, tmp_path):
    inner = workspace / "vendor" / "library"
    inner.mkdir(parents=True)
    assert load_settings(cwd=inner).workspace == workspace
    (inner / ".git").write_text("gitdir: elsewhere")
    assert load_settings(cwd=inner).workspace == inner
    assert load_settings(cwd=tmp_path).workspace == tmp_path.resolve()


def test_the_home_folder_and_the_root_are_workspaces_only_when_named(home):
    for folder in (home, Path(home.anchor)):
        with pytest.raises(WorkshopError, match="Pass --workspace"):
            load_settings(cwd=folder).require_workspace()
        assert load_settings({"workspace": folder}).has_workspace


def test_the_store_is_named_after_the_workspace(home, monkeypatch):
    monkeypatch.setenv("SKILL_WORKSHOP_WORKSPACE", "~")
    monkeypatch.setenv("SKILL_WORKSHOP_STATE_DIR", "~/state")
    name = hashlib.sha256(str(home.resolve()).encode()).hexdigest()[:16]
    assert load_settings().state_file(".db") == home.resolve() / "state" / "skill-workshop" / f"{name}.db"
