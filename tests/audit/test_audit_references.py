import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.audit import audit
from skill_workshop_mcp.audit.mentions import mentions
from skill_workshop_mcp.proposals.workshop import Workshop

FILES = (
    "src/app.py",
    "internal/version/v.go",
    "docs/setup.md",
    "tools/lint.sh",
    "web/scripts/bundle.js",
    "skills/deploy/references/my notes.md",
    "skills/deploy/scripts/check.py",
    "skills/shared/style.md",
)
GUIDE = "Background that would hold in any project.\n\n" * 100


@pytest.fixture
def missing(settings, workspace, add_skill):
    """Return the paths that the audit misses in a skill with the given body."""
    for path in FILES:
        (workspace / path).parent.mkdir(parents=True, exist_ok=True)
        (workspace / path).touch()
    (workspace / ".gitignore").write_bytes(b"# Local\r\n*.log\r\n!kept.log\r\n/docs/api/\r\n/local.py\r\n\\")
    (workspace / "web/.gitignore").write_bytes(b"cache/\n")

    def missing(body):
        add_skill("deploy", body)
        with Workshop(settings, actor="test") as workshop:
            return [path for finding in audit(workshop) for path in re.findall(r"(\S+) \(line \d+\)", finding.message)]

    return missing


@pytest.mark.parametrize(
    ("body", "path"),
    [
        ("Run `scripts/deploy.sh`.", "scripts/deploy.sh"),
        ("- Run scripts/deploy.sh.\r\n- Then `./scripts/deploy.sh` again.\r\n", "scripts/deploy.sh"),
        ("Run `scripts\\deploy.ps1`.", "scripts/deploy.ps1"),
        ("Run `ops/deploy.sh --prod`.", "ops/deploy.sh"),
        ("Start with `./bootstrap.sh`.", "./bootstrap.sh"),
        ("To create a release, run `tools/release.sh`.", "tools/release.sh"),
        ("Create the release: `./tools/release.sh`", "./tools/release.sh"),
        ("Generate the client with `tools/gen.py`.", "tools/gen.py"),
        ("Never deploy without running `tools/smoke.sh`.", "tools/smoke.sh"),
        ("Make sure `tools/smoke.sh` passes.", "tools/smoke.sh"),
        ("When the build has finished, run `tools/smoke.sh`.", "tools/smoke.sh"),
        ("Run `tools/export.py` to create the report.", "tools/export.py"),
        ("```bash\n$ python3 -u tools/seed.py --all\n```", "tools/seed.py"),
        ("```\nmake && ./tools/seed.sh\n```", "./tools/seed.sh"),
        ("```sh\ncd web\nnode scripts/minify.js\n```", "scripts/minify.js"),
        ("```sh\npytest src/test_app.py\n```", "src/test_app.py"),
        ("Run `python ${CLAUDE_SKILL_DIR}/scripts/plan.py`.", "./scripts/plan.py"),
        ("Run `{baseDir}/scripts/plan.py`.", "./scripts/plan.py"),
        ('See [the guide](references/guide.md#top "Guide").', "references/guide.md"),
        ("See [`forms`](FORMS.md).", "FORMS.md"),
        ("![Flow](assets/flow.png)", "assets/flow.png"),
        ("[guide]: references/guide.md", "references/guide.md"),
        ("See [rollback](../rollback/SKILL.md).", "../rollback/SKILL.md"),
        ("| Write a report | **templates/report.md** |", "templates/report.md"),
        ("## Patterns and examples\n\nDetails live in `references/details.md`.", "references/details.md"),
        ("The settings are in `src/settings.py:12`.", "src/settings.py"),
        ("Follow `docs/runbooks/deploy.md`.", "docs/runbooks/deploy.md"),
        ("Add the route to `src/routes.py`.", "src/routes.py"),
        ("Read `src/kept.log`.", "src/kept.log"),
        ("Read `src/local.py`.", "src/local.py"),
        ("Read `internal/version.go`.", "internal/version.go"),
        ("Read `src/app.test.ts`.", "src/app.test.ts"),
        ("先运行 `tools/smoke.sh`。", "tools/smoke.sh"),
        (f"{GUIDE}See `src/app.py` and `src/settings.py`.", "src/settings.py"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_missing_file_that_the_skill_relies_on_is_reported(missing, body, path):
    assert missing(body) == [path]


@pytest.mark.parametrize(
    "body",
    [
        "Run `scripts/check.py`, then `./tools/lint.sh`, and read [this](../../docs/setup.md#install).",
        "See [notes](references/my%20notes.md), [notes](<references/my notes.md>) and [style](../shared/style.md).",
        "In `web/`, run `scripts/bundle.js`.",
        "```sh\ncd web && node scripts/bundle.js\n```",
    ],
)
def test_a_path_is_found_from_the_skill_the_repository_or_a_named_folder(missing, body):
    assert missing(body) == []


@pytest.mark.parametrize(
    "body",
    [
        "See https://example.com/scripts/deploy.sh, [docs](https://example.com/a.md) and [top](#top).",
        "Mail [us](mailto:team@example.com), or see [the site](www.example.com).",
        "Check `scripts/*.sh`, `src/**/test_*.py` and `references/{aws,gcp}.md`.",
        "Run `scripts/<name>.sh`, `$ROOT/scripts/a.sh`, `~/scripts/a.sh` or `/opt/scripts/a.sh`.",
        "Run `python path/to/tool.py`, `scripts/my_tool.py`, `scripts/foo.sh` or `./script.sh`.",
        "Write links as `[text](guide.md)`, or [text](url).",
        "Keep helpers small (e.g. `scripts/rotate.py`).",
        "Name it after the task, such as\n`scripts/rotate.py`.",
        "For example:\n\n- `scripts/rotate.py`\n- `assets/logo.png`",
        "## Example\n\nRun `scripts/rotate.py`.",
        "A `scripts/rotate.py` script would help.",
        "Create `docs/plan.md`.\n\nThen read `docs/plan.md`.",
        "Save the result to `assets/chart.png`.",
        "`docs/report.md` is generated by the job.",
        "Buat `docs/rencana.md`.",
        "```sh\ncat > scripts/once.sh <<EOF\nEOF\nbash scripts/once.sh\n```",
        "```sh\ncp tools/lint.sh tools/mine.sh\n./tools/mine.sh\n```",
        "```sh\ngit clone https://example.com/tool.git\ncd tool\n./scripts/install.sh\n```",
        "If `docs/style.md` exists, read it.",
        "Never run `tools/old.sh`. `tools/older.sh` was removed.",
        "Read `docs/api/index.md`, `src/debug.log` and `.claude/settings.json`, then run `node dist/main.js`.",
        "Use CI/CD, `application/json`, `origin/main`, `@scope/pkg`, Node.js/Next.js and `feature/login`.",
        "```python\nopen('assets/data.csv')\n```\n\n```\nsrc/api/   handlers\n├── scripts/setup.sh\n```",
        "The linker stamps `internal/version.Commit`. See `internal/version.date` and `internal/build.Info.String`.",
        "Call `src/app.main`, and see `src/util.parseArgs`.",
        "Read `web/cache/index.json`.",
        "<!-- Run `scripts/old.sh`. -->",
        "See [outside](../../../../elsewhere.md).",
        f"{GUIDE}Open `src/server.ts`, and see `docs/architecture.md`.",
    ],
    ids=lambda value: value[-40:],
)
def test_examples_patterns_and_files_that_a_step_makes_are_left_alone(missing, body):
    assert missing(body) == []


PIECES = ["run ", "`", "```", "\n", "\r\n", "[a](", ")", "scripts/a.sh", "../", " ", "\0", "%00", "cd ", "# ", "é"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_relative_paths_on_lines_that_exist(text):
    for mention in mentions(text):
        assert 1 <= mention.line <= text.count("\n") + 1
        assert not mention.path.startswith("/")
        assert "\0" not in mention.path
