"""Running setup, and seeing what it did to the disk."""

import os
import subprocess

from platformdirs import user_state_path

from skill_workshop_mcp.hosts.host import Mode
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.setup.installer import plan


def set_up(host, mode=Mode.LOCAL, **flags):
    planned = plan(host, flags, mode=mode)
    planned.carry_out()
    return planned


def take_out(host, mode=Mode.LOCAL):
    planned = plan(host, {}, mode=mode, remove=True)
    planned.carry_out()
    return planned


def files_of(host, folder, mode=Mode.LOCAL):
    """The server's file and the hook's."""
    slots = HOSTS[host].slots(mode, folder)
    return list(dict.fromkeys((slots.server.path, slots.hook.path)))


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def git(*words):
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def commit():
    git("add", "-A")
    git("commit", "-qm", "Change", "--allow-empty")


def snapshot(folder):
    """Each path outside the state folder, with its link's target or its bytes, and its mode."""
    state = user_state_path() / "skill-workshop"
    ignored = {*state.parents, *state.rglob("*"), state}
    paths = (path for path in folder.rglob("*") if path not in ignored and path.name != "index")
    return {
        path: (os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes(), path.lstat().st_mode)
        for path in paths
    }


def contents(folder):
    return {path.relative_to(folder): kept for path, kept in snapshot(folder).items()}
