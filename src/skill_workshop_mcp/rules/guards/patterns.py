"""The values of a rule's lists: which are refused, and what a command pattern means."""

import re
import shlex

from skill_workshop_mcp.rules.globs import compile_globs, matches
from skill_workshop_mcp.rules.guards.programs import Command, read_command
from skill_workshop_mcp.rules.guards.wrappers import without_variables
from skill_workshop_mcp.rules.rule import GLOB_LISTS, Rule

MAX_VALUE = 300  # Characters. A person must be able to read it in a notice.
_MAX_WILDCARDS = 8  # The time that a glob takes to fail grows with the power of their number.

_EXAMPLE = "such as `git push --force`"
_PROGRAM = r"[^\s*?|^$(){}\[\]<>]*\w[\w+]*|\$\{?\w+\}?/\S*\w"
_QUOTED = r"""'[^']*'|"(?:\\.|[^"\\])*"|\\[^a-z]"""
_REGEX = r"(?<![/\s])\.[*+]|\s\.\+|\\[bdsw]|\$$"
_TAKE_FILES = frozenset(("rm", "add", "cp", "mv", "chmod", "chown", "checkout", "restore"))  # `rm *` means itself.
_ALL_KINDS_OF_FILE = ("a.b", "README.md", "src/deep/Main_2.tsx", "z/.y.toml")


def problem_with(list_name: str, value: str) -> str | None:
    """Return why a value is refused, as the end of a sentence that starts with the value, and what to do instead."""
    if not value.strip():
        return "is empty. Give " + (
            "a glob, such as `dist/**`." if list_name in GLOB_LISTS else f"a command, {_EXAMPLE}."
        )
    if len(value) > MAX_VALUE:
        return f"is over {MAX_VALUE} characters. Shorten it."
    if not value.strip().replace("\t", " ").isprintable():
        return "holds a line break or an invisible character. Give each value on one line."
    if re.search(r",\s", re.sub(rf"{_QUOTED}|\{{[^{{}}]*\}}", "_", value)):
        return "is a list. Give each as a value of its own."
    return _glob_problem(list_name, value.strip()) if list_name in GLOB_LISTS else _command_problem(value.strip())


def usable_values(rule: Rule, list_name: str) -> list[str]:
    """A value that would be refused is left out, and disables nothing else."""
    return [value for value in getattr(rule, list_name) if problem_with(list_name, value) is None]


def read_pattern(pattern: str) -> Command:
    """Read a command pattern with which there is no problem."""
    variables, words = without_variables(shlex.split(pattern))
    return read_command([re.sub(r"\$\{(\w+)\}", r"$\1", word) for word in words], variables)


def _command_problem(pattern: str) -> str | None:
    try:
        _, words = without_variables(shlex.split(pattern))
    except ValueError:
        return "has a quote that is not closed, or ends in a backslash. Write it as you would in a shell."
    unquoted = re.sub(_QUOTED, "_", pattern)
    if not pattern.strip(".*+?^$ "):
        return f"would match every command. Name a program, {_EXAMPLE}."
    takes_files = not _TAKE_FILES.isdisjoint(words[:2])
    if re.search(_REGEX, unquoted) or (".*" in words and not takes_files):
        return f"is a regular expression. A pattern is plain words, {_EXAMPLE}."
    if re.search(r"[\w\s:]\*$", unquoted) and not takes_files:
        return "ends in a wildcard. Leave it out: a pattern matches whatever follows it."
    if re.search(r"[|&;<>()`]|(?:^|\s)#", unquoted):
        return f"is not one plain command. Leave out pipes, lists, redirections and placeholders, {_EXAMPLE}."
    if not words or words[0].startswith("-") or not re.fullmatch(_PROGRAM, words[0]):
        return f"does not start with a program. Name one, {_EXAMPLE}."
    return None


def _glob_problem(list_name: str, glob: str) -> str | None:
    bare = glob.removeprefix("!")
    if re.match(r"~/|[A-Za-z]:[/\\]", bare) or ".." in bare.split("/"):
        return "leads out of the project. Give it from the project's folder, such as `dist/**`."
    if re.search(r"\\\w", bare):
        return "has a backslash between folders. Use `/`."
    if len(re.findall(r"\*+", bare)) > _MAX_WILDCARDS:
        return f"has over {_MAX_WILDCARDS} wildcards. Use fewer."
    compiled = compile_globs([glob])
    if list_name == "protect" and (glob in (".", "./", "/") or all(matches(compiled, p) for p in _ALL_KINDS_OF_FILE)):
        return "would stop a change to every file. Name a folder or a kind of file, such as `dist/**`."
    if not compiled or bare == ".":
        return "is not a glob. Write it as in a .gitignore file, such as `dist/**`."
    return None
