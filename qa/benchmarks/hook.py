"""Times the hook beside `python -c "import mcp.server"`: `python -m qa.benchmarks.hook [--skills N]`.

Each figure is the median wall time of a whole process. The measures take turns.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from qa.benchmarks.sandbox import COMMAND, Sandbox, sandbox

ROUNDS = 15
TARGET = 0.4
BASELINE = "import mcp.server"
RULE = "Run the migrations before the tests."
TOOL_CALL = {"type": "assistant", "message": {"content": [{"type": "tool_use", "input": {"command": "x" * 900}}]}}


def run(box: Sandbox, command: list[str], stdin: str = "") -> tuple[float, str]:
    start = time.perf_counter()
    result = subprocess.run(command, input=stdin, env=box.environment, capture_output=True, text=True, check=True)
    return (time.perf_counter() - start) * 1000, result.stdout


def send(box: Sandbox, event: str, session: str, transcript: Path, **fields: str) -> tuple[float, str]:
    payload = {"hook_event_name": event, "session_id": session, "transcript_path": str(transcript), **fields}
    return run(box, [*COMMAND, "hook"], json.dumps(payload))


def grow(transcript: Path, kilobytes: int) -> None:
    with transcript.open("a") as file:
        file.writelines([json.dumps(TOOL_CALL) + "\n"] * kilobytes)


def measure(box: Sandbox) -> dict[str, list[float]]:
    (folder := box.settings.skills_root / "learned-workflows").mkdir()
    (folder / "SKILL.md").write_text(f"---\nname: learned-workflows\ndescription: Rules.\n---\n\n- {RULE}\n")
    transcripts = {"1 MB": box.home / "short.jsonl", "100 MB": box.home / "long.jsonl"}
    for (size, transcript), kilobytes in zip(transcripts.items(), (1_000, 100_000), strict=True):
        grow(transcript, kilobytes)
        send(box, "UserPromptSubmit", size, transcript, prompt="Hello.")
        send(box, "Stop", size, transcript)
    run(box, [*COMMAND, "search", "build the index"])

    times = defaultdict(list)
    for number in range(ROUNDS):
        times[BASELINE].append(run(box, [sys.executable, "-c", BASELINE])[0])
        elapsed, answer = send(box, "UserPromptSubmit", f"new-{number}", transcript, prompt="Please run the tests.")
        assert RULE in answer
        times["A prompt that recalls a rule"].append(elapsed)
        for size, transcript in transcripts.items():
            elapsed, _ = send(box, "UserPromptSubmit", size, transcript, prompt="Make the logo a little bigger.")
            times["A prompt that recalls nothing"].append(elapsed)
            grow(transcript, 5)
            elapsed, _ = send(box, "Stop", size, transcript, last_assistant_message="Done.")
            times[f"The end of a turn, with a transcript of {size}"].append(elapsed)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--skills", type=int, default=1_000)
    with sandbox(parser.parse_args().skills) as box:
        medians = {name: median(times) for name, times in measure(box).items()}
    for name, elapsed in medians.items():
        print(f"{name:50}{elapsed:6.0f} ms{elapsed / medians[BASELINE]:7.2f}")
    print(f"Target: at most {TARGET}")


if __name__ == "__main__":
    main()
