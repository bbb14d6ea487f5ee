"""Globs as in gitignore. They are compiled once into JSON, so that matching a path loads no library."""

import os
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

CompiledGlobs = list[list[Any]]
"""For each glob: a text that every match holds, its regular expression, and False if it starts with `!`."""

_MAX_SPELLINGS = 64  # Each pair of braces multiplies them.
_BRACES = r"(?<!\\)\{([^{}]*,[^{}]*)\}"
_WILDCARDS = r"\[.*\]|\\.|[*?/!\s]"


def compile_globs(globs: Iterable[str]) -> CompiledGlobs:
    """Leave out a glob that is not valid, as git does. Beyond git, `*.{js,ts}` and `./src` mean what they seem to."""
    from pathspec import GitIgnoreSpec

    compiled: CompiledGlobs = []
    for glob in chain.from_iterable(map(_spellings, globs)):
        try:
            (pattern,) = GitIgnoreSpec.from_lines([glob]).patterns
        except (ValueError, re.error):
            continue
        if pattern.regex is not None:
            compiled.append([max(re.split(_WILDCARDS, glob), key=len), pattern.regex.pattern, pattern.include])
    return compiled


def matches(compiled: Sequence[Sequence[Any]], relative_path: str) -> bool:
    """The last glob that matches decides."""
    for literal, regex, includes in reversed(compiled):
        if literal in relative_path and re.search(regex, relative_path):
            return bool(includes)
    return False


def relative_paths(path: str, folder: str, roots: Iterable[str]) -> list[str]:
    """Return a path's spellings, each from the nearest of `roots` that holds it, since a worktree may lie in another.

    Args:
        folder: What `path` is relative to; if empty or relative itself, the first root.
    """
    roots = list(roots)
    prefixes = sorted((os.path.join(root, "") for root in roots), key=len, reverse=True)
    found = []
    for spelling in absolute_paths(path, os.path.join(*roots[:1], folder)):
        folded = os.path.normcase(spelling)
        holders = [prefix for prefix in prefixes if folded.startswith(os.path.normcase(prefix))]
        found += [spelling[len(prefix) :].replace(os.sep, "/") for prefix in holders[:1]]
    return list(dict.fromkeys(found))


def absolute_paths(path: str, folder: str) -> list[str]:
    """Return a path as it is written, then with the links of `folder`, of its own folder and of itself resolved."""
    try:
        path = os.path.expanduser(path)
        whole = os.path.join(folder, path)
        parent, name = os.path.split(whole)
        # After a link, `..` leads elsewhere than it seems to, so only the resolved spellings are true.
        written = [] if ".." in re.split(r"[/\\]", path) else [whole, os.path.join(os.path.realpath(folder), path)]
        spellings = [*written, os.path.join(os.path.realpath(parent), name), os.path.realpath(whole)]
    except ValueError:  # No file has such a name.
        return []
    return list(dict.fromkeys(map(os.path.normpath, spellings)))


def _spellings(glob: str) -> list[str]:
    spellings = [re.sub(r"^(!?)\./", r"\1/", glob.strip())]
    for spelling in spellings:
        braces = re.search(_BRACES, spelling)
        if braces and len(spellings) < _MAX_SPELLINGS:
            before, after = spelling[: braces.start()], spelling[braces.end() :]
            spellings.extend(before + choice.strip() + after for choice in braces[1].split(","))
    return spellings
