"""Programs that run another, and where that other starts among their words."""

import re
from collections.abc import Iterator, Sequence

from skill_workshop_mcp.rules.guards.programs import ASSIGNMENT, split_program

Words = Sequence[str]

_SHELLS = ("bash", "sh", "zsh", "dash", "ksh")
# Each with its options that take the next word.
_WRAPPERS = {
    "sudo": "-u -g -h -p -C -D -R -T -U --user --group --host --prompt --chdir",
    "doas": "-u -C",
    "env": "-u -C -S --unset --chdir --split-string",
    "time": "-f -o --format --output",
    "xargs": "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars",
    "timeout": "-k -s --kill-after --signal",
    "gtimeout": "-k -s --kill-after --signal",
    "nice": "-n --adjustment",
    "ionice": "-c -n",
    "stdbuf": "-i -o -e",
    "watch": "-n --interval",
    "exec": "-a",
    **dict.fromkeys(("command", "builtin", "nohup", "setsid", "caffeinate", "eval", "source", "."), ""),
    **dict.fromkeys(_SHELLS, "-o -O --rcfile --init-file"),
}
_RUN_NOTHING = {"command": {"-v", "-V"}, "sudo": {"-l", "--list", "-e"}, **{shell: {"-n"} for shell in _SHELLS}}
_FIND_RUNS = ("-exec", "-execdir", "-ok", "-okdir")

_UV = """-p -w --python --with --with-editable --with-requirements --from --project --directory --package --extra
    --group --env-file --index --index-url --default-index --cache-dir --config-file"""
_NODE = "-p -w -C -F --package --workspace --prefix --dir --filter --cwd"
# These choose the environment that a program runs in. Each has its subcommands that do, and its options with a value.
_RUNNERS = {
    "uv": (("run", "tool run"), _UV),
    "uvx": (("",), _UV),
    "pipx": (("run",), "--spec --python --index-url --pip-args"),
    "python": (("",), "-W -X -c"),
    **dict.fromkeys(("poetry", "pdm", "pipenv", "hatch", "pixi", "conda"), (("run",), "-C -e -n -p --name")),
    **dict.fromkeys(("npx", "bunx"), (("",), _NODE)),
    **dict.fromkeys(("npm", "pnpm", "yarn"), (("exec", "dlx"), _NODE)),
    "bundle": (("exec",), ""),
    "mise": (("exec", "x"), "-C"),
}


def wrapped_by(words: Words) -> Iterator[Words | str]:
    """Yield the commands, or the text of a script, that a command would run as they are."""
    _, program = split_program(words[0])
    if program == "find":
        yield from _run_by_find(words)
    if program not in _WRAPPERS:
        return
    options, rest = _after_options(words[1:], _WRAPPERS[program].split())
    if not _RUN_NOTHING.get(program, set()).isdisjoint(options):
        return
    if program in _SHELLS and "-c" in options:
        yield from rest[:1]
    elif program in ("eval", "watch"):
        yield " ".join(rest)
    elif program == "env" and (line := options.get("-S") or options.get("--split-string")):
        yield " ".join([line, *rest])
    else:
        yield rest[1:] if program.endswith("timeout") else rest


def launched_by(words: Words) -> Words:
    """Return the command that `uv run`, `npx`, `python -m` or their like would start, if any."""
    program = re.sub(r"^(?:python[\d.]*|py)$", "python", split_program(words[0])[1])
    if program == "python" and words[1:] and re.match(r"-m\w", words[1]):
        return [words[1].removeprefix("-m"), *words[2:]]
    subcommands, valued = _RUNNERS.get(program, ((), ""))
    for subcommand in map(str.split, subcommands):
        _, rest = _after_options(words[1:], valued.split())
        if list(rest[: len(subcommand)]) == subcommand:
            _, rest = _after_options(rest[len(subcommand) :], valued.split())
            return [re.sub(r"(?<=\w)(?:@|[=<>~]=|\[).*", "", rest[0]), *rest[1:]] if rest else []
    return []


def without_variables(words: Words) -> tuple[Words, Words]:
    """Part `CI=1 make` into the assignments and the command."""
    start = next((n for n, word in enumerate(words) if "=" not in word or not re.match(ASSIGNMENT, word)), len(words))
    return words[:start], words[start:]


def _after_options(words: Words, valued: Words) -> tuple[dict[str, str], Words]:
    """Return the leading options with their values, and the words after them."""
    options = {}
    position = 0
    while position < len(words) and words[position].startswith("-"):
        word = words[position]
        position += 1
        if word == "--":
            break
        names = [word] if word.startswith("--") else [f"-{letter}" for letter in word[1:]]
        options.update(dict.fromkeys(names, ""))
        # In `-n5` or `-uroot` the value is in the same word.
        if names and names[-1] in valued and not any(name in valued for name in names[:-1]):
            options[names[-1]] = "".join(words[position : position + 1])
            position += 1
    return options, words[position:]


def _run_by_find(words: Words) -> Iterator[Words]:
    start = 0
    for position, word in enumerate(words):
        if not start and word in _FIND_RUNS:
            start = position + 1
        elif start and word in (";", "+"):
            yield words[start:position]
            start = 0
