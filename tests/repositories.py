"""Real git repositories, for the tests of what a repository is."""

import shutil
import subprocess

import pytest

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

_OPTIONS = ("user.name=test", "user.email=test@example.com", "protocol.file.allow=always", "init.defaultBranch=main")


def git(folder, *words):
    options = [word for option in _OPTIONS for word in ("-c", option)]
    subprocess.run(["git", *options, *map(str, words)], cwd=folder, check=True, capture_output=True)


def make_repository(folder):
    (folder / "app").mkdir(parents=True, exist_ok=True)
    (folder / "app" / "README").write_text("An app.")
    git(folder, "init")
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "Start")
    return folder.resolve()


def add_worktree(repository, folder, *branch):
    git(repository, "worktree", "add", folder, *branch)
    return folder.resolve()
