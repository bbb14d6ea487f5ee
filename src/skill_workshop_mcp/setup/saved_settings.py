"""Plans setup's edits to the settings file, through which the server, the hook and the CLI agree."""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from skill_workshop_mcp.config import Settings, load_settings
from skill_workshop_mcp.config.loading import from_flags, from_variables, is_shared, paths_only
from skill_workshop_mcp.config.repository import real_path, top_of
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.config.variables import own_variables
from skill_workshop_mcp.errors import SettingsError
from skill_workshop_mcp.hosts import json_text
from skill_workshop_mcp.hosts.host import Host, Mode
from skill_workshop_mcp.hosts.launch import Launch
from skill_workshop_mcp.setup.inspection import findings, user_wiring
from skill_workshop_mcp.setup.plan import Plan, Site
from skill_workshop_mcp.setup.receipt import Saved
from skill_workshop_mcp.text.json_data import at

_CONFIRM = "confirm"
_EMPTY = "{}\n"


def load_for_setup(flags: Mapping[str, object]) -> Settings:
    """Load the settings, allowing for a named file that setup has yet to create."""
    named = _named_file(flags)
    if named is None or named.exists():
        return load_settings(flags)
    return replace(load_settings({**flags, "config": os.devnull}), config_file=named)


def launch_for(plan: Plan, flags: Mapping[str, object]) -> Launch:
    """Name only the paths that the program would not find by itself, so that the commands survive a move."""
    settings, is_named = plan.settings, _named_file(flags) is not None
    file, workspace = settings.config_file, settings.workspace
    is_team_file = is_shared(file, workspace)
    if is_team_file and not is_named:
        raise SettingsError(f"{file} is inside the workspace, so it is not read. Pass --config to name a file.")
    is_found = plan.mode is Mode.USER or top_of(workspace) == workspace
    # A host that is started from the desktop lacks the shell's variables.
    config_file = file if is_named or os.environ.get("XDG_CONFIG_HOME") else None
    # The state folder is one person's, so it stays out of a file that a team shares.
    state_dir = settings.state_dir if is_team_file and _names_state_dir(flags) else None
    return Launch(None if is_found else workspace, config_file, state_dir)


def save_settings(plan: Plan, flags: Mapping[str, object], launch: Launch) -> None:
    """They hold for all of the repository's checkouts or, with `--user`, for every project."""
    host, path = plan.host, plan.settings.config_file
    is_team_file = is_shared(path, plan.settings.workspace)
    site = plan.here if is_team_file or str(path) in plan.here.receipt.saved else plan.sites[0]
    values, was_implied = _moved_values(site, path)
    document = json_text.read(plan.read(path).text)
    keys = _table_keys(site, document, path, site.folder)
    table = at(document, *keys)

    chosen = _chosen(flags, plan.settings.workspace)
    values |= chosen
    if _names_state_dir(flags) and not launch.state_dir:
        values["stateDir"] = str(plan.settings.state_dir)
    implies_confirm = not (host.can_ask or _CONFIRM in values or _sets_confirm(document, table))
    if implies_confirm:
        values[_CONFIRM] = "always"
        plan.notes.append(
            f"{host.title} cannot show an approval form, so confirm is saved as always:"
            " approve proposals with a reply, or with `skill-workshop inbox`."
        )
    if flags.get("config"):
        plan.notes.append(f"Pass --config {path} to the other commands too, or set SKILL_WORKSHOP_CONFIG.")
    if flags.get("stateDir") and launch.state_dir:
        plan.notes.append(f"Pass --state-dir {launch.state_dir} to them as well: it is not saved in a shared file.")
    # A file that the commands name must exist, and even an empty table keeps another workspace from deleting it.
    needs_table = launch.config_file and not (is_team_file and path.exists())
    if not values and not needs_table:
        return

    saved = site.receipt.saved.setdefault(str(path), Saved(workspace=str(site.folder)))
    saved.replaced |= {key: table[key] for key in table or () if key in values and key not in saved.values}
    saved.values |= values
    if _CONFIRM in values:
        saved.confirm_is_implied = implies_confirm or (was_implied and _CONFIRM not in chosen)

    def with_values(text: str) -> str:
        if table is None:
            return json_text.put(text, keys, values)
        text = text if text.strip() else _EMPTY
        for key, value in values.items():
            text = json_text.put(text, (*keys, key), value)
        return text

    def strip(text: str) -> str:
        # Until setup first changes the file, all that it holds is the user's.
        return _without(site, saved, path, text) if str(path) in site.receipt.undos else text

    site.edit(path, "saved the settings", change=with_values, strip=strip)


def release(plan: Plan, other_hosts: Collection[Host]) -> None:
    """Take out what was saved, as far as the hosts that are still set up do not need it."""
    for site in plan.sites:
        for path, saved in [(Path(name), saved) for name, saved in site.receipt.saved.items()]:
            if not other_hosts:
                _forget(site, path)
            elif saved.confirm_is_implied and all(host.can_ask for host in other_hosts):
                _forget_confirm(site, path, saved, other_hosts)


def _moved_values(site: Site, path: Path) -> tuple[dict[str, object], bool]:
    """Take out what was saved under a path that the project has left. Return it, and whether `confirm` was implied."""
    saved = site.receipt.saved.get(str(path))
    if saved is None or saved.workspace == str(site.folder):
        return {}, False
    document = json_text.read(site.plan.read(path).text)
    table = at(document, *_keys_of(site, saved, document, path))
    _forget(site, path)
    return {key: value for key, value in saved.values.items() if at(table, key) == value}, saved.confirm_is_implied


def _forget(site: Site, path: Path) -> None:
    strip = partial(_without, site, site.receipt.saved.pop(str(path)), path)
    is_still_named = any(str(path) in found.command for found in user_wiring(site.plan.read))
    site.restore(path, "removed the saved settings", strip=strip, in_place_of_none=_EMPTY if is_still_named else None)


def _forget_confirm(site: Site, path: Path, saved: Saved, other_hosts: Collection[Host]) -> None:
    commands = (found.command for host in other_hosts for found in findings(host, site.settings))
    if saved.values.keys() == {_CONFIRM} and not any(str(path) in command for command in commands):
        _forget(site, path)
        return
    change = partial(_without, site, Saved({_CONFIRM: "always"}, workspace=saved.workspace), path, prune=False)
    site.edit(path, "removed confirm", change=change, strip=partial(_without, site, saved, path))
    del saved.values[_CONFIRM]
    saved.confirm_is_implied = False


def _without(site: Site, saved: Saved, path: Path, text: str, *, prune: bool = True) -> str:
    """A value that the user has since changed is theirs, and stays."""
    document = json_text.read(text)
    keys = _keys_of(site, saved, document, path)
    if prune and keys and at(document, *keys) == {}:
        return json_text.delete(text, keys)
    for key, value in saved.values.items():
        if at(document, *keys, key) != value:
            continue
        if key in saved.replaced:
            text = json_text.put(text, (*keys, key), saved.replaced[key])
        else:
            text = json_text.delete(text, (*keys, key), prune=prune)
    return text


def _chosen(flags: Mapping[str, object], workspace: Path) -> dict[str, object]:
    """Return what flags and variables set, as the file would hold it."""
    values = from_variables(own_variables(workspace)) | from_flags(flags)
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}


def _names_state_dir(flags: Mapping[str, object]) -> bool:
    return any((flags.get("stateDir"), os.environ.get("SKILL_WORKSHOP_STATE_DIR"), os.environ.get("XDG_STATE_HOME")))


def _keys_of(site: Site, saved: Saved, document: dict[str, Any], file: Path) -> tuple[str, ...]:
    """A file in the project moves with it."""
    return _table_keys(site, document, file, site.folder if is_shared(file, site.folder) else Path(saved.workspace))


def _table_keys(site: Site, document: dict[str, Any], file: Path, workspace: Path) -> tuple[str, ...]:
    """Return the place of a workspace's table, under the user's own spelling of its path if there is one."""
    if site.plan.mode is Mode.USER:
        return ()
    tables = document.get("workspaces")
    names = reversed(tables) if isinstance(tables, dict) else ()
    spellings = (name for name in names if real_path(file.parent / os.path.expanduser(name)) == workspace)
    path = Path(os.path.relpath(workspace, file.parent)).as_posix() if is_shared(file, workspace) else str(workspace)
    return "workspaces", next(spellings, path)


def _sets_confirm(document: dict[str, Any], table: object) -> bool:
    layers = (document, at(document, "plugins", "entries", APP_NAME, "config"), table)
    return any(at(layer, _CONFIRM) is not None for layer in layers)


def _named_file(flags: Mapping[str, object]) -> Path | None:
    name = flags.get("config") or own_variables(paths_only(flags).workspace).get("SKILL_WORKSHOP_CONFIG")
    return real_path(Path(str(name)).expanduser()) if name else None
