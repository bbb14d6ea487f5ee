"""Compares `replay` on 20 MB and 200 MB of transcripts: `python -m qa.benchmarks.replay`. Linux only.

No two commands are the same, and half of them have to be parsed. The time is processor time.
"""

import json
import random
from pathlib import Path

from qa.benchmarks.library import WORDS
from qa.benchmarks.sandbox import sandbox

TIME_TARGET = 12
MEMORY_TARGET = 1.5
CALLS_PER_MEGABYTE = 500
FILES = 4
RULES = """\
- Never force push.
  - forbid: `git push --force`
- Leave generated code alone.
  - protect: `gen/**`
- Test before you commit.
  - commands: `git commit`
  - first: `make test`
"""
COMMANDS = ("cd {} && git push --force", "git commit -m '{}'", "make test TEST={} | tail", "ls {}", "grep -r {} .")


def write_transcript(path: Path, megabytes: int, folder: Path) -> None:
    rng = random.Random(path.name)
    with path.open("w") as file:
        for number in range(megabytes * CALLS_PER_MEGABYTE):
            name = f"{rng.choice(WORDS)}-{number}"
            call = {"name": "Bash", "input": {"command": rng.choice(COMMANDS).format(name)}}
            if number % 5 == 0:
                call = {"name": "Write", "input": {"file_path": f"{folder}/{rng.choice(['gen', 'src'])}/{name}.py"}}
            result = {"type": "tool_result", "tool_use_id": name, "content": "x" * 1_600}
            for kind, part in (("assistant", {"type": "tool_use", "id": name} | call), ("user", result)):
                record = {"type": kind, "sessionId": path.stem, "cwd": str(folder), "message": {"content": [part]}}
                file.write(json.dumps(record) + "\n")


def measure(total: int) -> tuple[float, float]:
    """Return the seconds and the peak megabytes."""
    with sandbox() as box:
        (skill := box.settings.skills_root / "learned-workflows").mkdir()
        (skill / "SKILL.md").write_text(RULES)
        (folder := box.home / "transcripts").mkdir()
        for number in range(FILES):
            write_transcript(folder / f"{number}.jsonl", total // FILES, box.settings.workspace)
        result, peak, seconds = box.measure("replay", "--from", folder)
    calls, stops = result["commands"] + result["edits"], sum(rule["stopped"] for rule in result["rules"])
    print(f"{total} MB, {calls:,} calls, {stops:,} stops: {seconds:.1f} s, {peak:.1f} MB")
    return seconds, peak


if __name__ == "__main__":
    small, large = measure(20), measure(200)
    print(f"Time: {large[0] / small[0]:.2f} (target: at most {TIME_TARGET})")
    print(f"Memory: {large[1] / small[1]:.2f} (target: at most {MEMORY_TARGET})")
