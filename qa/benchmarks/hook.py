"""Times the hook beside `python -c pass`: `python -m qa.benchmarks.hook [--rules N] [--skills N] [--prompts FILE]`.

The command is the one that `setup` wires, with its bytecode cached. Both run in an environment of their own, since a
development one has `.pth` files that slow every start and would flatter the ratios.

Each figure is the median of a whole process, after a first round that fills the caches. The measures take turns, and
each round is a new conversation. One rule in ten has a guard, and one in ten declares its paths.
"""

import argparse
import inspect
import json
import random
import resource
import subprocess
import sys
import time
import venv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from qa.benchmarks import library
from qa.benchmarks.sandbox import COMMAND, Sandbox, sandbox
from qa.evaluations.search import DATA, read_cases
from skill_workshop_mcp.capture import gate
from skill_workshop_mcp.hosts.launch import Launch
from skill_workshop_mcp.text.typed import typed_text

ROUNDS = 25
BASELINE = "python -c pass"
GUARDED = "Never force push.\n  - forbid: `git push --force`"
SKILL = (
    "---\nname: helm-charts\ndescription: Use when packaging a service as a Helm chart.\n---\n\nCopy the template.\n"
)
# What each bundled set calls its prompts: short ones, small talk, and tasks.
PROMPTS = {"gate-short-prompts.jsonl": "text", "small-talk.jsonl": "query", "skill-queries.jsonl": "query"}


class Measure(NamedTuple):
    name: str
    target: float | None
    event: str
    cases: Sequence[dict[str, object]]
    """The event's fields. Each round takes the next."""
    expected: str = ""
    """What the answer must hold, or the hook did not do the work."""


def prompt(name: str, texts: Sequence[str], expected: str = "", target: float | None = 10) -> Measure:
    return Measure(name, target, "UserPromptSubmit", [{"prompt": text} for text in texts], expected)


def tool(name: str, call: dict[str, str], expected: str = "", target: float | None = 3.5) -> Measure:
    fields: dict[str, object] = {"tool_name": "Bash" if "command" in call else "Write", "tool_input": call}
    return Measure(name, target, "PreToolUse", [fields], expected)


def measures(prompts: Sequence[str]) -> list[Measure]:
    picked = [text for text in prompts if gate.may_hold_correction(text) or gate.may_state_rule(text)]
    new_rules = [f"From now on, always stop worker {number} before a backup." for number in range(ROUNDS + 1)]
    edit = {"file_path": "src/part5/cart.py", "content": inspect.getsource(library)}
    return [
        Measure("At the start", 5, "SessionStart", [{"source": "startup"}], "standing rules"),
        prompt("A prompt that is given rules", ["Work out the refund for the invoice."], "bear on this request"),
        prompt("A prompt that points to a skill", ["Write a Helm chart for the API."], "helm-charts"),
        tool("Before a command of no guarded program", {"command": "ls src && go test ./... 2>&1 | tail -20"}),
        tool("Before a command of a guarded program", {"command": "git status && git diff --stat"}),
        tool("Before an edit that is given rules", edit, "bear on this work"),
        tool("Before a command that a guard stops", {"command": "git push --force"}, "deny", target=None),
        prompt("A mix of prompts", prompts),
        prompt("Those that the correction gate picks", picked or prompts),
        Measure("At the end of a turn", None, "Stop", [{"last_assistant_message": "Done."}]),
        prompt("A prompt that queues a rule", new_rules, "queued", target=None),
    ]


def rules(count: int) -> Iterator[str]:
    yield GUARDED
    texts = cycle(case["rule"].rstrip(".") for case in read_cases(DATA / "rule-prompts.jsonl"))
    for number, text in enumerate(islice(texts, count - 1)):
        lists = {0: f"forbid: `tool{number} wipe`", 5: f"paths: `src/part{number}/**`"}.get(number % 10)
        yield f"{text} (part {number})." + (f"\n  - {lists}" if lists else "")


def sample_of_prompts(path: Path | None) -> list[str]:
    sets = {path: "text"} if path else {DATA / name: field for name, field in PROMPTS.items()}
    texts = [case[field] for file, field in sets.items() for case in read_cases(file) if typed_text(case[field])]
    return random.Random(0).sample(texts, min(len(texts), 20 * ROUNDS))


def plain_python(folder: Path) -> str:
    """Return an interpreter that finds the same packages as this one, and runs nothing as it starts."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "packages.pth").write_text("\n".join(sys.path[1:]))
    return str(folder / "bin" / "python")


def run(box: Sandbox, words: list[str], stdin: str = "") -> tuple[tuple[float, float], str]:
    """Return the milliseconds of wall time and of processor time, and what was printed."""

    def clocks() -> tuple[float, float]:
        return time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    wall, processor = clocks()
    answer = subprocess.check_output(words, input=stdin, env=box.environment, cwd=box.settings.workspace, text=True)
    now = clocks()
    return ((now[0] - wall) * 1000, (now[1] - processor) * 1000), answer


def time_all(box: Sandbox, timed: Sequence[Measure]) -> dict[str, list[tuple[float, float]]]:
    python = plain_python(box.home / "venv")
    _, *hook = Launch(box.settings.workspace).command("hook")
    times = defaultdict(list)
    for number in range(ROUNDS + 1):
        for measure in timed:
            fields = measure.cases[number % len(measure.cases)] | {"cwd": str(box.settings.workspace)}
            payload = {"hook_event_name": measure.event, "session_id": f"round-{number}", **fields}
            elapsed, answer = run(box, [python, *hook], json.dumps(payload))
            if number:
                assert measure.expected in answer, (measure.name, answer)
                times[measure.name].append(elapsed)
                times[BASELINE].append(run(box, [python, "-c", "pass"])[0])
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rules", type=int, default=500)
    parser.add_argument("--skills", type=int, default=50)
    parser.add_argument("--prompts", type=Path, metavar="FILE", help="JSON lines with `text`, to draw the mix from")
    options = parser.parse_args()
    timed = measures(sample_of_prompts(options.prompts))
    with sandbox(options.skills) as box:
        box.write_rules(rules(options.rules))
        (folder := box.settings.skills_root / "helm-charts").mkdir()
        (folder / "SKILL.md").write_text(SKILL)
        run(box, [*COMMAND, "search", "build the index"])
        times = time_all(box, timed)
    medians = {name: [median(clock) for clock in zip(*pairs, strict=True)] for name, pairs in times.items()}

    base_wall, base_processor = medians[BASELINE]
    print(f"{'':40}{'wall':>9}{'ratio':>7}{'CPU ratio':>11}{'target':>8}\n{BASELINE:40}{base_wall:6.0f} ms")
    for name, target, *_ in timed:
        wall, processor = medians[name]
        print(f"{name:40}{wall:6.0f} ms{wall / base_wall:7.1f}{processor / base_processor:11.1f}{target or '':>8}")


if __name__ == "__main__":
    main()
