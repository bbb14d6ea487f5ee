"""Measures search and recall: `python -m qa.evaluations.search SKILLS_DIR`.

A case is a JSON line. Queries have `query` and the `skill` that it should find. Quiet cases have a `query` that should
recall nothing. Rules have a `rule`, the `prompts` that should recall it, and `unrelated` ones that should not.
The sets in `data/` are model-written and model-labelled, and all but the `held-out` ones were used for tuning.
"""

import argparse
import json
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.rules.relevance import Reminder, reminders
from skill_workshop_mcp.skills.catalog import Catalog
from skill_workshop_mcp.skills.frontmatter import Frontmatter
from skill_workshop_mcp.skills.search import SearchIndex

DATA = Path(__file__).parent / "data"
SHOWN = 3  # The hook gives the agent this many reminders.

Case = dict[str, Any]


@dataclass(frozen=True)
class Workspace:
    catalog: Catalog
    index: SearchIndex

    def learn(self, rules: Iterable[str]) -> None:
        """Make `rules` the whole of `learned-workflows`."""
        file = self.catalog.root / "learned-workflows" / "SKILL.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("## Workflow\n\n" + "".join(f"- {rule}\n" for rule in rules), encoding="utf-8")
        self.catalog.refresh([file.parent.name])
        self.index.sync()

    def recall(self, prompt: str) -> list[Reminder]:
        return reminders(self.index, prompt)[:SHOWN]

    def recalls(self, rule: str, prompt: str) -> bool:
        return any(reminder.rule == rule for reminder in self.recall(prompt))


@contextmanager
def workspace(skills: Path | None = None) -> Iterator[Workspace]:
    """A temporary workspace and state folder, with a copy of `skills`."""
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder)
        settings = Settings(workspace=top / "project", state_dir=top / "state", config_file=top / "config.json5")
        if skills:
            shutil.copytree(skills, settings.skills_root)
        with closing(Catalog(settings)) as catalog, closing(SearchIndex(catalog, settings)) as index:
            index.sync()
            yield Workspace(catalog, index)


def plain_fts5(catalog: Catalog, queries: list[str]) -> list[list[str]]:
    """The baseline's top five for each query: the porter tokenizer, any word, and the body at weight 0.1."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE skills USING fts5(name, description, body, tokenize = porter)")
        for skill in catalog.skills.values():
            text = catalog.text(skill)
            body = text[Frontmatter.parse(text).end :]
            db.execute("INSERT INTO skills VALUES (?, ?, ?)", (skill.name, skill.description, body))
        best = "SELECT name FROM skills WHERE skills MATCH ? ORDER BY bm25(skills, 1, 1, 0.1) LIMIT 5"
        matches = (" OR ".join(f'"{word}"' for word in re.findall(r"\w+", query) or [""]) for query in queries)
        return [[name for (name,) in db.execute(best, (match,))] for match in matches]


def measure_queries(space: Workspace, cases: list[Case]) -> dict[str, list[bool]]:
    queries = [case["query"] for case in cases]
    found = [[hit.skill.name for hit in space.index.search(query)] for query in queries]
    plain = plain_fts5(space.catalog, queries)
    recalled = [[reminder.skill.name for reminder in space.recall(query)] for query in queries]

    def within(count: int, results: list[list[str]]) -> list[bool]:
        return [case["skill"] in names[:count] for case, names in zip(cases, results, strict=True)]

    return {
        "first": within(1, found),
        "first, plain FTS5": within(1, plain),
        "top five": within(5, found),
        "top five, plain FTS5": within(5, plain),
        "recalled": within(SHOWN, recalled),
    }


def measure_silence(space: Workspace, cases: list[Case]) -> dict[str, list[bool]]:
    return {"silent": [not space.recall(case["query"]) for case in cases]}


def measure_rules(space: Workspace, cases: list[Case]) -> dict[str, list[bool]]:
    """Try each rule as the only one in an empty workspace, then all of them together among the skills."""
    alone, silent = [], []
    with workspace() as empty:
        for case in cases:
            empty.learn([case["rule"]])
            alone += [empty.recalls(case["rule"], prompt) for prompt in case["prompts"]]
            silent += [not empty.recall(prompt) for prompt in case["unrelated"]]
    space.learn(case["rule"] for case in cases)
    together = [space.recalls(case["rule"], prompt) for case in cases for prompt in case["prompts"]]
    return {"recalled, alone": alone, "silent, alone": silent, "recalled, among all": together}


def read_cases(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("skills", type=Path, metavar="SKILLS_DIR")
    for option, prefix in (("--queries", "search"), ("--quiet", "quiet"), ("--rules", "rules")):
        parser.add_argument(
            option, type=Path, nargs="*", metavar="FILE", default=sorted(DATA.glob(f"{prefix}-*.jsonl"))
        )
    options = parser.parse_args(arguments)
    # Rules come last, because they add a skill.
    measures = ((measure_queries, options.queries), (measure_silence, options.quiet), (measure_rules, options.rules))
    with workspace(options.skills) as space:
        print(f"{len(space.catalog.skills)} skills")
        for measure, paths in measures:
            for path in paths:
                print(path.name)
                for label, outcomes in measure(space, read_cases(path)).items():
                    print(f"  {label:22}{sum(outcomes) / max(len(outcomes), 1):7.1%}  of {len(outcomes)}")


if __name__ == "__main__":
    main()
