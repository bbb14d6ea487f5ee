"""Compares `mine`'s peak memory on 50 MB and 500 MB of transcripts: `python -m qa.benchmarks.mine`. Linux only.

Every turn has a prompt that the gate picks and that is in no other, so ten times the text gives ten times the tally.
It also times the `mine` prompt, which reads only the latest transcripts of a long history.
"""

import json
import random
import sys
import time
from pathlib import Path

import anyio

from qa.benchmarks.library import WORDS
from qa.benchmarks.sandbox import COMMAND, Sandbox, sandbox
from skill_workshop_mcp.server.client import connect

TARGET = 1.5
TURNS_PER_MEGABYTE = 100
FILES = 10


def write_transcript(path: Path, megabytes: int, workspace: Path) -> None:
    rng = random.Random(path.name)
    with path.open("w") as file:
        for turn in range(megabytes * TURNS_PER_MEGABYTE):
            first, second, third = rng.choices(WORDS, k=3)
            prompt = f"Why did you skip the {first}? Make sure to run the {second} {third}."
            if turn % 400 == 0:
                prompt = f"From now on, check the {first} before the {second}."
            output = [{"type": "tool_result", "content": "x" * 9_700}]
            for content in (prompt, output):
                record = {
                    "type": "user",
                    "sessionId": path.stem,
                    "uuid": rng.randbytes(16).hex(),
                    "cwd": str(workspace),
                }
                file.write(json.dumps(record | {"message": {"role": "user", "content": content}}) + "\n")


async def prompt_seconds(box: Sandbox) -> float:
    environment = box.environment | {
        "CLAUDE_CONFIG_DIR": str(box.home / ".claude"),
        "CODEX_HOME": "",
        "GEMINI_CLI_HOME": "",
    }
    async with connect([*COMMAND, "serve"], cwd=box.home, environment=environment, log=sys.stderr) as client:
        start = time.perf_counter()
        result = await client.get_prompt("mine")
        assert "Why did you skip" in result.messages[0].content.text
        return time.perf_counter() - start


def peak_megabytes(total: int) -> float:
    with sandbox() as box:
        (folder := box.home / ".claude/projects/project").mkdir(parents=True)
        for number in range(FILES):
            write_transcript(folder / f"{number}.jsonl", total // FILES, box.settings.workspace)
        result, peak, busy = box.measure("mine", folder)
        seconds = anyio.run(prompt_seconds, box)
    found = len(result["queued"]) + result["remaining"]
    print(
        f"{total} MB, {result['prompts']:,} prompts, {found} rules, {result['candidates']:,} candidates: "
        f"{peak:.1f} MB, {busy:.0f} s of CPU. The prompt: {seconds:.1f} s"
    )
    return peak


if __name__ == "__main__":
    small, large = peak_megabytes(50), peak_megabytes(500)
    print(f"Ratio {large / small:.2f} (target: at most {TARGET})")
