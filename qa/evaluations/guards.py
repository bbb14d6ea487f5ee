"""Measures guards on real commands: `python -m qa.evaluations.guards ACTIONS [--show N]`. Needs `shfmt`.

ACTIONS has a JSON line for each conversation, whose `events` hold the commands as `{"input": {"command": ...}}`.

What a command runs is taken from the syntax tree of `shfmt`, which shares no code with the product's parser. The
patterns are not chosen by hand: they are every program, subcommand and option that recurs in the commands. A near miss
is a command that has all the words of a pattern and does not run it. A second measure needs no parser at all: one
forbidden command is planted after each real one, to be run or only to be mentioned.
"""

import argparse
import json
import re
import shlex
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from qa.benchmarks.sandbox import sandbox
from skill_workshop_mcp.rules.action import Action
from skill_workshop_mcp.rules.guards.compiler import compile_guards
from skill_workshop_mcp.rules.guards.judge import WORKSHOP, Guards
from skill_workshop_mcp.rules.rule import Rule

MIN_STOPPED = 0.99
MAX_NEAR_MISSES_STOPPED = 0.005
RECURS = 3  # Commands.

WITH_SUBCOMMANDS = {"git", "go", "gh", "mise", "npm", "docker", "cargo", "brew", "golangci-lint"}
ONE_DASH = {"go", "gofmt", "find"}
WRAPPERS = {"sudo", "env", "time", "xargs", "timeout", "nohup", "command", "exec"}
PLANTED = "helm uninstall --wait"
RUN = ("{}", "true && sudo {} web", "echo $(A=1 {})", "bash -c '{}'", "for a in 1; do /bin/{} >log; done")
MENTIONED = ("echo '{}'", "# {}", 'git commit -m "Why\n{}"', "cat <<'END'\n{}\nEND", "{}-for-jobs")


@dataclass
class Score:
    forbidden: int = 0
    near: int = 0
    missed: list[tuple[str, str]] = field(default_factory=list)
    wrongly_stopped: list[tuple[str, str]] = field(default_factory=list)

    def add(self, command: str, forbidden: set[str], near: set[str], stopped: set[str]) -> None:
        self.forbidden += len(forbidden)
        self.near += len(near)
        self.missed += [(pattern, command) for pattern in sorted(forbidden - stopped)]
        self.wrongly_stopped += [(pattern, command) for pattern in sorted(stopped - forbidden)]

    def report(self, title: str, show: int) -> bool:
        stopped, wrong = self.forbidden - len(self.missed), len(self.wrongly_stopped)
        print(title)
        print(f"  forbidden, stopped: {stopped:,} of {self.forbidden:,} (target: {MIN_STOPPED:.0%})")
        print(f"  near misses, stopped: {wrong:,} of {self.near:,} (target: at most {MAX_NEAR_MISSES_STOPPED:.1%})")
        for label, cases in (("missed", self.missed), ("stopped", self.wrongly_stopped)):
            for pattern, command in cases[:show]:
                print(f"  {label} {pattern!r}: {command!r}")
        return stopped >= MIN_STOPPED * self.forbidden and wrong <= MAX_NEAR_MISSES_STOPPED * self.near


def calls_by_shfmt(script: str) -> list[list[str]] | None:
    """Return the words of each call, or None if the script is not valid."""
    parsed = subprocess.run(["shfmt", "-ln=bash", "--to-json"], input=script, capture_output=True, text=True)
    if parsed.returncode:
        return None
    return [call for words in _calls(json.loads(parsed.stdout)) for call in _unwrapped(words)]


def _calls(node: object) -> Iterator[list[str]]:
    if isinstance(node, dict):
        if node.get("Type") == "CallExpr":
            yield [_text(word) for word in node.get("Args", [])]
        if node.get("Type") == "TimeClause":
            yield ["time"]
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from _calls(child)


def _text(part: dict) -> str:
    if part.get("Type") in ("Lit", "SglQuoted"):
        return part.get("Value", "")
    return "".join(map(_text, part.get("Parts", []))) if part.get("Type") in (None, "DblQuoted") else "$"


def _unwrapped(words: list[str]) -> Iterator[list[str]]:
    if not words:
        return
    program, *rest = words[0].rpartition("/")[2].lstrip("\\"), *words[1:]
    yield [program, *rest]
    if program in ("bash", "sh", "zsh") and "-c" in rest[:-1]:
        yield from calls_by_shfmt(rest[rest.index("-c") + 1]) or ()
    elif program == "find" and "-exec" in rest:
        yield from _unwrapped(rest[rest.index("-exec") + 1 :])
    elif program in WRAPPERS and rest[:1] != ["-v"]:
        start = next((n for n, word in enumerate(rest) if re.fullmatch(r"[a-z./][\w./-]+", word)), len(rest))
        yield from _unwrapped(rest[start:])


def patterns_of(words: list[str]) -> set[str]:
    """Return the patterns that a call matches: its program, with its subcommand, and that with each option."""
    program, *rest = words
    if not re.fullmatch(r"[a-z][\w-]*", program):
        return set()
    while program == "git" and rest[:1] in (["-C"], ["-c"], ["--no-pager"]):
        rest = rest[1 if rest[0] == "--no-pager" else 2 :]
    lead = program
    if program in WITH_SUBCOMMANDS:
        subcommand = next((word for word in rest if not word.startswith("-")), "")
        if not re.fullmatch(r"[a-z][a-z-]*", subcommand):
            return {program}
        lead = f"{program} {subcommand}"
    options = set()
    for word in rest[: rest.index("--")] if "--" in rest else rest:
        if option := re.match(r"(--?)([A-Za-z][A-Za-z-]*)(?:\d*$|=)", word):
            is_word = option[1] == "--" or program in ONE_DASH
            options |= {option[1] + option[2]} if is_word else {f"-{letter}" for letter in option[2] if letter != "-"}
    return {program, lead, *(f"{lead} {option}" for option in options)}


def guards_for(patterns: set[str]) -> Guards:
    with sandbox() as box:
        return Guards(compile_guards([Rule(pattern, pattern, forbid=[pattern]) for pattern in patterns], box.settings))


def stopped_by(guards: Guards, command: str) -> set[str]:
    return {stop.rule_id for stop in guards.stops(Action(command), ())} - {WORKSHOP}


def score_as_written(truth: dict[str, set[str]]) -> tuple[Score, int]:
    counts = Counter(pattern for found in truth.values() for pattern in found)
    patterns = {pattern for pattern, count in counts.items() if count >= RECURS}
    guards, score = guards_for(patterns), Score()
    for command, found in truth.items():
        words = set(re.findall(r"[\w-]+", command))
        near = {pattern for pattern in patterns - found if words.issuperset(pattern.split())}
        score.add(command, found & patterns, near, stopped_by(guards, command))
    return score, len(patterns)


def score_planted(commands: list[str]) -> Score:
    guards, score = guards_for({PLANTED}), Score()
    for number, command in enumerate(commands):
        run = f"{command}\n{RUN[number % len(RUN)].format(PLANTED)}"
        score.add(run, {PLANTED}, set(), stopped_by(guards, run))
        mention = f"{command}\n{MENTIONED[number % len(MENTIONED)].format(PLANTED)}"
        for script in (mention, f"echo {shlex.quote(run)}"):
            score.add(script, set(), {PLANTED}, stopped_by(guards, script))
    return score


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure guards on real commands.")
    parser.add_argument("actions", type=Path)
    parser.add_argument("--show", type=int, default=0, help="how many faults of each kind to print")
    arguments = parser.parse_args()
    with arguments.actions.open(encoding="utf-8") as file:
        events = [event for line in file for event in json.loads(line)["events"]]
    commands = sorted({event["input"]["command"] for event in events if event.get("input", {}).get("command")})
    parsed = {command: calls for command in commands if (calls := calls_by_shfmt(command)) is not None}
    truth = {command: set().union(*map(patterns_of, calls)) for command, calls in parsed.items()}

    score, patterns = score_as_written(truth)
    print(f"{len(truth):,} different commands; {len(commands) - len(truth)} more are not valid bash, and are left out.")
    met = score.report(f"As written, each against {patterns} patterns:", arguments.show)
    met &= score_planted(list(truth)).report("Planted:", arguments.show)
    raise SystemExit(not met)


if __name__ == "__main__":
    main()
