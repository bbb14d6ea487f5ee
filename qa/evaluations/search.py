"""Measures search, and what a prompt is given: `python -m qa.evaluations.search SKILLS_DIR`.

A case is a JSON line. Queries have `query` and the `skill` that it should find. Small talk has a `query` that should be
given nothing. Rules have a `rule`, the `prompts` that should be given it, and `unrelated` ones that should not.
The sets in `data/` are model-written and model-labelled, and were used for tuning.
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
from skill_workshop_mcp.rules.matching import Matcher
from skill_workshop_mcp.rules.pointers import known_pointers, pointers
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.rules.selection import compile_matcher
from skill_workshop_mcp.rules.shelf import shelf_file
from skill_workshop_mcp.skills.catalog import Catalog
from skill_workshop_mcp.skills.frontmatter import Frontmatter
from skill_workshop_mcp.skills.search.index import SearchIndex

DATA = Path(__file__).parent / "data"

Case = dict[str, Any]


@dataclass(frozen=True)
class Workspace:
    settings: Settings
    catalog: Catalog
    index: SearchIndex

    def pointed_to(self, prompt: str) -> list[str]:
        """As the hook asks. The skills never change, so any version will do."""
        known = known_pointers(shelf_file(self.settings), prompt, "1")
        return [pointer.name for pointer in (pointers(self.settings, prompt, "1") if known is None else known)]


@contextmanager
def workspace(skills: Path) -> Iterator[Workspace]:
    """A temporary workspace and state folder, with a copy of `skills`."""
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder)
        settings = Settings(workspace=top / "project", state_dir=top / "state", config_file=top / "config.json5")
        shutil.copytree(skills, settings.skills_root)
        with closing(Catalog(settings)) as catalog, closing(SearchIndex(catalog, settings)) as index:
            index.sync()
            yield Workspace(settings, catalog, index)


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
    pointed_to = [space.pointed_to(query) for query in queries]

    def within(count: int, results: list[list[str]]) -> list[bool]:
        return [case["skill"] in names[:count] for case, names in zip(cases, results, strict=True)]

    return {
        "first": within(1, found),
        "first, plain FTS5": within(1, plain),
        "top five": within(5, found),
        "top five, plain FTS5": within(5, plain),
        "pointed to": within(5, pointed_to),
    }


def measure_silence(space: Workspace, cases: list[Case], rules: list[Case]) -> dict[str, list[bool]]:
    matcher = matcher_of(case["rule"] for case in rules)
    return {
        "no pointer": [not space.pointed_to(case["query"]) for case in cases],
        f"no rule of {len(rules)}": [not matcher.for_prompt(case["query"], ()) for case in cases],
    }


def measure_rules(cases: list[Case]) -> dict[str, list[bool]]:
    """Try each rule as the only one, then all of them together."""
    alone, silent = [], []
    for case in cases:
        matcher = matcher_of([case["rule"]])
        alone += [bool(matcher.for_prompt(prompt, ())) for prompt in case["prompts"]]
        silent += [not matcher.for_prompt(prompt, ()) for prompt in case["unrelated"]]
    matcher = matcher_of(case["rule"] for case in cases)
    together = [case["rule"] in matcher.for_prompt(prompt, ()) for case in cases for prompt in case["prompts"]]
    return {"given, alone": alone, "silent, alone": silent, "given, among all": together}


def matcher_of(texts: Iterable[str]) -> Matcher:
    """Each rule's id is its text."""
    return Matcher(compile_matcher([Rule(text, text) for text in texts], []))


def read_cases(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]


def report(path: Path, measures: dict[str, list[bool]]) -> None:
    print(path.name)
    for label, outcomes in measures.items():
        print(f"  {label:22}{sum(outcomes) / max(len(outcomes), 1):7.1%}  of {len(outcomes)}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("skills", type=Path, metavar="SKILLS_DIR")
    for option, name in (("--queries", "skill-queries"), ("--quiet", "small-talk"), ("--rules", "rule-prompts")):
        parser.add_argument(option, type=Path, nargs="*", metavar="FILE", default=[DATA / f"{name}.jsonl"])
    options = parser.parse_args(arguments)
    rules = [case for path in options.rules for case in read_cases(path)]
    with workspace(options.skills) as space:
        print(f"{len(space.catalog.skills)} skills")
        for path in options.queries:
            report(path, measure_queries(space, read_cases(path)))
        for path in options.quiet:
            report(path, measure_silence(space, read_cases(path), rules))
    for path in options.rules:
        report(path, measure_rules(read_cases(path)))


if __name__ == "__main__":
    main()
