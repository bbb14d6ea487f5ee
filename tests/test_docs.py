"""Keeps the manual true: its tables, commands, examples and links."""

import json
import re
import shlex
from pathlib import Path
from typing import get_args

import click
import pytest
from markdown_it import MarkdownIt

from skill_workshop_mcp.actions import ACTIONS, Actions, Caller, advance
from skill_workshop_mcp.audit.finding import Kind
from skill_workshop_mcp.capture.corrections.finder import find_corrections
from skill_workshop_mcp.capture.gate import may_hold_correction
from skill_workshop_mcp.cli.group import cli
from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.config.options import OPTIONS, PROFILES, Choice, Whole, as_keys
from skill_workshop_mcp.rules.action import Action
from skill_workshop_mcp.rules.guards.compiler import compile_guards
from skill_workshop_mcp.rules.guards.judge import Guards
from skill_workshop_mcp.rules.guards.workshop import DECIDING
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.safety import checks
from skill_workshop_mcp.skills.topics import TOPICS
from skill_workshop_mcp.store.proposal import IMPORTED, MODEL_REVIEW
from tests.hook.agent import Agent

ROOT = Path(__file__).parents[1]
PAGES = {path.stem: path for path in (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")))}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return [t.content for t in MarkdownIt().parse(text_of(page)) if t.type == "fence" and t.info == language]


def anchors(page):
    return [
        re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall("(?m)^#+ (.*)", text_of(page))
    ]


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
    assert set(table("cli", "Kind")) == set(get_args(Kind))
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
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        file = PAGES[page].parent / target if target else PAGES[page]
        assert file.exists()
        assert not anchor or anchor in anchors(file.stem)


def test_the_readme_links_every_page():
    assert [page for page in PAGES if page != "README" and f"{page}.md)" not in text_of("README")] == []


def test_the_tools_examples_work_in_order(open_workshop, workspace):
    actions = Actions(open_workshop())
    for line in blocks("tool", "jsonl")[0].splitlines():
        advance(actions.perform(json.loads(line), Caller()))
    assert (workspace / "skills/release/SKILL.md").read_text() == blocks("tool", "markdown")[0]


def test_the_capture_examples_give_what_is_shown():
    for message, (rule, is_hinted) in table("capture", "You say").items():
        assert [found.rule for found in find_corrections(message)] == ([] if rule.startswith("*") else [rule])
        assert may_hold_correction(message) == (is_hinted == "yes")


def test_the_example_file_is_delivered_as_shown(workspace, add_skill):
    add_skill("habits", blocks("rules", "markdown")[0])
    assert Agent(workspace).start().context + "\n" == blocks("rules", "text")[0]


def test_the_guard_examples_stop_what_is_shown(settings):
    for command, (pattern, is_stopped) in table("guards", "Command").items():
        guards = Guards(compile_guards([Rule("id", "No.", forbid=(pattern,))], settings))
        assert bool(guards.stops(Action(command), ran=())) == (is_stopped == "yes"), command
    assert [name for name in DECIDING if f"`{name}`" not in text_of("guards")] == []
