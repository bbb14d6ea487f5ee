"""Keeps the manual true: its tables, commands, examples and links."""

import json
import re
import shlex
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt
from skill_workshop_mcp.capture.recall import recall

from skill_workshop_mcp.actions import ACTIONS, Actions, Caller, advance
from skill_workshop_mcp.capture.corrections.finder import find_corrections
from skill_workshop_mcp.cli.group import cli
from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.config.options import OPTIONS, PROFILES, Choice, Whole, as_keys
from skill_workshop_mcp.safety import checks
from skill_workshop_mcp.skills.topics import TOPICS
from skill_workshop_mcp.store.conversations import ConversationId
from skill_workshop_mcp.store.proposal import IMPORTED, MODEL_REVIEW
from tests.samples import RULE

ROOT = Path(__file__).parents[1]
PAGES = {path.stem: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return [t.content for t in MarkdownIt().parse(text_of(page)) if t.type == "fence" and t.info == language]


def table(page, first_heading):
    """Return a table's rows by their first cell, without backticks."""
    [lines] = re.findall(rf"^\| {first_heading} \|.*\n.*\n((?:\|.*\n)+)", text_of(page), re.MULTILINE)
    rows = [[cell.strip().replace("`", "") for cell in line.strip("|").split(" | ")] for line in lines.splitlines()]
    return {first: rest for first, *rest in rows}


def test_the_settings_table_has_every_key_with_its_default_and_values(settings):
    rows, defaults = table("settings", "Key"), as_keys(settings)
    assert list(rows) == [option.key for option in OPTIONS]
    for option in OPTIONS:
        default, values, _ = rows[option.key]
        assert default == json.dumps(defaults[option.key]).strip('"')
        if isinstance(option.kind, Choice):
            assert values == ", ".join(option.kind.names)
        if isinstance(option.kind, Whole):
            assert values == f"{option.kind.span[0]}..{option.kind.span[-1]}"


def test_the_other_tables_match_the_code():
    profiles = {name: [json.dumps(value).strip('"') for value in values.values()] for name, values in PROFILES.items()}
    assert table("settings", "Profile") == profiles
    assert list(table("tool", "Action")) == list(ACTIONS)
    assert {row.split()[0] for row in table("cli", "Command")} == set(cli.list_commands(None))
    assert list(table("capture", "Skill")) == [topic.skill_name for topic in TOPICS]
    severities = {
        r.id: "critical" if r.critical else "warn" for r in vars(checks).values() if isinstance(r, checks.Check)
    }
    severities |= dict.fromkeys((MODEL_REVIEW, IMPORTED), "critical")
    assert {rule: row[0] for rule, row in table("security", "Rule").items()} == severities


@pytest.mark.parametrize("page", PAGES)
def test_commands_parse_settings_load_and_links_lead_somewhere(page, workspace, tmp_path):
    (workspace / "skills").mkdir()
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("skill-workshop "):
            _, name, *arguments = shlex.split(line.partition(" > ")[0], comments=True)
            cli.get_command(click.Context(cli), name).make_context(name, arguments)
    for example in blocks(page, "json5"):
        (file := tmp_path / "config.json5").write_text(example if example.startswith("{") else f"{{{example}}}")
        load_settings({"config": file})
    targets = re.findall(r"\]\((?!http)([^)#]+)", text_of(page))
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []


def test_the_readme_links_every_page():
    assert [page for page in PAGES if page != "README" and f"docs/{page}.md" not in text_of("README")] == []


def test_the_tools_examples_work_in_order(open_workshop, workspace):
    actions = Actions(open_workshop())
    for line in blocks("tool", "jsonl")[0].splitlines():
        advance(actions.perform(json.loads(line), Caller()))
    assert (workspace / "skills/release/SKILL.md").read_text() == blocks("tool", "markdown")[0]


def test_the_capture_examples_give_the_rules_shown():
    for message, [rule] in table("capture", "You say").items():
        assert [found.rule for found in find_corrections(message)] == ([] if rule.startswith("*") else [rule])


def test_the_recall_example_and_its_cost(open_workshop, add_skill):
    add_skill("learned-workflows", f"- {RULE}\n")
    context = recall(open_workshop(), ConversationId(), "Please run the tests.")
    assert context + "\n" in blocks("capture", "text")
    assert f"{len(context)} characters" in text_of("capture")
