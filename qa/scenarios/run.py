"""Runs Markdown scenarios against the real server: `python -m qa.scenarios.run [--scenario NAME] [--era ERA]`.

Each `yaml` block of a scenario is one step, named by its first key. The first block may be `settings`.

    given: PATH         writes `text` to a file in the workspace
    model: ANSWER       scripts the model's next answer; the client offers sampling if a scenario has any
    person: yes | no    scripts the answer to the next form; likewise for elicitation
    call: ARGUMENTS     calls the tool; the result must include `expect`, and `$id` is the last proposal's id
    file: PATH          must hold each of `contains`, or be `absent`
    resource: URI       must hold each of `contains`
    asked: model        the first prompt that the model got must hold each of `contains`
"""

import argparse
import json
import sys
import tempfile
from collections import deque
from pathlib import Path
from typing import Any

import anyio
import yaml
from markdown_it import MarkdownIt
from mcp import Client, types

from skill_workshop_mcp.hosts.launch import Launch
from skill_workshop_mcp.server.client import call, connect

SCENARIOS = {path.stem: path for path in sorted(Path(__file__).parent.glob("plugins/*.md"))}
ERAS = ("legacy", "modern")


class Play:
    """One run of a scenario. Each public method is a kind of step."""

    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace
        self._answers: deque[Any] = deque()
        self._approvals: deque[bool] = deque()
        self._prompts: list[str] = []
        self._proposal_id = ""

    async def given(self, _client: Client, given: str, text: str) -> None:
        (self._workspace / given).parent.mkdir(parents=True, exist_ok=True)
        (self._workspace / given).write_text(text, encoding="utf-8")

    async def model(self, _client: Client, model: Any) -> None:
        self._answers.append(model)

    async def person(self, _client: Client, person: bool) -> None:
        self._approvals.append(person)

    async def call(self, client: Client, **step: Any) -> None:
        arguments = {key: self._proposal_id if value == "$id" else value for key, value in step["call"].items()}
        result = await call(client, **arguments)
        _check(_includes(result, step["expect"]), f"expected {step['expect']}, got {result}")
        _check(not self._answers and not self._approvals, "a scripted answer was not asked for")
        self._proposal_id = result.get("proposal", {}).get("id", self._proposal_id)

    async def file(self, _client: Client, file: str, contains: list[str] = (), absent: bool = False) -> None:
        path = self._workspace / file
        _check(path.exists() != absent, f"{file} {'exists' if absent else 'is missing'}")
        _check_text("" if absent else path.read_text(encoding="utf-8"), contains)

    async def resource(self, client: Client, resource: str, contains: list[str]) -> None:
        _check_text((await client.read_resource(resource)).contents[0].text, contains)

    async def asked(self, _client: Client, asked: str, contains: list[str]) -> None:
        _check(bool(self._prompts), f"the {asked} was not asked")
        _check_text(self._prompts[0], contains)

    async def _sample(self, _context: object, params: types.CreateMessageRequestParams) -> types.CreateMessageResult:
        self._prompts.append(params.messages[0].content.text)
        content = types.TextContent(text=json.dumps(self._answers.popleft()))
        return types.CreateMessageResult(role="assistant", model="scripted", content=content)

    async def _elicit(self, _context: object, _params: object) -> types.ElicitResult:
        return types.ElicitResult(action="accept", content={"approve": self._approvals.popleft()})

    async def run(self, steps: list[dict[str, Any]], era: str) -> str | None:
        """Return what went wrong, if anything did."""
        folder = self._workspace.parent
        settings = steps.pop(0)["settings"] if "settings" in steps[0] else {}
        (config := folder / "config.json5").write_text(json.dumps({**settings, "stateDir": "state"}), encoding="utf-8")
        kinds = [next(iter(step)) for step in steps]
        options = {
            "mode": "legacy" if era == "legacy" else "2026-07-28",
            "sampling_callback": self._sample if "model" in kinds else None,
            "elicitation_callback": self._elicit if "person" in kinds else None,
        }
        command, environment = Launch(self._workspace, config).command("serve"), {"HOME": str(folder)}
        with (folder / "server.log").open("w", encoding="utf-8") as log:
            async with connect(command, cwd=self._workspace, environment=environment, log=log, **options) as client:
                for number, (kind, step) in enumerate(zip(kinds, steps, strict=True), 1):
                    try:
                        await getattr(self, kind)(client, **step)
                    except Exception as exc:
                        return f"step {number} ({kind}): {exc}"
        return None


def run_scenario(path: Path, era: str) -> str | None:
    """Run a scenario in a temporary workspace, and return its failure if it has one."""
    tokens = MarkdownIt().parse(path.read_text(encoding="utf-8-sig"))
    steps = [yaml.safe_load(token.content) for token in tokens if token.type == "fence" and token.info == "yaml"]
    with tempfile.TemporaryDirectory() as folder:
        (workspace := Path(folder, "project").resolve()).mkdir()
        return anyio.run(Play(workspace).run, steps, era)


def _includes(actual: Any, expected: Any) -> bool:
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(_includes(actual.get(key), value) for key, value in expected.items())
    if isinstance(expected, list):
        return isinstance(actual, list) and len(actual) == len(expected) and all(map(_includes, actual, expected))
    return actual == expected


def _check_text(text: str, pieces: list[str]) -> None:
    for piece in pieces:
        _check(piece in text, f"{piece!r} is not in {text!r}")


def _check(condition: bool, failure: str) -> None:
    if not condition:
        raise AssertionError(failure)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scenario", action="append", choices=SCENARIOS)
    parser.add_argument("--era", action="append", choices=ERAS)
    arguments = parser.parse_args()
    failures = 0
    for name in arguments.scenario or SCENARIOS:
        for era in arguments.era or ERAS:
            failure = run_scenario(SCENARIOS[name], era)
            failures += failure is not None
            print(f"FAIL {name} ({era}): {failure}" if failure else f"pass {name} ({era})")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
