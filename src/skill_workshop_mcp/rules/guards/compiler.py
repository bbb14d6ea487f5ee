"""Turns the guards of rules into the plain JSON that `judge` reads."""

import os
from collections.abc import Iterable

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.settings import HOSTS_SKILLS_DIRS
from skill_workshop_mcp.rules.globs import compile_globs
from skill_workshop_mcp.rules.guards.patterns import read_pattern, usable_values
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.text.json_data import Json


def compile_guards(rules: Iterable[Rule], settings: Settings) -> Json:
    rules = list(rules)
    patterns: dict[str, list[Json]] = {}
    protected, first = [], {}
    for rule in rules:
        usable = {name: usable_values(rule, name) for name in ("forbid", "protect", "first")}
        if usable["first"]:
            first[rule.id] = usable["first"]
            usable["commands"] = usable_values(rule, "commands")
        if globs := usable.pop("protect"):
            protected.append([rule.id, compile_globs(globs)])
        for name, values in usable.items():
            for value in values:
                command = read_pattern(value)
                entry = {"rule": rule.id, "list": name, "text": value, "command": command._asdict()}
                patterns.setdefault(command.program, []).append(entry)
    checkouts = (settings.workspace, settings.main_checkout, *settings.checkouts)
    skills_dirs = (*settings.skills_dirs, *HOSTS_SKILLS_DIRS)
    return {
        "patterns": patterns,
        "first": first,
        "protect": protected,
        "roots": _spellings(checkouts),
        "settingsFiles": _spellings(settings.sources),
        "skillsFolders": _spellings(
            [settings.data_dir / "skills", *(root / name for root in checkouts for name in skills_dirs)]
        ),
        # A skill may be a link to a folder elsewhere, and be edited there.
        "ruleFiles": {
            os.path.realpath(settings.workspace / file): skill
            for file, skill in {rule.file: rule.skill for rule in rules if rule.file}.items()
        },
    }


def _spellings(paths: Iterable[os.PathLike[str]]) -> list[str]:
    return list(dict.fromkeys(spell(path) for path in paths for spell in (os.path.abspath, os.path.realpath)))
