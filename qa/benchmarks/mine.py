"""Compares `mine`'s peak memory on 50 MB and 500 MB of transcripts: `python -m qa.benchmarks.mine`. Linux only.

Every turn has a prompt with an instruction that is in no other, so ten times the text gives ten times the tally.
"""

import json
import os
import random
import subprocess
import time
from pathlib import Path

from qa.benchmarks.library import WORDS
from qa.benchmarks.sandbox import COMMAND, sandbox

TARGET = 1.5
TURNS_PER_MEGABYTE = 100
FILES = 10


def write_transcript(path: Path, megabytes: int) -> None:
    rng = random.Random(path.name)
    with path.open("w") as file:
        for turn in range(megabytes * TURNS_PER_MEGABYTE):
            first, second, third = rng.choices(WORDS, k=3)
            prompt = f"Fix the {first}, and make sure to run the {second} {third}."
            if turn % 400 == 0:
                prompt = f"From now on, check the {first} before the {second}."
            output = [{"type": "tool_result", "content": "x" * 9_700}]
            for content in (prompt, output):
                record = {"type": "user", "sessionId": path.stem, "uuid": rng.randbytes(16).hex()}
                file.write(json.dumps(record | {"message": {"role": "user", "content": content}}) + "\n")


def peak_megabytes(total: int) -> float:
    with sandbox() as box:
        (folder := box.home / "transcripts").mkdir()
        for number in range(FILES):
            write_transcript(folder / f"{number}.jsonl", total // FILES)
        start = time.perf_counter()
        with subprocess.Popen([*COMMAND, "mine", folder, "--json"], env=box.environment, stdout=subprocess.PIPE) as run:
            result = json.load(run.stdout)
            peak = os.wait4(run.pid, 0)[2].ru_maxrss / 1024
    found = len(result["queued"]) + result["remaining"]
    print(
        f"{total} MB, {result['prompts']:,} prompts, {found} rules: {peak:.1f} MB, {time.perf_counter() - start:.0f} s"
    )
    return peak


if __name__ == "__main__":
    small, large = peak_megabytes(50), peak_megabytes(500)
    print(f"Ratio {large / small:.2f} (target: at most {TARGET})")
