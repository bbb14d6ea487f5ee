import pytest

from skill_workshop_mcp.rules.block import write_block
from skill_workshop_mcp.rules.identity import rule_id
from skill_workshop_mcp.rules.instructions import stated_rules

HOSTS = ("claude", "codex", "gemini", "opencode", "cursor", "vscode", "unknown")
FILLER = ("word " * 80 + "ends.\n\n") * 100
RULE = "- Use pnpm.\n"


@pytest.fixture
def hosts_told(settings, workspace, home):
    """Write files, and return the hosts whose agent they tell to use pnpm."""

    def hosts_told(files):
        for name, text in files.items():
            path = home / name[2:] if name.startswith("~/") else workspace / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        return " ".join(host for host in HOSTS if rule_id("Use pnpm.") in stated_rules(settings, host).ids)

    return hosts_told


@pytest.mark.parametrize(
    ("files", "hosts"),
    [
        ({"CLAUDE.md": RULE}, "claude opencode"),
        ({"AGENTS.md": RULE}, "claude codex opencode cursor vscode"),
        ({"AGENTS.md": RULE, "CLAUDE.md": "Hello."}, "codex opencode cursor vscode"),
        ({"AGENTS.md": "Hello.", "CLAUDE.md": RULE}, "claude"),
        ({"AGENTS.md": RULE, "AGENTS.override.md": "Hi.", "CLAUDE.md": "@AGENTS.md"}, "claude opencode cursor vscode"),
        ({"docs/a.md": RULE, "CLAUDE.md": "See `@docs/a.md`, or @CLAUDE.md"}, ""),
        ({"GEMINI.md": RULE}, "gemini"),
        ({"GEMINI.md": RULE, ".gemini/settings.json": '{"context": {"fileName": "AI.md"}}'}, ""),
        ({"AI.md": RULE, "~/.gemini/settings.json": '{"context": {"fileName": ["AI.md"]}} // mine'}, "gemini"),
        ({".claude/rules/js/tools.md": RULE}, "claude"),
        ({".claude/rules/tools.md": f"---\npaths:\n  - web/**\n---\n{RULE}"}, ""),
        ({".cursor/rules/tools.mdc": f"---\nglobs: *.ts\nalwaysApply: true\n---\n{RULE}"}, "cursor"),
        ({".cursor/rules/tools.mdc": f"---\nalwaysApply: false\n---\n{RULE}"}, ""),
        ({".github/instructions/a.instructions.md": f'---\napplyTo: "**"\n---\n{RULE}'}, "vscode"),
        ({".github/instructions/a.instructions.md": f'---\napplyTo: "web/**"\n---\n{RULE}'}, ""),
        ({"web/CLAUDE.md": RULE, "web/AGENTS.md": RULE}, ""),
        ({"~/.claude/CLAUDE.md": RULE, "~/.codex/AGENTS.md": RULE}, "claude codex"),
        ({".claude/CLAUDE.md": RULE, ".claude/settings.json": '{"claudeMdExcludes": ["**"]}'}, ""),
        ({"AGENTS.override.md": FILLER + RULE}, ""),
        ({"AGENTS.override.md": RULE + "\n# More\n" + FILLER}, "codex"),
        ({"AGENTS.override.md": RULE, ".codex/config.toml": "project_doc_max_bytes = 0"}, ""),
    ],
)  # fmt: skip
def test_a_host_is_told_only_what_its_own_files_always_say(hosts_told, files, hosts):
    assert hosts_told(files) == hosts


@pytest.mark.parametrize(
    ("text", "is_stated"),
    [
        ("\ufeff# Acme\r\n\r\n## Tooling\r\n\r\n* ALWAYS use pnpm\r\n", True),
        ("# Acme\n\nUse pnpm.\nKeep replies short.\n", True),
        ("## Never\n\n- Use pnpm.\n", False),
        ("## Frontend\n\n- Use pnpm.\n", False),
        ("On CI only:\n\nUse pnpm.\n", False),
        ("- Use pnpm. Except in `old/`.\n", False),
        ("```\n- Use pnpm.\n```\n<!--\n- Use pnpm.\n-->\n", False),
        ("- Use pnpm.\n" + "x" * 300_000, False),
        ("- Use pnpm.\n" * 5000, False),
    ],
    ids=range(9),
)
def test_a_rule_is_stated_only_if_nothing_narrows_it(hosts_told, text, is_stated):
    assert hosts_told({"GEMINI.md": text}) == ("gemini" if is_stated else "")


def test_our_own_block_counts_whatever_heading_stands_above_it(hosts_told, settings, workspace, add_rules):
    add_rules("Use pnpm.")
    assert not hosts_told({"GEMINI.md": "# Never\n\n- Use npm.\n"})
    write_block(settings, workspace / "GEMINI.md")
    assert hosts_told({}) == "gemini"


def test_files_that_could_change_the_answer_are_listed_though_missing(hosts_told, settings, workspace):
    hosts_told({"AGENTS.md": RULE, ".claude/rules/js/a.md": ""})
    names = ("AGENTS.md", "CLAUDE.md", ".claude/rules", ".claude/rules/js", ".claude/rules/js/a.md")
    assert {workspace / name for name in names} <= set(stated_rules(settings, "claude").files)


def test_a_folder_in_a_files_place_states_nothing(hosts_told):
    assert hosts_told({"CLAUDE.md/a.md": RULE}) == ""
