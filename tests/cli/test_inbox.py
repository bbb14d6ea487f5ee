import os
import re
import select
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.samples import UNSAFE

pty = pytest.importorskip("pty", reason="needs a terminal")
termios = pytest.importorskip("termios")

MENU = "[q]uit"


class Terminal:
    """The inbox in a real terminal of 80 columns."""

    def __init__(self, **variables):
        self._master, slave = pty.openpty()
        termios.tcsetwinsize(slave, (24, 80))
        environment = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")} | {"TERM": "xterm"}
        command = [sys.executable, "-m", "skill_workshop_mcp", "inbox"]
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=environment | variables)
        os.close(slave)
        self.raw = b""

    def screen(self, until=MENU):
        """Return the new text, once it holds `until` and the inbox is waiting for a key."""
        start = len(self.raw)
        while until not in (text := re.sub(r"\x1b\[[\d;]*m", "", self.raw[start:].decode(errors="ignore"))):
            assert select.select([self._master], [], [], 30)[0], text
            self.raw += os.read(self._master, 65536)
        while until == MENU and termios.tcgetattr(self._master)[3] & termios.ICANON:
            select.select([], [], [], 0.01)
        return text

    def press(self, keys, until=MENU):
        os.write(self._master, keys.encode())
        return self.screen(until)

    def close(self):
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(2)
        self.process.kill()
        self.process.wait()
        os.close(self._master)


@pytest.fixture
def open_inbox():
    opened = []
    yield lambda **variables: opened.append(Terminal(**variables)) or opened[-1]
    for terminal in opened:
        terminal.close()


def test_one_key_decides_and_the_last_decision_can_be_taken_back(open_inbox, propose, workspace):
    propose("- " + "Tag from main only, " * 12, evidence="next time tag from main")
    propose("- Sign the tag.")
    propose(UNSAFE)
    inbox = open_inbox()
    first = inbox.screen()
    assert ("1 of 3" in first, "“next time tag from main”" in first, b"\x1b[32m" in inbox.raw) == (True,) * 3
    assert max(map(len, first.splitlines())) <= 80
    assert "2 of 3" in inbox.press("a")
    assert "1 of 3" in inbox.press("u")
    assert not (workspace / "skills/release").exists()
    inbox.press("r")
    last = inbox.press("a")
    assert re.search(r"\| bash`\.\s+\^ critical shell-pipe-to-shell", last)
    assert "[a]pply" not in last
    assert "1 applied, 1 rejected, 1 skipped. 1 still open." in inbox.press("s", until="still open.")
    assert (workspace / "skills/release/SKILL.md").read_text().endswith("\n- Sign the tag.\n")


def test_editing_leaves_quarantine_and_moving_changes_the_skill(open_inbox, propose, workspace, tmp_path):
    propose(UNSAFE)
    (editor := tmp_path / "editor.py").write_text("import sys; open(sys.argv[1], 'w').write('- Use pip.\\n')")
    inbox = open_inbox(EDITOR=f"{sys.executable} {editor}", NO_COLOR="1")
    inbox.screen()
    assert "[a]pply" in inbox.press("e")
    inbox.press("m", until="which skill")
    assert "skills/setup/SKILL.md" in inbox.press("setup\n")
    inbox.press("a", until="The inbox is empty.")
    assert (workspace / "skills/setup/SKILL.md").read_text().endswith("\n- Use pip.\n")
    assert not re.search(rb"\x1b\[(\d+;)*3\dm", inbox.raw)


def test_a_key_applies_only_what_is_on_the_screen(open_inbox, propose, add_skill):
    propose()
    inbox = open_inbox()
    inbox.screen()
    file = add_skill("release")
    assert "Nothing was written" in inbox.press("a")
    assert "Nothing decided" in inbox.press("\x03", until="still open.")
    assert "Tag from main" not in file.read_text()


def test_with_no_terminal_it_shows_everything_and_decides_nothing(run, propose):
    assert run("inbox") == "The inbox is empty.\n"
    proposal_id = propose()
    assert all(words in run("inbox") for words in (proposal_id[:8], "+ - Tag from main.", "skill-workshop apply ID"))
    assert [p["status"] for p in run("inbox", "--json")["proposals"]] == ["pending"]


def test_a_key_replaces_the_similar_rule_and_another_keeps_both(open_inbox, propose, add_rules):
    old, new = "Run the migrations before the tests.", "Run the migrations after the tests."
    file = add_rules(old)
    propose(f"- {new}", "learned-workflows")
    inbox = open_inbox()
    assert "[k]" not in inbox.screen()
    assert f"- - {old}" in inbox.press("o")
    assert f"- - {old}" not in inbox.press("k")
    inbox.press("o")
    inbox.press("a", until="The inbox is empty.")
    assert (old in file.read_text(), new in file.read_text()) == (False, True)


def test_keeping_both_when_both_are_written_already_says_so_and_goes_on(open_inbox, run, add_rules):
    add_rules("Use tabs.")
    proposal_id = run("remember", "Never use tabs.", "--json")["proposal"]["id"]
    run("undo", proposal_id)
    assert "pending" in run("undo", proposal_id)
    add_rules("Use tabs.", "Never use tabs.")
    inbox = open_inbox()
    inbox.screen()
    assert "has that rule already" in inbox.press("k")
    inbox.press("r", until="The inbox is empty.")
