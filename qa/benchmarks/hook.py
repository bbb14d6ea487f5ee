"""Times the hook beside `python -c pass`: `python -m qa.benchmarks.hook [--rules N] [--skills N]`.

Each figure is the median of a whole process, after a first round that fills the caches. The measures take turns, and
each round is a new conversation. One rule in ten has a guard, and one in ten declares its paths.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median
from typing import NamedTuple

from qa.benchmarks.sandbox import COMMAND, Sandbox, sandbox
from qa.evaluations.search import DATA, read_cases

ROUNDS = 15
BASELINE = "python -c pass"
GUARDED = "Never force push.\n  - forbid: `git push --force`"
SKILL = (
    "---\nname: helm-charts\ndescription: Use when packaging a service as a Helm chart.\n---\n\nCopy the template.\n"
)
CODE = "def total(order):\n    logger.info('adding up %s', order.id)\n    return sum(order.prices)\n" * 20


class Measure(NamedTuple):
    name: str
    target: float | None
    event: str
    fields: dict[str, object]
    expected: str = ""
    """What the answer must hold, or the hook did not do the work."""


def prompt(name: str, text: str, expected: str = "") -> Measure:
    return Measure(name, 10, "UserPromptSubmit", {"prompt": text}, expected)


def command(name: str, line: str, expected: str = "", target: float | None = 3.5) -> Measure:
    return Measure(name, target, "PreToolUse", {"tool_name": "Bash", "tool_input": {"command": line}}, expected)


MEASURES = (
    Measure("At the start", 5, "SessionStart", {"source": "startup"}, "standing rules"),
    prompt("A prompt of small talk", "Thanks, go ahead."),
    prompt("A prompt that is given rules", "Work out the refund for the invoice.", "bear on this request"),
    prompt("A prompt that points to a skill", "Write a Helm chart for the API.", "helm-charts"),
    command("Before a command", "git status && go test ./... 2>&1 | tail -20"),
    Measure(
        "Before an edit that is given rules",
        3.5,
        "PreToolUse",
        {"tool_name": "Write", "tool_input": {"file_path": "src/part5/cart.py", "content": CODE}},
        "bear on this work",
    ),
    command("Before a command that a guard stops", "git push --force", "deny", target=None),
    Measure("At the end of a turn", None, "Stop", {"last_assistant_message": "Done."}),
)


def rules(count: int) -> Iterator[str]:
    yield GUARDED
    texts = cycle(case["rule"].rstrip(".") for case in read_cases(DATA / "rule-prompts.jsonl"))
    for number, text in enumerate(islice(texts, count - 1)):
        lists = {0: f"forbid: `tool{number} wipe`", 5: f"paths: `src/part{number}/**`"}.get(number % 10)
        yield f"{text} (part {number})." + (f"\n  - {lists}" if lists else "")


def run(box: Sandbox, words: list[str], stdin: str = "") -> tuple[tuple[float, float], str]:
    """Return the milliseconds of wall time and of processor time, and what was printed."""

    def clocks() -> tuple[float, float]:
        return time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    wall, processor = clocks()
    answer = subprocess.check_output(words, input=stdin, env=box.environment, cwd=box.settings.workspace, text=True)
    now = clocks()
    return ((now[0] - wall) * 1000, (now[1] - processor) * 1000), answer


def time_all(box: Sandbox) -> dict[str, list[tuple[float, float]]]:
    times = defaultdict(list)
    for number in range(ROUNDS + 1):
        for measure in MEASURES:
            payload = {"hook_event_name": measure.event, "session_id": f"round-{number}", **measure.fields}
            elapsed, answer = run(box, [*COMMAND, "hook"], json.dumps(payload | {"cwd": str(box.settings.workspace)}))
            if number:
                assert measure.expected in answer, (measure.name, answer)
                times[measure.name].append(elapsed)
                times[BASELINE].append(run(box, [sys.executable, "-c", "pass"])[0])
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rules", type=int, default=500)
    parser.add_argument("--skills", type=int, default=50)
    options = parser.parse_args()
    with sandbox(options.skills) as box:
        box.write_rules(rules(options.rules))
        (folder := box.settings.skills_root / "helm-charts").mkdir()
        (folder / "SKILL.md").write_text(SKILL)
        run(box, [*COMMAND, "search", "build the index"])
        medians = {name: [median(clock) for clock in zip(*times, strict=True)] for name, times in time_all(box).items()}

    base_wall, base_processor = medians[BASELINE]
    print(f"{'':40}{'wall':>9}{'ratio':>7}{'CPU ratio':>11}{'target':>8}\n{BASELINE:40}{base_wall:6.0f} ms")
    for name, target, *_ in MEASURES:
        wall, processor = medians[name]
        print(f"{name:40}{wall:6.0f} ms{wall / base_wall:7.1f}{processor / base_processor:11.1f}{target or '':>8}")


if __name__ == "__main__":
    main()
