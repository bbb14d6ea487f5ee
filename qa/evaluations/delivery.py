"""Measures whether rules reach the agent in time: `python -m qa.evaluations.delivery CONVERSATIONS --rules FILE...`.

Each conversation is replayed through the installed hook, as Claude Code would send it. A rule is in time if it was
given, since the last compaction, before the first command that it bears on, or with the first such edit.

A conversation is a JSON line with `events`, each of which is `{"prompt"}`, `{"compact": true}` or `{"tool", "input"}`.
A rule is a JSON line with its `text`, which is all that the product sees, and regular expressions that say what it
bears on: `command`, or `path` with an optional `content`. The rules in `data/` are model-written and model-labelled.
`action-rules.jsonl` was used for tuning. `action-rules-untuned.jsonl` was written afterwards, and never was.
"""

import argparse
import json
import random
import re
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from statistics import median
from typing import Any, Protocol

from qa.benchmarks.sandbox import COMMAND, Sandbox, sandbox
from qa.evaluations.search import read_cases
from skill_workshop_mcp.capture import gate
from skill_workshop_mcp.capture.hint import hint
from skill_workshop_mcp.rules.action import Action, FileChange
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.rules.matching import Matcher
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.rules.selection import compile_matcher, standing_set
from skill_workshop_mcp.rules.wording import line_of
from skill_workshop_mcp.text.typed import typed_text

Case = dict[str, Any]

FRAME = 90  # About how many characters the hook puts around the rules that it gives at one moment.
NOT_COMMANDS = re.compile(
    r"""<<-?\s*['"]?(\w+)['"]?(?P<kept>[^\n]*)\n.*?^\s*\1\b|\\.|'[^']*'|"(?:[^"\\]|\\.)*"|(?<!\S)#[^\n]*""",
    re.DOTALL | re.MULTILINE,
)


class Delivery(Protocol):
    """Each method returns the context that the agent is given."""

    def start(self, session: str, source: str) -> str: ...
    def prompt(self, text: str) -> str: ...
    def tool(self, name: str, arguments: Case) -> str: ...


class Hook:
    """The installed command, in a temporary home folder."""

    def __init__(self, box: Sandbox, rules: Sequence[str], budget: int | None) -> None:
        box.write_rules(rules)
        self._box = box
        self._environment = box.environment | ({} if budget is None else {"SKILL_WORKSHOP_RECALL_BUDGET": str(budget)})
        self._session = ""
        self._is_in_turn = False

    def start(self, session: str, source: str) -> str:
        if session != self._session:
            self._end_turn()
        self._session = session
        return self._send("SessionStart", source=source)

    def prompt(self, text: str) -> str:
        self._end_turn()
        self._is_in_turn = True
        return self._send("UserPromptSubmit", prompt=text)

    def tool(self, name: str, arguments: Case) -> str:
        if "file_path" in arguments:
            arguments = arguments | {"file_path": str(self._box.settings.workspace / arguments["file_path"])}
        return self._send("PreToolUse", tool_name=name, tool_input=arguments)

    def _end_turn(self) -> None:
        if self._is_in_turn:
            self._send("Stop", last_assistant_message="Done.")
        self._is_in_turn = False

    def _send(self, event: str, **fields: object) -> str:
        folder = self._box.settings.workspace
        payload = {"hook_event_name": event, "session_id": self._session, "cwd": str(folder), **fields}
        answer = subprocess.check_output(
            [*COMMAND, "hook"], input=json.dumps(payload), env=self._environment, cwd=folder, text=True
        )
        output = json.loads(answer or "{}").get("hookSpecificOutput", {})
        if output.get("permissionDecision") == "deny":
            raise RuntimeError(f"A call was held, though no rule has a guard: {output}")
        return str(output.get("additionalContext", ""))


class InProcess:
    """The same choice of rules without the hook, for tuning. It is far quicker, and captures nothing."""

    def __init__(self, rules: Sequence[str], budget: int | None) -> None:
        self._rules = {rule_id(text): Rule(rule_id(text), text) for text in rules}
        book = list(self._rules.values())
        self._standing = [rule.id for rule in standing_set(book, 8000 if budget is None else budget, ())]
        self._matcher = Matcher(compile_matcher(book, ["/project"]))
        self._given: set[str] = set()

    def start(self, session: str, source: str) -> str:
        self._given.clear()
        return self._give(self._standing)

    def prompt(self, text: str) -> str:
        typed = typed_text(text)
        hinted = hint() if gate.may_hold_correction(typed) else ""
        return self._give(self._matcher.for_prompt(typed, self._given)) + hinted

    def tool(self, name: str, arguments: Case) -> str:
        changes = [FileChange(arguments["file_path"], new=written(arguments))] if "file_path" in arguments else []
        return self._give(self._matcher.for_action(Action(arguments.get("command", ""), changes), self._given))

    def _give(self, ids: list[str]) -> str:
        self._given.update(ids)
        return " " * FRAME + "".join(line_of(self._rules[each]) for each in ids) if ids else ""


@dataclass
class Tally:
    needed: Counter[str] = field(default_factory=Counter)
    in_time: Counter[str] = field(default_factory=Counter)
    """Both by a rule's text."""
    characters: list[int] = field(default_factory=list)
    """Given in each conversation."""

    def share(self, rules: Sequence[Case]) -> tuple[int, int]:
        """Return how often these rules were in time, and how often they were needed."""
        return sum(self.in_time[rule["text"]] for rule in rules), sum(self.needed[rule["text"]] for rule in rules)


def replay(delivery: Delivery, conversations: Sequence[Case], rules: Sequence[Case]) -> Tally:
    tally = Tally()
    for number, conversation in enumerate(conversations):
        session = f"conversation-{number}"
        context, waiting, earlier = delivery.start(session, "startup"), list(rules), 0
        for event in conversation["events"]:
            if "prompt" in event:
                context += delivery.prompt(event["prompt"])
            elif "compact" in event:
                earlier += len(context)
                context, waiting = delivery.start(session, "compact"), list(rules)
            else:
                before = context
                context += delivery.tool(event["tool"], event["input"])
                known = before if "command" in event["input"] else context
                for rule in [rule for rule in waiting if bears(rule, event["input"])]:
                    waiting.remove(rule)
                    tally.needed[rule["text"]] += 1
                    tally.in_time[rule["text"]] += f"[{rule_id(rule['text'])}]" in known
        tally.characters.append(earlier + len(context))
    return tally


def bears(rule: Case, arguments: Case) -> bool:
    if "command" in arguments:
        return bool(rule.get("command") and re.search(rule["command"], without_text(arguments["command"])))
    is_its_file = rule.get("path") and re.search(rule["path"], arguments["file_path"])
    return bool(is_its_file and re.search(rule.get("content") or "", written(arguments)))


def written(arguments: Case) -> str:
    return str(arguments.get("new_string") or arguments.get("content") or "")


@lru_cache(maxsize=1)
def without_text(command: str) -> str:
    """Return a command without its heredocs, quoted text and comments."""
    return NOT_COMMANDS.sub(lambda text: text["kept"] or "_", command.replace("\\\n", " "))


def book_of(rules: Sequence[Case], others: Sequence[str], size: int | None, seed: int) -> list[str]:
    """Return the rules among enough others to make `size`, shuffled so that their place cannot help them."""
    rng = random.Random(seed)
    count = len(others) if size is None else min(max(size - len(rules), 0), len(others))
    book = [rule["text"] for rule in rules] + rng.sample(others, count)
    return rng.sample(book, len(book))


@contextmanager
def through_hook(book: Sequence[str], budget: int | None) -> Iterator[Hook]:
    with sandbox() as box:
        yield Hook(box, book, budget)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("conversations", type=Path, metavar="CONVERSATIONS")
    parser.add_argument("--rules", type=Path, nargs="+", required=True, metavar="FILE")
    parser.add_argument("--others", type=Path, metavar="FILE", help="more rules to fill the book, one on a line")
    parser.add_argument("--size", type=int, help="how many rules the book has; by default, all")
    parser.add_argument("--budget", type=int, help="recallBudget")
    parser.add_argument("--first", type=int, default=0, help="the first conversation to replay, counting from 0")
    parser.add_argument("--step", type=int, default=1, help="2 replays every other conversation")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--in-process", action="store_true", help="skip the hook, to tune quickly")
    parser.add_argument("--each", action="store_true", help="list the result of each rule")
    options = parser.parse_args()

    sets = {path.name: read_cases(path) for path in options.rules}
    rules = [rule for cases in sets.values() for rule in cases]
    others = options.others.read_text(encoding="utf-8").splitlines() if options.others else []
    book = book_of(rules, others, options.size, options.seed)
    conversations = read_cases(options.conversations)[options.first :: options.step]
    if options.in_process:
        tally = replay(InProcess(book, options.budget), conversations, rules)
    else:
        with through_hook(book, options.budget) as hook:
            tally = replay(hook, conversations, rules)

    print(f"{len(book)} rules, {len(conversations)} conversations")
    for name, cases in sets.items():
        in_time, needed = tally.share(cases)
        print(f"{name}: in time {in_time / max(needed, 1):.1%} of {needed}")
        for rule in cases if options.each else ():
            print("  {:4} of {:<4}".format(*tally.share([rule])), rule["text"])
    print(f"Median characters: {median(tally.characters) / sum(map(len, book)):.2f} of the rules' own size")


if __name__ == "__main__":
    main()
