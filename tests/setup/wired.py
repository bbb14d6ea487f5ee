"""Running setup, and seeing what it did to the disk."""

import os

from skill_workshop_mcp.setup.installer import plan


def set_up(host, **flags):
    planned = plan(host, flags)
    planned.carry_out()
    return planned


def take_out(host):
    plan(host, {}, remove=True).carry_out()


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def snapshot(folder):
    """Each path under the folder, with its link's target or its bytes, and its mode."""
    return {
        path: (os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes(), path.lstat().st_mode)
        for path in folder.rglob("*")
    }
