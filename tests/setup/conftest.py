import os
import sys

import pytest

from tests.setup.wired import commit, git


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    """The command is on the PATH."""
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"])


@pytest.fixture
def repository(workspace):
    """The workspace as a real repository, with one commit."""
    git("init", "-q")
    commit()
    return workspace


@pytest.fixture
def move(workspace, monkeypatch):
    def to_new_folder():
        monkeypatch.chdir(workspace.parent)
        moved = workspace.rename(workspace.with_name("moved"))
        monkeypatch.chdir(moved)
        return moved

    return to_new_folder
