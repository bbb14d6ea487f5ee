import pytest

from skill_workshop_mcp.capture.corrections.finder import find_corrections


def found(message):
    [correction] = find_corrections(message)
    return correction


@pytest.mark.parametrize(
    ("message", "commands"),
    [
        ("Never run `git push --force`.", ("git push --force",)),
        ("Do not, from now on, run git push --force", ("git push --force",)),
        ("Don't ever run `rm -rf` or `git reset --hard`.", ("rm -rf", "git reset --hard")),
        ("Never use `npm`, use `pnpm` instead.", ("npm",)),
        ("In all my projects, never run `terraform apply`.", ("terraform apply",)),
    ],
)
def test_a_bare_ban_of_a_command_forbids_it(message, commands):
    assert (found(message).forbid, found(message).protect) == (commands, ())


@pytest.mark.parametrize(
    ("message", "paths"),
    [
        ("From now on, don't edit `package-lock.json` by hand.", ("package-lock.json",)),
        ("Never edit files in vendor/.", ("vendor/",)),
        ("Never modify the `dist/` folder.", ("dist/",)),
        ("Never touch `.env` or `./src/gen/**`.", (".env", "/src/gen/**")),
    ],
)
def test_a_bare_ban_of_edits_protects_the_path(message, paths):
    assert (found(message).forbid, found(message).protect) == ((), paths)


@pytest.mark.parametrize(
    "message",
    [
        "Never run `git push --force` on main.",
        "Never run `git push --force`. Unless I ask.",
        "On Fridays, never run `terraform apply`.",
        "Always run `make lint`.",
        "Never force push.",
        "Never run git commands.",
        "Never run `cat log | grep x`.",
        "Never use `any`.",
        "Never touch `main`.",
        "Never touch `origin/main`.",
        "Never delete `.env`.",
        "Never edit migrations/ after they are merged.",
    ],
)
def test_anything_else_gets_no_guard(message):
    assert (found(message).forbid, found(message).protect) == ((), ())


@pytest.mark.parametrize(
    ("message", "is_personal"),
    [
        ("In all my projects, use pnpm.", True),
        ("Always use pnpm, in every repo.", True),
        ("Always use pnpm. That goes for all my projects.", True),
        ("En todos mis proyectos, usa siempre pnpm.", True),
        ("Always use pnpm.", False),
        ("Always use pnpm, but not in all my projects.", False),
        ("Always use pnpm in all projects in the monorepo.", False),
    ],
)
def test_a_rule_is_personal_if_it_reaches_beyond_the_project(message, is_personal):
    assert found(message).is_personal == is_personal
