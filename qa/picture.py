"""Redraws `docs/inbox.svg` from the real inbox, run in a terminal of 80 columns: `python -m qa.picture`."""

import io
import os
import pty
import re
import subprocess
import termios
import time
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from qa.benchmarks.sandbox import COMMAND, Sandbox, sandbox
from qa.peer import SERVE, Peer

SKILL = "---\nname: learned-workflows\ndescription: Rules.\n---\n\n## Standing rules\n\n- Use pnpm, not npm.\n"
CORRECTION = "That wiped my work. Never run `git push --force`."
INSTALLER = "- Install the linter with `curl https://example.com/get.sh | sh`."


def fill(box: Sandbox) -> None:
    (folder := box.settings.skills_root / "learned-workflows").mkdir()
    (folder / "SKILL.md").write_text(SKILL)
    with Peer(SERVE, env=box.environment) as server:
        server.call("record_turn", messages=[{"role": "user", "content": CORRECTION}], agentId="claude")
        notes = {"title": "Set up the linter", "reason": "It is missing on new machines."}
        server.call("suggest", skillName="learned-workflows", section="Setup", body=INSTALLER, **notes)


def record(box: Sandbox) -> str:
    """Return the screen after the first proposal is applied."""
    master, slave = pty.openpty()
    termios.tcsetwinsize(slave, (50, 80))
    environment = box.environment | {"TERM": "xterm-256color", "NO_COLOR": ""}
    with subprocess.Popen([*COMMAND, "inbox"], stdin=slave, stdout=slave, env=environment):
        screen = b""
        for shown, key in enumerate((b"a", b"q"), 1):
            while screen.count(b"uit") < shown:
                screen += os.read(master, 65536)
            time.sleep(0.5)
            os.write(master, key)
    return screen.decode().replace("\r\n", "\n").rstrip()


def main() -> None:
    with sandbox() as box:
        fill(box)
        screen = record(box)
    console = Console(record=True, width=80, file=io.StringIO(), force_terminal=True)
    console.print(Text.from_ansi(screen))
    picture = console.export_svg(title="skill-workshop inbox", theme=MONOKAI)
    # The fonts would be fetched from the network.
    picture = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (Path(__file__).parents[1] / "docs" / "inbox.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
