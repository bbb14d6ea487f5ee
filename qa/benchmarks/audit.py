"""Times the audit on a library and on one ten times as large: `python -m qa.benchmarks.audit`.

Each generated skill has a history of use. The time is the process's mean CPU time.
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import fmean

from qa.benchmarks.library import write_library
from skill_workshop_mcp.audit import audit
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.store.usage import UsageLog

GROWTH = 10
TARGET = 15
ROUNDS = 3


def prepare(top: Path, count: int) -> Settings:
    settings = Settings(workspace=top / "project", state_dir=top / "state", config_file=top / "config.json5")
    write_library(settings.skills_root, count)
    with Workshop(settings, actor="benchmark") as workshop, workshop.store.transaction():
        outcomes = UsageLog(workshop.store)
        outcomes.observe(workshop.catalog.skills)
        for path in workshop.catalog.skills:
            outcomes.add("read", path)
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
