"""Plans setup's edits to the settings file, through which the server, the hook and the CLI agree."""

import os
from collections.abc import Container, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from skill_workshop_mcp.config import Settings, load_settings
from skill_workshop_mcp.config.loading import from_flags, from_variables, is_shared
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.errors import SettingsError
from skill_workshop_mcp.hosts import json_text
from skill_workshop_mcp.hosts.host import Host
from skill_workshop_mcp.hosts.launch import Launch
from skill_workshop_mcp.setup.files import TextFile, real_path
from skill_workshop_mcp.setup.plan import Plan
from skill_workshop_mcp.setup.receipt import Saved
from skill_workshop_mcp.text.json_data import at

_CONFIRM = "confirm"


def load_for_setup(flags: Mapping[str, object]) -> Settings:
    """Load the settings, allowing for a named file that setup has yet to create."""
    named = _named_file(flags)
    if named is None or named.exists():
        return load_settings(flags)
    return replace(load_settings({**flags, "config": os.devnull}), config_file=named)


def launch_for(settings: Settings, flags: Mapping[str, object]) -> Launch:
    """Name the settings file in the commands if a host that passes on no variables would look for it elsewhere."""
    is_named = _named_file(flags) is not None
    file, workspace = settings.config_file, settings.workspace
    is_team_file = is_shared(file, workspace)
    if is_team_file and not is_named:
        raise SettingsError(f"{file} is inside the workspace, so it is not read. Pass --config to name a file.")
    # The state folder is one person's, so it stays out of a file that a team shares.
    state_dir = settings.state_dir if is_team_file and _names_state_dir(flags) else None
    return Launch(workspace, file if is_named or os.environ.get("XDG_CONFIG_HOME") else None, state_dir)


def save_settings(plan: Plan, host: Host, flags: Mapping[str, object], launch: Launch) -> None:
    path, workspace = plan.settings.config_file, plan.settings.workspace
    document = json_text.read(TextFile.read(path).text)
    keys = _table_keys(document, path, workspace)
    table = at(document, *keys)

    values = _chosen(flags)
    if _names_state_dir(flags) and not launch.state_dir:
        values["stateDir"] = str(plan.settings.state_dir)
    implies_confirm = not (host.can_ask or _CONFIRM in values or _sets_confirm(document, table))
    if implies_confirm:
        values[_CONFIRM] = "always"
        plan.notes.append(
            f"{host.title} cannot show an approval form, so confirm is saved as always:"
            " approve proposals with `skill-workshop inbox`."
        )
    if flags.get("config"):
        plan.notes.append(f"Pass --config {path} to the other commands too, or set SKILL_WORKSHOP_CONFIG.")
    if flags.get("stateDir") and launch.state_dir:
        plan.notes.append(f"Pass --state-dir {launch.state_dir} to them as well: it is not saved in a shared file.")
    # A file that the commands name must exist, and even an empty table keeps another workspace from deleting it.
    needs_table = launch.config_file and not (is_shared(path, workspace) and path.exists())
    if not values and not needs_table:
        return

    saved = plan.receipt.saved.setdefault(str(path), Saved())
    saved.replaced |= {key: table[key] for key in table or () if key in values and key not in saved.values}
    saved.values |= values
    if _CONFIRM in values:
        saved.confirm_is_implied = implies_confirm

    def with_values(text: str) -> str:
        if table is None:
            return json_text.put(text, keys, values)
        for key, value in values.items():
            text = json_text.put(text, (*keys, key), value)
        return text

    def strip(text: str) -> str:
        # Until setup first changes the file, all that it holds is the user's.
        return _without(saved, path, workspace, text) if str(path) in plan.receipt.undos else text

    plan.edit(path, "saved this workspace's settings", change=with_values, strip=strip)


def forget_settings(plan: Plan) -> None:
    """Take out all that setup saved."""
    for name in list(plan.receipt.saved):
        _forget(plan, Path(name))


def forget_implied_confirm(plan: Plan, named_files: Container[str]) -> None:
    """Take out the `confirm` that was saved for a host that cannot ask, and leave the rest to the other hosts."""
    for name, saved in list(plan.receipt.saved.items()):
        if not saved.confirm_is_implied:
            continue
        path, workspace = Path(name), plan.settings.workspace
        if saved.values.keys() == {_CONFIRM} and name not in named_files:
            _forget(plan, path)
            continue
        change = partial(_without, Saved({_CONFIRM: "always"}), path, workspace, prune=False)
        plan.edit(path, "removed confirm", change=change, strip=partial(_without, saved, path, workspace))
        del saved.values[_CONFIRM]
        saved.confirm_is_implied = False


def _forget(plan: Plan, path: Path) -> None:
    strip = partial(_without, plan.receipt.saved.pop(str(path)), path, plan.settings.workspace)
    plan.restore(path, "removed this workspace's settings", strip=strip)


def _without(saved: Saved, path: Path, workspace: Path, text: str, *, prune: bool = True) -> str:
    """A value that the user has since changed is theirs, and stays."""
    document = json_text.read(text)
    keys = _table_keys(document, path, workspace)
    if prune and at(document, *keys) == {}:
        return json_text.delete(text, keys)
    for key, value in saved.values.items():
        if at(document, *keys, key) != value:
            continue
        if key in saved.replaced:
            text = json_text.put(text, (*keys, key), saved.replaced[key])
        else:
            text = json_text.delete(text, (*keys, key), prune=prune)
    return text


def _chosen(flags: Mapping[str, object]) -> dict[str, object]:
    """Return what flags and variables set, as the file would hold it."""
    values = from_variables() | from_flags(flags)
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}


def _names_state_dir(flags: Mapping[str, object]) -> bool:
    return any((flags.get("stateDir"), os.environ.get("SKILL_WORKSHOP_STATE_DIR"), os.environ.get("XDG_STATE_HOME")))


def _table_keys(document: dict[str, Any], file: Path, workspace: Path) -> tuple[str, str]:
    """Return the place of this workspace's table, under the user's own spelling of its path if there is one."""
    tables = document.get("workspaces")
    names = reversed(tables) if isinstance(tables, dict) else ()
    spellings = (name for name in names if real_path(file.parent / os.path.expanduser(name)) == workspace)
    path = Path(os.path.relpath(workspace, file.parent)).as_posix() if is_shared(file, workspace) else str(workspace)
    return "workspaces", next(spellings, path)


def _sets_confirm(document: dict[str, Any], table: object) -> bool:
    layers = (document, at(document, "plugins", "entries", APP_NAME, "config"), table)
    return any(at(layer, _CONFIRM) is not None for layer in layers)


def _named_file(flags: Mapping[str, object]) -> Path | None:
    name = flags.get("config") or os.environ.get("SKILL_WORKSHOP_CONFIG")
    return real_path(Path(str(name)).expanduser()) if name else None
