"""A checkout's skills folders, taken together so that each skill is found once, where it really is."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.settings import distinct_skills_dirs
from skill_workshop_mcp.skills import tree


class Found(NamedTuple):
    skills_dir: str
    path: str
    files: tree.Stamps


class SkillFolders:
    """A link from one of the folders into another is not followed, and neither is one to the `private` folder."""

    def __init__(self, checkout: Path, skills_dirs: Sequence[str], private: Path | None = None) -> None:
        self._private = Path(os.path.realpath(private)) if private else None
        self._real: dict[str, str] = {}
        for name in distinct_skills_dirs(checkout, skills_dirs):
            real = os.path.realpath(checkout / name)
            is_link = real != str(checkout / name)
            if not (is_link and self._is_private(real)):
                self._real[name] = real
        self.roots = {name: checkout / name for name in self._real}

    @classmethod
    def of(cls, settings: Settings, checkout: Path | None = None) -> Self:
        """Return a project's, which can never lead to the personal rules."""
        return cls(checkout or settings.workspace, settings.possible_skills_dirs, settings.data_dir / "skills")

    def walk(
        self, under: str = "", links: set[str] | None = None, may_enter: Callable[[str], bool] = lambda _: True
    ) -> Iterator[Found]:
        """Yield the skills of each folder in turn. The arguments are those of `tree.walk`."""
        for name, root in self.roots.items():
            for path, files in tree.walk(root, under, links, self._gate(name, may_enter), self._link_check(name)):
                yield Found(name, path, files)

    def _gate(self, name: str, may_enter: Callable[[str], bool]) -> Callable[[str], bool]:
        """A skills folder that lies inside this one has its own turn."""
        root = self.roots[name]
        inner = tuple(f"{other}{os.sep}" for other in self.roots.values() if root in other.parents)
        return lambda folder: not (folder + os.sep).startswith(inner) and may_enter(folder)

    def _link_check(self, name: str) -> Callable[[str], bool]:
        others = [real for other, real in self._real.items() if other != name]

        def may_follow(link: str) -> bool:
            real = os.path.realpath(link)
            # The link may name another link, which leads on out of the workspace.
            folder, last = os.path.split(os.path.join(os.path.dirname(link), _target_of(link)))
            stops = (real, os.path.join(os.path.realpath(folder), last))
            is_found_there = any(stop == other or tree.is_served(stop, other) for stop in stops for other in others)
            return not is_found_there and not any(map(self._is_private, stops))

        return may_follow

    def _is_private(self, real: str) -> bool:
        """Whether a folder is in the private one, or holds it."""
        private = self._private
        return private is not None and (Path(real).is_relative_to(private) or private.is_relative_to(real))


def _target_of(link: str) -> str:
    try:
        return os.readlink(link)
    except OSError:  # It has just gone.
        return link
