"""The built-in guard. What the command line does is logged as a person's decision, so an agent may not use it."""

import os
from collections.abc import Sequence

from skill_workshop_mcp.rules import globs
from skill_workshop_mcp.rules.action import Action, FileChange
from skill_workshop_mcp.text.json_data import Json

DECIDING = ("apply", "reject", "revise", "undo", "remember", "forget", "inbox", "hook", "setup", "serve")
_DECIDING_OPTIONS = {"scan": "--accept"}
_SERVER = "skill-workshop-mcp"
_NAMES = ("skill-workshop", "skill_workshop_mcp")
_PROGRAMS = (*_NAMES, _SERVER, "skill_workshop_mcp.__main__")
_HELP = ("-h", "--help", "--version")
_SWITCHES = ("--json", "--personal", "--remove", "--user", "--shared", "--all", "--dry-run")

_THE_WAY = "To change a rule, call the skill_workshop tool's `remember` or `forget`."


def names_in(text: str) -> set[str]:
    return {name for name in _NAMES if name in text}


def command_cause(program: str, arguments: Sequence[str]) -> str:
    """Return why an agent may not make this call, or nothing."""
    if program not in _PROGRAMS:
        return ""
    arguments = arguments[1:] if arguments and arguments[0] == "--" else arguments
    options = _options(arguments)
    subcommand = arguments[0] if arguments else ""
    if program == _SERVER and subcommand[:1] in ("", "-"):
        subcommand = "serve"
    if _DECIDING_OPTIONS.get(subcommand) in {argument.partition("=")[0] for argument in arguments}:
        subcommand += f" {_DECIDING_OPTIONS[subcommand]}"
    elif subcommand not in DECIDING:
        return ""
    if not options.isdisjoint(_HELP) or (subcommand == "setup" and "--dry-run" in options):
        return ""
    return f"Only the person may run `skill-workshop {subcommand}`. {_THE_WAY}"


def change_cause(action: Action, compiled: Json) -> str:
    """Return why an agent may not make these changes to files, or nothing."""
    folder = os.path.join(compiled["roots"][0], action.folder)
    by_file: dict[str, list[FileChange]] = {}
    for change in action.changes:
        by_file.setdefault(change.path, []).append(change)
    for path, changes in by_file.items():
        spellings = globs.absolute_paths(path, folder)
        if {file.casefold() for file in compiled["settingsFiles"]} & {file.casefold() for file in spellings}:
            return f"Only the person may change skill-workshop's settings. {_THE_WAY}"
        if _may_hold_rules(spellings, compiled):
            from skill_workshop_mcp.rules.guards.rule_edits import changes_rules

            if changes_rules(path, folder, changes, compiled):
                return f"This would change the rules in that SKILL.md. {_THE_WAY}"
    return ""


def _options(arguments: Sequence[str]) -> set[str]:
    """Leave out a word that may be the value of the option before it, as in `--reason --help`."""
    options = set()
    is_value = False
    for argument in arguments:
        if argument == "--":
            break
        if argument.startswith("-") and not is_value:
            options.add(argument)
        is_value = not is_value and argument.startswith("--") and "=" not in argument and argument not in _SWITCHES
    return options


def _may_hold_rules(spellings: list[str], compiled: Json) -> bool:
    """Some hosts' delete takes a folder, too."""
    return any(
        os.path.basename(path).casefold() == "skill.md" or path in compiled["ruleFiles"] or os.path.isdir(path)
        for path in spellings
    )
