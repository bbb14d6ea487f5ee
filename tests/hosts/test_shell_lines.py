import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.hosts import entries
from skill_workshop_mcp.hosts.host import Mode
from skill_workshop_mcp.hosts.launch import Launch, runs_hook
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.hosts.shell_lines import posix_line, powershell_line, words_in

PATHS = st.text("ab é$'’\"`&;|(){}#%", min_size=1).map("/{}".format)


@pytest.mark.parametrize("line_of", [posix_line, powershell_line])
@given(program=PATHS, folder=PATHS, never_fails=st.booleans(), is_quiet=st.booleans())
def test_a_line_is_read_back_as_its_words(line_of, program, folder, never_fails, is_quiet):
    words = [program, "hook", "--workspace", folder]
    assert words_in(line_of(words, never_fails=never_fails, is_quiet=is_quiet)) == words


def test_powershell_expands_nothing_in_a_path():
    line = powershell_line([r"C:\$me\it's\python.exe", "hook"])
    assert line == "& 'C:/$me/it''s/python.exe' hook"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('& "C:/My Apps/python.exe" -P -m skill_workshop_mcp hook --workspace "C:/a b"', True),
        ("env SKILL_WORKSHOP_CONFIRM=never skill-workshop hook", True),
        ("skill-workshop hook >>log 2>&1 || exit 0", True),
        ("skill-workshop hook && notify-send done", False),
        ("skill-workshop hook --workspace '/a b'; make", False),
        ("skill-workshop hook | tee log || true", False),
        ("& 'C:/My Apps/skill-workshop.exe' hook ; make", False),
        ("make && skill-workshop hook", False),
        ("skill-workshop audit", False),
        ("echo 'unclosed", False),
        ("", False),
    ],
)
def test_only_this_programs_hook_is_recognised(line, expected):
    assert runs_hook(words_in(line)) is expected


def hooks_of(host, launch, workspace):
    entry = HOSTS[host].slots(Mode.LOCAL, workspace).hook.entry
    text = entry.add("", launch, keep_additions=False)
    assert entry.find(text).missing_events == ()
    return {event: item.get("hooks", [item])[0] for event, [item] in json.loads(text)["hooks"].items()}


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize("host", sorted(HOSTS.keys() - {"opencode"}))
def test_a_shared_hook_is_silent_without_the_program(host, workspace):
    [line] = {hook["command"] for hook in hooks_of(host, Launch().portable(), workspace).values()}
    ran = subprocess.run(
        ["/bin/sh", "-c", line], env={"PATH": str(workspace)}, input=b"{}", capture_output=True, check=False
    )
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, b"", b"")


@pytest.mark.parametrize("host", ["claude", "vscode"])
def test_a_program_that_is_gone_denies_no_call_in_vs_code(host, workspace, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(workspace / "gone"))
    line = hooks_of(host, Launch(), workspace)["PreToolUse"]["command"]
    assert subprocess.run(line, shell=True, capture_output=True, check=False).returncode == 0


def test_claude_code_on_windows_gets_no_shell_for_a_path_that_needs_quotes(workspace, monkeypatch):
    monkeypatch.setattr(entries, "IS_WINDOWS", True)
    monkeypatch.setattr(sys, "executable", r"C:\My $Apps\python.exe")
    hook = hooks_of("claude", Launch(), workspace)["Stop"]
    assert [hook["command"], *hook["args"]] == Launch().command("hook")
    assert hooks_of("cursor", Launch(), workspace)["stop"]["command"].startswith("& 'C:/My $Apps/python.exe' ")
