"""Measures the server beside its peers, over stdio: `python -m qa.benchmarks.server [--skills N ...]`.

Needs Linux and the `bench` extra. The servers take turns, and each figure is a median over the rounds.
"""

import argparse
import queue
import random
import shutil
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

import watchfiles

from qa.benchmarks.sandbox import Sandbox, peak_megabytes, sandbox
from qa.peer import SERVE, Peer
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.store.changes import Append
from skill_workshop_mcp.store.proposal import Draft

SDK = """
import sys
from mcp.extensions.skills.server import Skills
from mcp.server import MCPServer
MCPServer("sdk", extensions=[Skills(sys.argv[1])]).run()
"""
FASTMCP = """
import sys
from fastmcp import FastMCP
from fastmcp.server.providers.skills import SkillsDirectoryProvider
server = FastMCP("fastmcp")
server.add_provider(SkillsDirectoryProvider(sys.argv[1]))
server.run(show_banner=False)
"""

FIRST_TOOLS = "Launch to first tools/list, ms"
FULL_LIST = "Launch to a complete resources/list, second start, ms"
READ = "resources/read, ms"
MEMORY = "Peak memory, MB"
TARGETS = {FIRST_TOOLS: 0.4, FULL_LIST: 0.7, READ: 1.3, MEMORY: 1.0}

READS = 300
READ_SECONDS = 10  # A peer whose reads are slow gets fewer.
CHANGES = 40
RENAMES = 20


def milliseconds(work: Callable[..., object], *arguments: object, **keywords: object) -> float:
    start = time.perf_counter()
    work(*arguments, **keywords)
    return (time.perf_counter() - start) * 1000


def session(command: list[str], box: Sandbox, count: int) -> dict[str, float]:
    """Launch a server, list its tools and resources, and read some skills."""
    start = time.perf_counter()
    with Peer(command, env=box.environment) as peer:
        peer.request("tools/list")
        figures = {FIRST_TOOLS: (time.perf_counter() - start) * 1000}
        uris = [r["uri"] for r in peer.pages("resources/list", "resources") if r["uri"].endswith("/SKILL.md")]
        figures[FULL_LIST] = (time.perf_counter() - start) * 1000
        assert len(uris) == count, f"{command} listed {len(uris)} of {count} skills"
        deadline = time.monotonic() + READ_SECONDS
        chosen = random.Random(0).choices(uris, k=READS)
        figures[READ] = median(milliseconds(peer.read, uri) for uri in chosen if time.monotonic() < deadline)
        return figures | {MEMORY: peak_megabytes(peer.process.pid)}


def compare(box: Sandbox, count: int, rounds: int) -> None:
    root = str(box.settings.skills_root)
    peers = {"SDK": [sys.executable, "-c", SDK, root], "FastMCP": [sys.executable, "-c", FASTMCP, root]}
    runs: dict[str, list[dict[str, float]]] = {name: [] for name in ("ours", *peers)}
    for _ in range(rounds):
        shutil.rmtree(box.settings.state_dir, ignore_errors=True)
        first, second = session([*SERVE], box, count), session([*SERVE], box, count)
        runs["ours"].append(first | {FULL_LIST: second[FULL_LIST]})
        for name, command in peers.items():
            runs[name].append(session(command, box, count))

    # The search index is most of the work, and the peers have none. Count its memory all the same.
    with Peer(SERVE, env=box.environment) as peer:
        list(peer.pages("resources/list", "resources"))
        indexing = milliseconds(peer.call, "search", query="skill 7")
        searching = median(milliseconds(peer.call, "search", query=f"check skill {n}") for n in range(20))
        for run in runs["ours"]:
            run[MEMORY] = max(run[MEMORY], peak_megabytes(peer.process.pid))

    print(f"\n{f'{count:,} skills':58}{'ours':>9}{'SDK':>9}{'FastMCP':>9}{'ours/SDK':>10}{'target':>8}")
    for measure, target in TARGETS.items():
        ours, sdk, fastmcp = (median(run[measure] for run in runs[name]) for name in runs)
        print(f"{measure:58}{ours:9.2f}{sdk:9.2f}{fastmcp:9.2f}{ours / sdk:10.2f}{target:8}")
    print(f"First search, which builds the index: {indexing:.0f} ms. Later searches: {searching:.1f} ms.")


def add_old_proposals(box: Sandbox, count: int) -> None:
    with Workshop(box.settings, actor="benchmark") as workshop:
        model = workshop.propose(Draft(skill_name="skill-0", change=Append("Workflow", "- Old."))).proposal
        old = (replace(model, id=f"old-{n}", change=Append("Workflow", f"- Old {n}.")) for n in range(count))
        workshop.admit(proposal.closed("rejected") for proposal in old)


def applied_changes(box: Sandbox, count: int) -> None:
    add_old_proposals(box, count)
    with sandbox() as empty, Peer(SERVE, env=box.environment) as full, Peer(SERVE, env=empty.environment) as bare:
        for peer in (full, bare):
            peer.call("search", query="wait for the first load")
        time.sleep(2)  # For the watcher to arm.
        for label, name in (("a new skill", "notes-{}"), ("an append", "notes-0")):
            changes = [
                {"skillName": name.format(n), "body": f"- Try {label} {n}.", "apply": True} for n in range(CHANGES)
            ]
            times = [[milliseconds(peer.call, "suggest", **change) for peer in (full, bare)] for change in changes]
            ours, baseline = map(median, zip(*times, strict=True))
            print(f"One applied change, {label}: {ours:.1f} ms, and {baseline:.1f} ms in an empty workspace", end="")
            print(f" ({ours / baseline:.2f}, target 2)")


def renames(box: Sandbox, wait: Callable[[], object]) -> float:
    def once(number: int) -> float:
        (draft := box.home / "draft").write_text(f"---\nname: skill-0\ndescription: Version {number}.\n---\n")
        time.sleep(0.4)
        return milliseconds(lambda: (draft.replace(box.settings.skills_root / "skill-0/SKILL.md"), wait()))

    time.sleep(3)  # For the watcher to arm.
    return median(map(once, range(RENAMES)))


def notifications(box: Sandbox) -> None:
    with Peer(SERVE, env=box.environment) as peer:
        peer.request("resources/list")
        ours = renames(box, lambda: peer.await_notice("list_changed"))

    def watch(root: Path) -> None:
        for changes in watchfiles.watch(root, stop_event=stop):
            batches.put(changes)

    batches: queue.Queue[object] = queue.Queue()
    stop = threading.Event()
    (thread := threading.Thread(target=watch, args=[box.settings.skills_root])).start()
    bare = renames(box, batches.get)
    stop.set()
    thread.join()
    print(
        f"Rename to notification: {ours:.1f} ms, and {bare:.1f} ms for bare watchfiles ({ours / bare:.2f}, target 0.5)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--skills", type=int, nargs="+", default=[100, 1_000, 10_000])
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    for count in arguments.skills:
        with sandbox(count) as box:
            compare(box, count, arguments.rounds)
            applied_changes(box, count)
            notifications(box)


if __name__ == "__main__":
    main()
