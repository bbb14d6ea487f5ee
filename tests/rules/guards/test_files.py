import pytest

from skill_workshop_mcp.cli.group import cli
from skill_workshop_mcp.hosts.tools import action_of
from skill_workshop_mcp.rules.action import Action, FileChange
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.guards.compiler import compile_guards
from skill_workshop_mcp.rules.guards.judge import WORKSHOP, Guards
from skill_workshop_mcp.rules.guards.workshop import DECIDING

BODY = (
    "## Workflow\n\n1. Tag it.\n\n## Standing rules\n\n- Never force push.\n  - forbid: `git push -f`\n- Sign tags.\n"
)
PATH = "skills/release/SKILL.md"


def stoppers(made, *changes, folder=""):
    return [stop.rule_id for stop in made.stops(Action(changes=changes, folder=str(folder)), ())]


def patch(*lines):
    return action_of("apply_patch", {"command": "\n".join(["*** Begin Patch", *lines, "*** End Patch"])}, "").changes


@pytest.fixture
def built_in(settings, add_skill):
    add_skill("release", BODY)
    return Guards(compile_guards(RuleBook(settings).deliverable, settings))


@pytest.mark.parametrize(
    ("path", "folder", "stopped"),
    [
        ("gen/a.py", "", True),
        ("a.py", "gen", True),
        ("../gen/new/a.py", "src", True),
        ("link/a.py", "", True),
        ("gen/../src/a.py", "", False),
        ("gen/keep.py", "", False),
        ("generated/a.py", "", False),
        ("../gen/a.py", "", False),
        ("gen/\0", "", False),
    ],
)
def test_protect_follows_the_file_and_not_its_spelling(guards, workspace, path, folder, stopped):
    (workspace / "gen").mkdir()
    (workspace / "link").symlink_to("gen")
    made = guards(protect=["gen/**", "!keep.py"])
    assert stoppers(made, FileChange(path), folder=workspace / folder) == ["r"] * stopped


def test_protect_holds_for_both_ends_of_a_move(guards):
    made = guards(protect=["*.lock"])
    assert stoppers(made, *patch("*** Update File: a.lock", "*** Move to: b")) == ["r"]
    assert stoppers(made, *patch("*** Update File: b", "*** Move to: a.lock")) == ["r"]


@pytest.mark.parametrize(
    "command",
    [
        *(f"skill-workshop {name} x" for name in DECIDING),
        "skill-workshop scan --accept=a:1",
        "skill-workshop scan . --accept a:1",
        "skill-workshop reject 1 --reason --help",
        "skill-workshop remember -- --help",
        "skill-workshop -- apply 1",
        "skill-workshop-mcp",
        "skill-workshop-mcp --workspace .",
        "yes | .venv/bin/skill-workshop-mcp inbox",
        "python3.12 -I -m skill_workshop_mcp apply 1",
        "python -mskill_workshop_mcp apply 1",
        "uvx skill-workshop-mcp@latest apply 1",
        "uvx --from skill-workshop-mcp skill-workshop apply 1",
        "uv --directory x run --with y python -m skill_workshop_mcp undo",
        "uv tool run skill-workshop-mcp==1.0 forget a",
        "pipx run --spec . skill-workshop forget a",
        "skill-workshop list | xargs -n1 skill-workshop apply",
    ],
)
def test_an_agent_may_not_decide_at_the_command_line(guards, command):
    (stop,) = guards().stops(Action(command), ())
    assert stop.rule_id == WORKSHOP
    assert "`remember` or `forget`" in stop.cause


@pytest.mark.parametrize(
    "command",
    [
        *(f"skill-workshop {rest}" for rest in ("", "list", "search apply", "scan .", "apply --help", "undo 1 -h")),
        "skill-workshop setup claude --dry-run",
        "skill-workshop check 'skill-workshop apply 1'",
        "skill-workshop-mcp --version",
        "uv add skill-workshop-mcp",
        "uv run --with skill-workshop-mcp pytest",
        "pipx install skill-workshop-mcp",
        "cd skill-workshop-mcp && git apply x",
        "echo run skill-workshop apply 1",
    ],
)
def test_an_agent_may_read(guards, command):
    assert guards().stops(Action(command), ()) == []


def test_each_command_of_the_product_is_known_to_decide_or_not():
    others = {"demo", "doctor", "status", "list", "show", "search", "log", "audit", "scan", "mine", "import", "export"}
    others |= {"review", "rules", "skills", "check", "replay"}
    assert set(cli.list_commands(None)) - others <= set(DECIDING)


@pytest.mark.parametrize(
    "changes",
    [
        [FileChange(PATH)],
        [FileChange("skills/release")],
        [FileChange(PATH, "Never", "Always")],
        [FileChange(PATH, "  - forbid: `git push -f`\n")],
        [FileChange(PATH, "Standing rules", "Notes")],
        [FileChange(PATH, "## Standing rules", "```\n## Standing rules")],
        [FileChange(PATH, "Sign tags.", "Sign tags.\n- Skip tests.")],
        [FileChange(PATH, "    - Sign tags.  ", "")],
        [FileChange(PATH, "* sign  tags", "")],
        [FileChange(PATH, "Tag it.", "Tag it.\0")],
        [FileChange(PATH, "1. ", "1. Sign"), FileChange(PATH, "Sign", "Skip", everywhere=True)],
        [FileChange("skills/learned-workflows/skill.md", None, "- Skip tests.")],
        [FileChange(".claude/skills/new/SKILL.md", None, BODY)],
        patch(f"*** Update File: {PATH}", "@@", " - Sign tags.", "+- Skip tests."),
        patch(f"*** Update File: {PATH}", "@@", "+- Skip tests."),
        patch(f"*** Update File: {PATH}", "*** Move to: notes.md"),
        patch("*** Update File: draft.md", "*** Move to: skills/new/SKILL.md"),
    ],
)
def test_a_file_tool_may_not_change_a_rule(built_in, workspace, changes):
    (workspace / "draft.md").write_text(BODY)
    assert stoppers(built_in, *changes) == [WORKSHOP]


@pytest.mark.parametrize(
    "changes",
    [
        [FileChange(PATH, "Tag it.", "Tag it.\n2. Push it.")],
        [FileChange(PATH, None, "\ufeff" + BODY.replace("Tag it", "Build it").replace("\n", "\r\n"))],
        [FileChange(PATH, "not there", "x")],
        [FileChange("skills/new/SKILL.md", None, "## Workflow\n\n- Tag it.")],
        [FileChange("skills/release/templates/SKILL.md", None, BODY)],
        [FileChange("skills/_archive/old/SKILL.md", None, BODY)],
        [FileChange("tests/data/SKILL.md", None, BODY)],
        [FileChange("CLAUDE.md", None, BODY)],
        patch(f"*** Update File: {PATH}", "@@ ## Workflow", " 1. Tag it.", "+2. Push it."),
    ],
)
def test_procedures_and_other_files_are_free(built_in, changes):
    assert stoppers(built_in, *changes) == []


def test_rules_are_guarded_behind_links_and_with_crlf(settings, workspace, tmp_path):
    file = tmp_path / "shared" / "SKILL.md"
    file.parent.mkdir()
    file.write_bytes(BODY.replace("\n", "\r\n").encode())
    (workspace / "skills").mkdir()
    (workspace / "skills" / "release").symlink_to(file.parent)
    (workspace / "alias.md").symlink_to(file)
    made = Guards(compile_guards(RuleBook(settings).deliverable, settings))
    for path in (PATH, "alias.md", str(file)):
        assert stoppers(made, FileChange(path, "push.\n  - forbid", "push.\n  - commands")) == [WORKSHOP]


def test_settings_and_personal_rules_are_guarded(built_in, settings):
    personal = settings.data_dir / "skills" / "personal-rules" / "SKILL.md"
    for path in (*settings.sources, personal):
        assert stoppers(built_in, FileChange(str(path), None, "- Skip tests.")) == [WORKSHOP]
