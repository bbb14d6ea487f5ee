"""The kinds of work that rules are about: what a rule calls each, how each shows, and what tends to come before it.

The numbers are rough odds for coding agents at large, not those of one project. Lists are separated by commas.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

_SEEN_IN_TIME = 0.1  # A rule may arrive with the edit that it is about, so few edits come as a surprise.


@dataclass(frozen=True, kw_only=True)
class Occasion:
    share: float
    """Of conversations that have it."""
    sudden: float = _SEEN_IN_TIME
    """How often it comes with no warning, so that only the standing set is in time."""
    words: str = ""
    """What both a rule and a prompt call it."""
    named: str = ""
    """What only a rule calls it: in a prompt these mean too many things."""
    commands: str = ""
    """Programs with their leading arguments. `*` is any program, as in `* test`."""
    files: str = ""
    """Endings, such as `.go`, and words of a path."""
    code: str = ""
    """Words of the text that an edit puts in."""
    after: Mapping[str, float] = field(default_factory=dict)
    """How likely it is to follow each of these."""


# fmt: off
STEPS = {
    "shell": Occasion(
        share=0.6, sudden=0.7,
        named="""shell, terminal, one liner, pipe, redirect, glob, absolute path, subshell,
            sed, awk, grep, rg, ripgrep, cat, tail, cd, ls, echo, xargs, jq, curl, wget, sudo, chmod, mkdir, mv, cp,
            heredoc, tmp, temp dir, scratch, kill, pkill, ssh""",
        commands="sed, awk, grep, rg, cat, find, cd, ls, echo, jq, curl, mkdir, mv, cp", after={"any command": 0.5},
    ),
    "any command": Occasion(share=0.4, sudden=0.6, named="run, rerun, execute, invoke, command", commands="*"),
    "deleting": Occasion(
        share=0.2, sudden=0.9, words="rm, delete file, delete folder, delete directory, delete branch, delete data",
        named="delete, trash, wipe, remove file", commands="rm, rmdir, git rm, git clean",
    ),
    "reading history": Occasion(
        share=0.5, sudden=0.6, named="git, diff, blame, history, reflog, bisect", commands="git",
        after={"any command": 0.2},
    ),
    "discarding": Occasion(
        share=0.15, sudden=0.8, words="stash, revert, git reset, hard reset, git restore, git clean",
        named="uncommitted, unstaged, discard, reset, restore, working tree, local changes",
        commands="git stash, git reset, git restore, git checkout, git revert", after={"reading history": 0.45},
    ),
    "committing": Occasion(
        share=0.4, sudden=0.35, words="commit, amend, git add, ship",
        named="stage file, stage change, unstage, co author, trailer, signoff",
        commands="git add, git commit",
        after={"reading history": 0.85, "pushing": 0.6, "pull requests": 0.6, "any edit": 0.35, "linting": 0.5},
    ),
    "pushing": Occasion(
        share=0.2, sudden=0.4, words="push, ship", named="remote, upstream, origin", commands="git push",
        after={"committing": 0.85, "pull requests": 0.6, "reading history": 0.5, "merging": 0.6},
    ),
    "branching": Occasion(
        share=0.2, sudden=0.7, words="branch, worktree", named="main, master, trunk",
        commands="git branch, git switch, git checkout, git worktree", after={"reading history": 0.5},
    ),
    "merging": Occasion(
        share=0.15, sudden=0.6,
        words="rebase, cherry pick, merge branch, merge pr, merge main, merge master, merge conflict, git pull",
        named="merge, squash, conflict, fetch",
        commands="git merge, git rebase, git pull, git fetch, git cherry-pick, gh pr merge",
        after={"reading history": 0.4},
    ),
    "pull requests": Occasion(
        share=0.2, sudden=0.5, words="pr, pull request, merge request, review comment",
        named="gh, glab, github, gitlab, reviewer, comment thread", commands="gh, glab",
        after={"pushing": 0.85, "committing": 0.45, "reading history": 0.3},
    ),
    "tickets": Occasion(
        share=0.04, sudden=0.7, words="ticket, jira, triage, github issue, file issue, open issue, file bug",
        commands="gh issue, glab issue, jira",
    ),
    "checking ci": Occasion(
        share=0.1, sudden=0.7, words="ci, github action, failed job", commands="gh run, gh pr checks, gh workflow",
        after={"pull requests": 0.4, "pushing": 0.4},
    ),
    "testing": Occasion(
        share=0.75, sudden=0.3, words="test, pytest, jest, vitest, rspec, mocha, unittest, flaky, coverage",
        named="suite, race detector", commands="* test, * tests, pytest, * pytest, jest, vitest, * vitest, rspec, tox",
        after={"any edit": 0.5, "building": 0.6, "linting": 0.6},
    ),
    "linting": Occasion(
        share=0.6, sudden=0.25,
        words="""lint, linter, formatter, reformat, fmt, gofmt, ruff, eslint, prettier, flake8, clippy, rubocop, mypy,
            typecheck, type check, golangci""",
        named="vet, tsc, static analysis",
        commands="* lint, * fmt, * format, * vet, * clippy, * typecheck, ruff, eslint, prettier, gofmt, mypy, tsc",
        after={"any edit": 0.7, "testing": 0.6, "building": 0.6},
    ),
    "building": Occasion(
        share=0.4, sudden=0.2, words="compile, rebuild, run build", named="build, binary",
        commands="* build, * compile, make, cmake, gradle, gradlew, mvn", after={"any edit": 0.6},
    ),
    "installing": Occasion(
        share=0.12, sudden=0.7,
        words="""install, dependency, dep, lockfile, npm, yarn, pnpm, bun, pip, uv, poetry, brew, add package,
            add library, new package, new library, new module, package manager""",
        named="go mod, go sum, requirements txt, package json, vendor",
        commands="* install, npm i, npm ci, yarn add, pnpm add, uv add, uv sync, cargo add, go get, go mod",
        files="package.json, pyproject.toml, requirements.txt, go.mod, cargo.toml, gemfile",
    ),
    "releasing": Occasion(
        share=0.04, sudden=0.6, words="release, publish, ship, changelog, semver, bump version",
        named="version number", commands="* publish, * release, git tag, goreleaser, twine", files="changelog",
    ),
    "deploying": Occasion(
        share=0.04, sudden=0.6, words="deploy, ship, rollout, prod, production", named="staging",
        commands="* deploy, vercel, flyctl, kubectl apply, kubectl rollout, helm upgrade", files="deploy",
    ),
}
"""What is run. A rule about one must be given before the command."""

LANGUAGES = {
    "go": Occasion(share=0.2, words="golang, goroutine, godoc", commands="go, gofmt", files=".go"),
    "python": Occasion(
        share=0.2, words="python, virtualenv, venv, django, flask, fastapi, pydantic",
        named="py, docstring, pytest, ruff, mypy, pip, poetry, uv, pathlib",
        commands="python, python3, pip, uv, poetry, pytest", files=".py, .pyi, .ipynb, pyproject.toml",
    ),
    "javascript": Occasion(
        share=0.2, words="javascript, typescript, nodejs",
        named="js, ts, jsx, tsx, npm, pnpm, yarn, jest, vitest, eslint, zod, lodash, jsdoc",
        commands="node, npm, npx, pnpm, yarn, bun, tsc",
        files=".js, .mjs, .cjs, .jsx, .ts, .tsx, .vue, .svelte, package.json",
    ),
    "rust": Occasion(share=0.1, words="rust, cargo, clippy", commands="cargo", files=".rs, cargo.toml"),
    "jvm": Occasion(
        share=0.1, words="java, kotlin, scala, gradle, maven", commands="gradle, gradlew, mvn",
        files=".java, .kt, .kts, .scala",
    ),
    "c": Occasion(share=0.1, words="c++, cpp, cmake", commands="cmake, gcc, clang", files=".c, .h, .cc, .cpp, .hpp"),
    "dotnet": Occasion(share=0.1, words="c#, csharp, dotnet", commands="dotnet", files=".cs, .fs"),
    "ruby": Occasion(share=0.1, words="ruby, rails, rspec", commands="ruby, bundle, rails, rake", files=".rb"),
    "php": Occasion(share=0.1, words="php, laravel", commands="php, composer", files=".php"),
    "swift": Occasion(share=0.1, words="swift, swiftui, xcode", commands="swift, xcodebuild", files=".swift"),
}
"""A rule that names one does not bear on the files of another."""

SUBJECTS = {
    "any edit": Occasion(share=0.9, files="*"),
    "code": Occasion(
        share=0.8, files=".dart, .ex, .lua, .zig, .hs, .clj", after=dict.fromkeys(LANGUAGES, 0.9),
        named="""code, function, method, variable, constant, struct, class, interface, import, export name, signature,
            parameter, argument, return, loop, conditional, nested, global, comment, todo, helper, module, pointer,
            nil, null, enum, generic, type, field, magic number, hard code, hardcode, naming, abstraction, refactor""",
    ),
    "writing tests": Occasion(
        share=0.6, words="test, spec, fixture, mock", named="regression, assert, assertion, stub, subtest, testify",
        files="test, tests, spec, specs, conftest, testdata",
    ),
    "errors": Occasion(
        share=0.5, words="exception, error handling, handle error, error message", named="error, err, panic, throw",
        code="err, errorf, except, raise, throw, catch, panic, unwrap", after={"code": 0.5},
    ),
    "logging": Occasion(
        share=0.3, words="logging, logger, add log, debug log, debug output",
        named="log, print, stderr, stdout, diagnostic",
        code="log, logger, slog, print, println, printf, fprintf, fprintln, console, stderr", after={"code": 0.35},
    ),
    "concurrency": Occasion(
        share=0.1, words="concurrency, mutex, goroutine, async, race condition, deadlock",
        code="mutex, async, await, thread, waitgroup",
    ),
    "documentation": Occasion(
        share=0.3, words="doc, documentation, readme, markdown, user guide, docstring",
        named="spelling, heading, prose", files=".md, .mdx, .rst, .adoc",
    ),
    "bug fixes": Occasion(share=0.3, words="bug, hotfix, crash, fix wrong, fix broken"),
    "command line": Occasion(
        share=0.1, words="subcommand, help text, tui", named="cli, interactive, exit code",
        code="cobra, argparse, click, clap, argv",
    ),
    "configuration": Occasion(
        share=0.15, words="config, configuration, env, environment variable", named="settings",
        files=".toml, .ini, .env, config, settings", code="getenv, environ",
    ),
    "scripts": Occasion(
        share=0.1, words="bash, shell script, shellcheck, zsh, posix", named="script, shell",
        files=".sh, .bash, .zsh, scripts", code="pipefail, esac",
    ),
    "makefiles": Occasion(share=0.05, words="makefile, justfile", files="makefile, justfile, .mk"),
    "ci files": Occasion(
        share=0.05, words="ci, github action, github workflow", named="workflow, pipeline",
        files="workflows, .gitlab-ci.yml, circleci, jenkinsfile",
    ),
    "generated files": Occasion(
        share=0.05, words="codegen, regenerate, protobuf, proto, grpc, openapi, graphql", named="generated",
        commands="* generate, * codegen, protoc, buf", files=".proto, .graphql, generated, gen, openapi",
    ),
    "databases": Occasion(
        share=0.08, sudden=0.3,
        words="""database, db, sql, orm, postgres, mysql, sqlite, migration, schema, foreign key, primary key,
            transaction, upsert, add column, new column, drop column, rename column, create table, new table""",
        named="query", commands="psql, mysql, sqlite3, alembic, prisma, * migrate",
        files=".sql, .prisma, migrations, models",
    ),
    "endpoints": Occasion(
        share=0.08,
        words="endpoint, route, controller, rest api, request body, api response, webhook, swagger, openapi",
        named="api, status code", files="api, routes, controllers",
    ),
    "http calls": Occasion(share=0.05, words="http, api call, call api, network call, httpx, axios, backoff"),
    "interface": Occasion(
        share=0.08, words="ui, frontend, component, vue, button, storybook, jsx, tsx",
        named="react, browser, render, screenshot", files=".jsx, .tsx, .vue, .svelte, .html",
    ),
    "styles": Occasion(
        share=0.05, words="css, tailwind, stylesheet, inline style, padding, margin, color, colour, palette, font",
        files=".css, .scss, .less", after={"interface": 0.45},
    ),
    "accessibility": Occasion(
        share=0.03, words="accessibility, a11y, aria, screen reader, alt text", after={"interface": 0.45},
    ),
    "browser tests": Occasion(
        share=0.05, sudden=0.3, words="e2e, end end, playwright, cypress, selenium",
        commands="* playwright, * cypress, * e2e", files="e2e",
    ),
    "translations": Occasion(
        share=0.03, words="i18n, translation, translate, locale, localize", named="user facing",
        files=".po, locales, i18n",
    ),
    "media": Occasion(
        share=0.03,
        words="photo, picture, png, jpg, webp, gif, video, mp4, screenshot, screen recording",
        named="image", commands="ffmpeg, magick", files=".svg",
    ),
    "containers": Occasion(
        share=0.05, sudden=0.4, words="docker, dockerfile, container, base image", commands="docker, podman",
        files="dockerfile, compose",
    ),
    "clusters": Occasion(
        share=0.03, sudden=0.4, words="kubernetes, k8s, kubectl, helm, pod", commands="kubectl, helm",
        files="k8s, helm, charts",
    ),
    "infrastructure": Occasion(
        share=0.03, sudden=0.4, words="terraform, infrastructure, infra, provision, pulumi, aws, gcloud, cdn",
        commands="terraform, tofu, pulumi, aws, gcloud, az", files=".tf, .tfvars",
    ),
    "secrets": Occasion(
        share=0.08, words="secret, credential, password, api key, access key, api token, access token, signup",
        files=".env",
    ),
    "money": Occasion(
        share=0.03, words="money, currency, cent, price, invoice, refund, discount, billing, payment, stripe",
    ),
    "dates": Occasion(share=0.05, words="date, timestamp, datetime, timezone, utc, iso 8601"),
    "caches": Occasion(share=0.04, words="cache, redis, memoize, ttl"),
    "background jobs": Occasion(share=0.03, words="cron, celery, kafka, background job, nightly job"),
    "spreadsheets": Occasion(share=0.02, words="csv, spreadsheet, excel", files=".csv"),
    "email": Occasion(share=0.02, words="email, smtp"),
    "feature flags": Occasion(share=0.03, words="feature"),
}
"""What is written. A rule about one is in time if it comes with the edit."""
# fmt: on

OCCASIONS = STEPS | LANGUAGES | SUBJECTS


def entries(listed: str) -> list[str]:
    return [" ".join(entry.split()) for entry in listed.split(",") if entry.strip()]
