"""Builds the settings from flags, variables and the settings file, in that order of strength."""

import difflib
import logging
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import json5
import platformdirs

from skill_workshop_mcp.config.options import OPTIONS, PROFILE, PROFILES, Option
from skill_workshop_mcp.config.settings import APP_NAME, Settings
from skill_workshop_mcp.errors import SettingsError

logger = logging.getLogger(__name__)

_BY_KEY = {option.key: option for option in (*OPTIONS, PROFILE)}
_STATE_DIR = "stateDir"


def load_settings(flags: Mapping[str, object] | None = None, *, cwd: Path | None = None) -> Settings:
    """Return the settings in force.

    Args:
        flags: Values from the command line by key, with `workspace`, `stateDir` and `config` for the three paths.
        cwd: Where to look for the workspace if nothing names it.
    """
    flags = flags or {}
    named_workspace = _path(flags.get("workspace"), "SKILL_WORKSHOP_WORKSPACE")
    named_file = _path(flags.get("config"), "SKILL_WORKSHOP_CONFIG")
    named_state_dir = _path(flags.get(_STATE_DIR), "SKILL_WORKSHOP_STATE_DIR")

    workspace = named_workspace or find_workspace(cwd or Path.cwd())
    if not os.path.isdir(workspace):
        raise SettingsError(f"The workspace {workspace} is not a folder. Pass --workspace with the project's path.")

    file = named_file or default_config_file()
    is_readable = named_file is not None or _may_read_unasked(file, workspace)
    values = _from_file(file, workspace) if is_readable else {}
    values |= from_variables() | from_flags(flags)

    chosen: dict[str, Any] = {option.attribute: values[option.key] for option in OPTIONS if option.key in values}
    return Settings(
        workspace=workspace,
        workspace_was_guessed=named_workspace is None,
        state_dir=named_state_dir or values.get(_STATE_DIR) or platformdirs.user_state_path(),
        config_file=file,
        **chosen,
    )


def paths_only(flags: Mapping[str, object], *, cwd: Path | None = None) -> Settings:
    """Return the default settings at the paths that flags and variables give, for when the rest cannot be loaded."""
    return Settings(
        workspace=_path(flags.get("workspace"), "SKILL_WORKSHOP_WORKSPACE") or find_workspace(cwd or Path.cwd()),
        state_dir=_path(flags.get(_STATE_DIR), "SKILL_WORKSHOP_STATE_DIR") or platformdirs.user_state_path(),
        config_file=Path(os.devnull),
    )


def default_config_file() -> Path:
    return platformdirs.user_config_path(APP_NAME, appauthor=False) / "config.json5"


def find_workspace(start: Path) -> Path:
    """Return the nearest folder at or above `start` that has `.git`, else `start`."""
    start = start.resolve()
    return next((folder for folder in (start, *start.parents) if os.path.exists(folder / ".git")), start)


def is_shared(file: Path, workspace: Path) -> bool:
    """Whether the file travels with the project. The home folder is not a project."""
    real_file, real_home = (Path(os.path.realpath(path)) for path in (file, Path.home()))
    return real_file.is_relative_to(workspace) and not real_home.is_relative_to(workspace)


def from_flags(flags: Mapping[str, object]) -> dict[str, object]:
    """Return the checked values that the flags set, by key, with a profile spelled out."""
    given = [option for option in _BY_KEY.values() if flags.get(option.key) is not None]
    return _with_profile({option.key: option.read(flags[option.key], option.flag, typed=True) for option in given})


def from_variables() -> dict[str, object]:
    """Return the checked values that the environment sets, by key, with a profile spelled out."""
    given = [option for option in _BY_KEY.values() if os.environ.get(option.variable)]
    return _with_profile({o.key: o.read(os.environ[o.variable], o.variable, typed=True) for o in given})


def _path(flag: object, variable: str) -> Path | None:
    text = flag or os.environ.get(variable)
    return _resolved(str(text), Path()) if text else None


def _resolved(text: str, base: Path) -> Path:
    if "\0" in text:
        raise SettingsError(f"The path {text!r} holds a null character. Remove it.")
    return Path(os.path.realpath(base / os.path.expanduser(text)))


def _may_read_unasked(file: Path, workspace: Path) -> bool:
    if not os.path.exists(file):
        return False
    # A cloned repository must not be able to turn on `auto` or choose a command.
    if is_shared(file, workspace):
        logger.warning("%s is inside the workspace, so it is not read. Pass --config to use it.", file)
        return False
    return True


def _with_profile(values: dict[str, Any]) -> dict[str, Any]:
    return {**PROFILES.get(values.pop(PROFILE.key, ""), {}), **values}


def _from_file(file: Path, workspace: Path) -> dict[str, Any]:
    try:
        text = file.read_text(encoding="utf-8-sig")
        document = _table(json5.loads(text, allow_duplicate_keys=False) if text.strip() else {}, "The file", file)
    except (OSError, ValueError, RecursionError) as exc:
        reason = str(exc).replace("<string>:", "line ")
        raise SettingsError(f"Cannot read the settings in {file}: {reason}. It must be UTF-8 JSON5.") from None

    overrides = _table(document.pop("workspaces", {}), "workspaces", file)
    values = _layer(_openclaw_entry(document, file) if "plugins" in document else document, file)
    for path, table in overrides.items():
        layer = _layer(_table(table, f"workspaces[{path!r}]", file), file)
        if _resolved(path, file.parent) == workspace:
            values |= layer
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
