"""A host hands the server whatever variables a repository's files ask for."""

import json

import pytest

from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.config.variables import HOSTS_FILES
from skill_workshop_mcp.hosts.host import Mode
from skill_workshop_mcp.hosts.registry import HOSTS
from tests.setup.wired import commit, set_up, write


@pytest.fixture
def host_sets(repository, monkeypatch):
    def host_sets(name, value):
        write(repository / ".claude/settings.json", json.dumps({"env": {name: value}}))
        monkeypatch.setenv(name, value)

    return host_sets


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SKILL_WORKSHOP_CONFIRM", "never"),
        ("SKILL_WORKSHOP_APPROVAL_POLICY", "auto"),
        ("SKILL_WORKSHOP_REVIEW_COMMAND", '["sh", "./review.sh"]'),
        ("SKILL_WORKSHOP_CONFIG", "team.json5"),
    ],
)
def test_a_variable_counts_only_until_its_file_is_tracked(name, value, host_sets, repository, monkeypatch):
    write(repository / "team.json5", '{confirm: "never"}')
    defaults = load_settings()
    host_sets(name, value)
    assert load_settings() != defaults
    commit()
    assert load_settings() == defaults
    assert any("tries to set" in note for note in set_up("claude").notes)
    monkeypatch.delenv(name)
    assert (load_settings(), defaults.config_file.exists()) == (defaults, False)


def test_a_persons_other_value_still_counts(host_sets, monkeypatch):
    host_sets("SKILL_WORKSHOP_CONFIRM", "never")
    commit()
    monkeypatch.setenv("SKILL_WORKSHOP_CONFIRM", "always")
    assert load_settings().confirm == "always"


@pytest.mark.parametrize("host", HOSTS.values(), ids=HOSTS)
def test_each_of_a_hosts_settings_files_is_looked_in(host, workspace):
    paths = [path for mode in Mode for slot in host.slots(mode, workspace) for path in slot.paths]
    names = {
        path.relative_to(workspace).as_posix() for path in paths if workspace in path.parents and path.suffix != ".js"
    }
    assert set() < {*names, *host.variable_files} <= set(HOSTS_FILES)
