"""Times the audit on a library and on one ten times as large: `python -m qa.benchmarks.audit`.

The skills are generated. They share a vocabulary, one in ten copies another, and one in ten names a missing script.
Each has a history of use. The time is the process's mean CPU time.
"""

import argparse
import random
import tempfile
import time
from itertools import accumulate, product
from pathlib import Path
from statistics import fmean

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.learning.audit import audit
from skill_workshop_mcp.learning.outcomes import Outcomes
from skill_workshop_mcp.proposals.workshop import Workshop

GROWTH = 10
TARGET = 15
ROUNDS = 3

WORDS = ["".join(letters) for letters in product("bdfgklmnprstvz", "aeiou", "bdfgklmnprtvz", "aiou", "kmpx")]
random.Random(0).shuffle(WORDS)
FREQUENCIES = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))  # Zipf's law, as in real text.


def write_library(root: Path, count: int) -> None:
    rng = random.Random(count)

    def sentence() -> str:
        return " ".join(rng.choices(WORDS, cum_weights=FREQUENCIES, k=12))

    body = ""
    for number in range(count):
        if number % 10 != 1:
            body = "".join(f"- Use the {sentence()}.\n" for _ in range(30))
        folder = root / f"skill-{number}"
        (folder / "scripts").mkdir(parents=True)
        (folder / "SKILL.md").write_text(
            f"---\nname: {folder.name}\ndescription: {sentence()}\n---\n\nRun `scripts/check.sh`.\n\n{body}"
        )
        if number % 10 != 2:
            (folder / "scripts" / "check.sh").write_text("make test\n")


def prepare(top: Path, count: int) -> Settings:
    settings = Settings(workspace=top / "project", state_dir=top / "state", config_file=top / "config.json5")
    write_library(settings.skills_root, count)
    with Workshop(settings, actor="benchmark") as workshop, workshop.store.transaction():
        outcomes = Outcomes(workshop.store)
        outcomes.observe(workshop.catalog.skills)
        for path in workshop.catalog.skills:
            outcomes.add("recall", path)
    return settings


def seconds(settings: Settings) -> float:
    start = time.process_time()
    with Workshop(settings, actor="benchmark") as workshop:
        audit(workshop)
    return time.process_time() - start


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--skills", type=int, default=100, help="the size of the smaller library")
    count = parser.parse_args(arguments).skills
    with tempfile.TemporaryDirectory() as folder:
        small, large = prepare(Path(folder, "small"), count), prepare(Path(folder, "large"), GROWTH * count)
        seconds(small)  # The first run also compiles the scanner's patterns.
        # Both sizes run in turn and for about as long, so that other work on the machine slows them alike.
        rounds = [(fmean(seconds(small) for _ in range(GROWTH)), seconds(large)) for _ in range(ROUNDS)]
    short, long = map(fmean, zip(*rounds, strict=True))
    print(f"{count:6} skills {short:6.2f} s\n{GROWTH * count:6} skills {long:6.2f} s")
    print(f"{GROWTH} times the skills take {long / short:.1f} times as long (target: at most {TARGET})")


if __name__ == "__main__":
    main()
