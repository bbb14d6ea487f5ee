"""Measures how well corrections are found: `python -m qa.evaluations.capture [CASES...]`.

A case is a JSON line with `text` and `expect` (`capture` or `ignore`). Its `keep` must be in a captured rule and its
`drop` in none. The files that are given are scored together. Those in `data/` are model-written and model-labelled,
and the tests hold the finder to them, so they flatter it.

A case for the gate has a `label` instead. An `explicit` one is to be captured, and an `implicit` one, which only a
model can word, is left out.
"""

import argparse
import json
import time
from dataclasses import dataclass
from pathlib import Path

from skill_workshop_mcp.capture.corrections.finder import find_corrections

DATA = Path(__file__).parent / "data"
CASE_FILES = sorted(DATA.glob("capture-*.jsonl"))
# The longest messages that people really send.
LONG_MESSAGE_CHARS = 65_000
GROWTH = 4
REPEATED_TEXTS = {
    "prose": "The importer reads each file in turn. Always check the header when you add a format.\n",
    "one line of cues": "next time always remember to ",
    "sentences of cues": "From now on, make sure to always run the tests, never skip them. ",
    "list": "- make sure to handle the empty file\n",
    "log": "2026-03-04T10:00:11Z WARN remember to release connections\n",
    "unclosed marks": "a <system-reminder> 'b “c **d ",
    "Chinese": "以后每次提交前都要跑测试，",
}


@dataclass(frozen=True)
class Outcome:
    """One case, and the rules found in it."""

    case: dict[str, str]
    rules: str

    @property
    def wanted(self) -> bool:
        return self.case.get("expect") == "capture" or self.case.get("label") == "explicit"

    def holds(self, field: str) -> bool:
        return self.case[field].casefold() in self.rules.casefold()

    @property
    def is_right(self) -> bool:
        if not (self.wanted and self.rules):
            return self.wanted == bool(self.rules)
        return ("keep" not in self.case or self.holds("keep")) and not ("drop" in self.case and self.holds("drop"))


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float
    kept: float  # of the captured cases with a `keep`, the share whose rule holds it
    leaked: float  # of those with a `drop`, the share whose rule holds that

    @property
    def f1(self) -> float:
        return _share(2 * self.precision * self.recall, self.precision + self.recall)


def read_lines(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]


def run_cases(paths: list[Path]) -> list[Outcome]:
    cases = [case for path in paths for case in read_lines(path) if case.get("label") != "implicit"]
    return [Outcome(case, "\n".join(found.rule for found in find_corrections(case["text"]))) for case in cases]


def score(outcomes: list[Outcome]) -> Score:
    hits = [outcome for outcome in outcomes if outcome.wanted and outcome.rules]
    kept = [outcome.holds("keep") for outcome in hits if "keep" in outcome.case]
    leaked = [outcome.holds("drop") for outcome in hits if "drop" in outcome.case]
    return Score(
        precision=_share(len(hits), sum(bool(outcome.rules) for outcome in outcomes)),
        recall=_share(len(hits), sum(outcome.wanted for outcome in outcomes)),
        kept=_share(sum(kept), len(kept)),
        leaked=_share(sum(leaked), len(leaked)),
    )


def cpu_seconds(text: str, length: int) -> float:
    """The best of three times for `text` repeated to `length` characters."""
    message = text * (length // len(text))
    times = []
    for _ in range(3):
        start = time.process_time()
        find_corrections(message)
        times.append(time.process_time() - start)
    return min(times)


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how well corrections are found.")
    parser.add_argument("cases", nargs="*", type=Path, default=CASE_FILES)
    parser.add_argument("--misses", action="store_true", help="show each case that went wrong")
    arguments = parser.parse_args()
    outcomes = run_cases(arguments.cases)
    result = score(outcomes)
    print(
        f"{len(outcomes)} cases: precision {result.precision:.3f}, recall {result.recall:.3f}, "
        f"F1 {result.f1:.3f}, keep {result.kept:.3f}, drop leaked {result.leaked:.3f}"
    )
    for outcome in outcomes:
        if arguments.misses and not outcome.is_right:
            print(f"  {'capture' if outcome.wanted else 'ignore'}: {outcome.case['text']!r} -> {outcome.rules!r}")
    print(f"CPU time at {LONG_MESSAGE_CHARS:,} characters, and per character against a message 1/{GROWTH} as long:")
    for name, text in REPEATED_TEXTS.items():
        short, long = cpu_seconds(text, LONG_MESSAGE_CHARS // GROWTH), cpu_seconds(text, LONG_MESSAGE_CHARS)
        print(f"  {name}: {long * 1000:.0f} ms, ratio {_share(long, short * GROWTH):.2f} (1 is linear)")


if __name__ == "__main__":
    main()
