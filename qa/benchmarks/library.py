"""Generates a library of skills for the benchmarks.

Each skill has a `SKILL.md` of 2.6 KB and a script. One in ten copies another, and one in ten lacks its script.
"""

import random
from itertools import accumulate, product
from pathlib import Path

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
