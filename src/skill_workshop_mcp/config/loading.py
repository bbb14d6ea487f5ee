"""Builds the settings from flags, variables and the settings file, in that order of strength."""

import difflib
import logging
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import json5
import platformdirs

from skill_workshop_mcp.config.options import OPTIONS, PROFILE, PROFILES, Option
from skill_workshop_mcp.config.repository import Repository, real_path, top_of
from skill_workshop_mcp.config.settings import APP_NAME, Settings
from skill_workshop_mcp.config.variables import own_variables
from skill_workshop_mcp.errors import SettingsError

logger = logging.getLogger(__name__)

_BY_KEY = {option.key: option for option in (*OPTIONS, PROFILE)}
_STATE_DIR = "stateDir"
_STATE_DIR_VARIABLE = "SKILL_WORKSHOP_STATE_DIR"
_WORKSPACE_VARIABLE = "SKILL_WORKSHOP_WORKSPACE"


def load_settings(flags: Mapping[str, object] | None = None, *, cwd: Path | None = None) -> Settings:
    """Return the settings in force.

    Args:
        flags: Values from the command line by key, with `workspace`, `stateDir` and `config` for the three paths.
        cwd: Where the agent is working. The workspace is looked for there if nothing names it or if the named
            folder has gone. If it is in another checkout of the named repository, that checkout is the workspace.
    """
    flags = flags or {}
    paths = paths_only(flags, cwd=cwd)
    named = _path(flags.get("workspace"), _WORKSPACE_VARIABLE)
    if named is None or os.path.isdir(named):
        return _completed(paths, flags)

    # A host's entry still names the folder that was renamed.
    start = real_path(cwd or working_folder())
    for folder in (start, *start.parents):
        if folder.is_relative_to(find_workspace(start)):
            settings = _completed(replace(paths, workspace=folder, workspace_was_guessed=True), flags)
            if named in settings.former_homes:
                return settings
    if cwd is None:
        raise SettingsError(f"The workspace {named} is not a folder. Pass --workspace with the project's path.")
    return _completed(paths, flags)


def paths_only(flags: Mapping[str, object], *, cwd: Path | None = None) -> Settings:
    """Return the default settings at the paths that flags and variables give, for when the rest cannot be loaded."""
    named = _path(flags.get("workspace"), _WORKSPACE_VARIABLE)
    start = real_path(cwd) if cwd else None
    if named and (start is None or os.path.isdir(named)):
        workspace, was_guessed = _in_checkout_at(start, named) if start else named, False
    else:
        start = start or real_path(working_folder())
        workspace, was_guessed = find_workspace(start), True
    return Settings(
        workspace=workspace,
        workspace_was_guessed=was_guessed,
        sought_from=tuple(filter(None, (named, start))),
        state_dir=_path(flags.get(_STATE_DIR), _STATE_DIR_VARIABLE) or platformdirs.user_state_path(),
        config_file=Path(os.devnull),
    )


def default_config_file() -> Path:
    return platformdirs.user_config_path(APP_NAME, appauthor=False) / "config.json5"


def user_folder(variable: str, default: str = "") -> Path:
    """Return the folder that a host's variable names or, without one, `default` in the home folder."""
    named = os.environ.get(variable)
    return Path(named).absolute() if named else Path.home() / default


def working_folder() -> Path:
    try:
        return Path.cwd()
    except FileNotFoundError:  # As in a shell that was left in a worktree which has been removed.
        raise SettingsError("The current folder has been deleted. Change to the project's folder.") from None


def find_workspace(start: Path) -> Path:
    """Return the nearest folder at or above `start` that has `.git`, else `start`."""
    start = real_path(start)
    return top_of(start) or start


def is_shared(file: Path, workspace: Path) -> bool:
    """Whether the file travels with the project. The home folder is not a project."""
    return real_path(file).is_relative_to(workspace) and not real_path(Path.home()).is_relative_to(workspace)


def from_flags(flags: Mapping[str, object]) -> dict[str, object]:
    """Return the checked values that the flags set, by key, with a profile spelled out."""
    given = [option for option in _BY_KEY.values() if flags.get(option.key) is not None]
    return _with_profile({option.key: option.read(flags[option.key], option.flag, typed=True) for option in given})


def from_variables(variables: Mapping[str, str]) -> dict[str, object]:
    """Return the checked values that the variables set, by key, with a profile spelled out."""
    given = [option for option in _BY_KEY.values() if variables.get(option.variable)]
    return _with_profile({o.key: o.read(variables[o.variable], o.variable, typed=True) for o in given})


def _in_checkout_at(start: Path, named: Path) -> Path:
    """Return the named folder as it is in the checkout around `start`, if that is of the same repository."""
    top = top_of(start)
    if top is None or top == top_of(named):
        return named
    ours, theirs = Repository.at(named), Repository.at(top)
    if ours is None or theirs is None or ours.git_dir != theirs.git_dir:
        return named
    return ours.folder_in(top) or named


def _completed(paths: Settings, flags: Mapping[str, object]) -> Settings:
    variables = own_variables(paths.workspace)
    named_file = _path(flags.get("config"), "SKILL_WORKSHOP_CONFIG", variables)
    named_state_dir = _path(flags.get(_STATE_DIR), _STATE_DIR_VARIABLE)
    file = named_file or default_config_file()
    is_readable = named_file is not None or _may_read_unasked(file, paths)
    values = _from_file(file, paths, named_state_dir) if is_readable else {}
    values |= from_variables(variables) | from_flags(flags)

    chosen: dict[str, Any] = {option.attribute: values[option.key] for option in OPTIONS if option.key in values}
    return replace(
        paths, state_dir=named_state_dir or values.get(_STATE_DIR, paths.state_dir), config_file=file, **chosen
    )


def _path(flag: object, variable: str, variables: Mapping[str, str] = os.environ) -> Path | None:
    text = flag or variables.get(variable)
    return _resolved(str(text), Path()) if text else None


def _resolved(text: str, base: Path) -> Path:
    if "\0" in text:
        raise SettingsError(f"The path {text!r} holds a null character. Remove it.")
    return real_path(base / os.path.expanduser(text))


def _may_read_unasked(file: Path, paths: Settings) -> bool:
    if not os.path.exists(file):
        return False
    # A cloned repository must not be able to turn on `auto` or choose a command.
    if is_shared(file, paths.workspace) or is_shared(file, paths.main_checkout):
        logger.warning("%s is inside the workspace, so it is not read. Pass --config to use it.", file)
        return False
    return True


def _with_profile(values: dict[str, Any]) -> dict[str, Any]:
    return {**PROFILES.get(values.pop(PROFILE.key, ""), {}), **values}


def _from_file(file: Path, paths: Settings, named_state_dir: Path | None) -> dict[str, Any]:
    try:
        text = file.read_text(encoding="utf-8-sig")
        document = _table(json5.loads(text, allow_duplicate_keys=False) if text.strip() else {}, "The file", file)
    except (OSError, ValueError, RecursionError) as exc:
        reason = str(exc).replace("<string>:", "line ")
        raise SettingsError(f"Cannot read the settings in {file}: {reason}. It must be UTF-8 JSON5.") from None

    overrides = _table(document.pop("workspaces", {}), "workspaces", file)
    values = _layer(_openclaw_entry(document, file) if "plugins" in document else document, file)
    # Only this project's entries are checked, so that a typo in another's stops nothing here.
    entries = [(_resolved(path, file.parent), path, table) for path, table in overrides.items() if "\0" not in path]

    def was_here(folder: Path, table: object) -> bool:
        own = table.get(_STATE_DIR) if isinstance(table, dict) else None
        with suppress(SettingsError):
            layer = values | _layer({_STATE_DIR: own} if own else {}, file)
            state_dir = named_state_dir or layer.get(_STATE_DIR, paths.state_dir)
            return folder in replace(paths, state_dir=state_dir).former_homes
        return False

    left_behind = [folder for folder, _, table in entries if not os.path.exists(folder) and was_here(folder, table)]
    for wanted in dict.fromkeys((*left_behind, paths.main_checkout, paths.workspace)):
        for folder, path, table in entries:
            if folder == wanted:
                values |= _layer(_table(table, f"workspaces[{path!r}]", file), file)
    return values


def _openclaw_entry(document: dict[str, Any], file: Path) -> dict[str, Any]:
    """Return this plugin's settings from an OpenClaw file, whose other keys are OpenClaw's own."""
    entry = document
    for key in ("plugins", "entries", APP_NAME):
        entry = _table(entry.get(key, {}), key, file)
    values = {key: value for key, value in document.items() if key in _BY_KEY}
    values |= _table(entry.get("config", {}), "config", file)
    # Either switch turns the plugin off.
    if entry.get("enabled", True) is not True:
        values["enabled"] = entry["enabled"]
    return values


def _table(value: object, name: str, file: Path) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise SettingsError(f"{name} must be an object such as {{}}, not {value!r} (in {file}).")
    return value


def _layer(table: dict[str, Any], file: Path) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in table.items():
        if key != _STATE_DIR:
            values[key] = _option(key, value, file).read(value, f"in {file}")
        elif isinstance(value, str) and value:
            values[key] = _resolved(value, file.parent)
        else:
            raise SettingsError(f"{key} cannot be {value!r} (in {file}). Use the path of a folder.")
    return _with_profile(values)


def _option(key: str, value: object, file: Path) -> Option:
    if key not in _BY_KEY:
        known = [*_BY_KEY, _STATE_DIR, "workspaces"]
        guess = "".join(f" Did you mean {match}?" for match in difflib.get_close_matches(key, known, n=1))
        raise SettingsError(f"Unknown setting {key!r} = {value!r} (in {file}).{guess} Use one of {', '.join(known)}.")
    return _BY_KEY[key]
