"""Plans the edits to a host's own files. No path of this machine goes into one that git tracks."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from skill_workshop_mcp.config.loading import default_config_file
from skill_workshop_mcp.config.repository import real_path
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.hosts.host import Entry, Mode, Registration, Slot
from skill_workshop_mcp.hosts.launch import Launch, flags_in, is_for_one_machine
from skill_workshop_mcp.setup import git
from skill_workshop_mcp.setup.files import is_inside
from skill_workshop_mcp.setup.plan import Manual, Site


def wire(site: Site, launch: Launch) -> None:
    plan = site.plan
    launch = replace(launch, workspace=site.folder) if launch.workspace else launch
    files = _files(site, plan.host.slots(plan.mode, site.folder))
    if plan.mode is Mode.LOCAL:
        files = _wire_for_one_person(site, launch)
    else:
        for file in files:
            file.add(launch.portable() if plan.mode is Mode.SHARED else launch)
    if plan.mode is Mode.USER:
        return
    # A host may merge the entries of all its files, or run them all.
    for file in _project_files(site):
        if all(file.path != done.path for done in files) and file.registrations and git.is_tracked(file.path):
            _wire_file(file, launch, is_needed=False)


def unwire(site: Site, launch: Launch) -> None:
    plan = site.plan
    files = _files(site, plan.host.slots(plan.mode, site.folder), every_suffix=True)
    if plan.mode is not Mode.USER:
        made_safe = [
            file for file in _project_files(site) if site.is_as_written(file.path) and git.is_tracked(file.path)
        ]
        files += [file for file in made_safe if all(file.path != other.path for other in files)]
    if plan.mode is Mode.LOCAL:
        files = [file for file in files if not file.is_the_teams]
        _leave_former_homes(site)
    for file in files:
        file.remove(launch)


@dataclass(frozen=True)
class _File:
    site: Site
    path: Path
    entries: Sequence[Entry]

    @property
    def registrations(self) -> list[Registration]:
        try:
            text = self.site.plan.read(self.path).text
            return [found for entry in self.entries if (found := entry.find(text))]
        except ValueError:
            return []

    @property
    def names_a_machine(self) -> bool:
        return any(is_for_one_machine(found.command) for found in self.registrations)

    @property
    def was_shared(self) -> bool:
        site, host = self.site, self.site.plan.host
        is_shared_file = any(self.path in slot.paths for slot in host.slots(Mode.SHARED, site.folder))
        return is_shared_file and site.receipt.has(host.name, Mode.SHARED)

    @property
    def is_the_teams(self) -> bool:
        """Whether its entries are there for everyone, and so outlast one person's `--remove`."""
        if not self.site.holds(self.path) or not self.registrations or self.names_a_machine:
            return False
        return self.was_shared or (git.is_tracked(self.path) and not self.site.is_as_written(self.path))

    def add(self, launch: Launch) -> None:
        site = self.site
        # Entries that setup did not write are part of what `--remove` gives back.
        is_untouched = str(self.path) not in site.receipt.undos and not self.names_a_machine
        strip = (lambda text: text) if is_untouched else self._without_entries
        before = self.registrations
        try:
            self._require_inside()
            change = partial(self._with_entries, launch)
            site.edit(self.path, f"registered {self._contents}", change=change, strip=strip)
        except ValueError as exc:
            site.plan.manual.append(Manual(self.path, str(exc), self._with_entries(launch, "")))
            return
        self._set_private(not launch.is_portable)
        if dropped := _extras(before) - _extras(self.registrations):
            advice = "A project's file can come from anyone" if site.holds(self.path) else "Setup writes the command"
            note = f"Took {', '.join(sorted(dropped))} out of the entry in {site.plan.shown(self.path)}. {advice}:"
            site.plan.notes.append(f"{note} if that was yours, give your settings to setup as flags.")

    def remove(self, launch: Launch) -> None:
        try:
            self._require_inside()
            self.site.restore(self.path, f"removed {self._contents}", strip=self._without_entries)
        except ValueError as exc:
            self.site.plan.manual.append(Manual(self.path, str(exc), self._with_entries(launch, "")))
            return
        self._set_private(False)

    @property
    def _contents(self) -> str:
        return " and ".join(f"the {entry.role}" for entry in self.entries)

    def _require_inside(self) -> None:
        if self.site.holds(self.path) and not is_inside(self.path, self.site.folder):
            raise ValueError("a link on its path leaves the workspace")

    def _set_private(self, is_private: bool) -> None:
        site = self.site
        if site.holds(self.path):
            name = real_path(self.path).relative_to(site.folder).as_posix()
            others = set(site.receipt.private_files) - {name}
            site.receipt.private_files = sorted(others | {name} if is_private else others)

    def _with_entries(self, launch: Launch, text: str) -> str:
        for entry in self.entries:
            text = entry.add(text, launch, keep_additions=not self.site.holds(self.path))
        return text

    def _without_entries(self, text: str) -> str:
        for entry in self.entries:
            text = entry.remove(text) if entry.find(text) else text
        return text


def _files(site: Site, slots: Iterable[Slot], *, every_suffix: bool = False) -> list[_File]:
    entries: dict[Path, list[Entry]] = {}
    for slot in slots:
        for path in slot.paths if every_suffix else [slot.path_in_use]:
            entries.setdefault(path, []).append(slot.entry)
    return [_File(site, path, entries[path]) for path in entries]


def _project_files(site: Site) -> list[_File]:
    """Return every file of the checkout in which the host could find an entry."""
    slots = {
        (slot.path, slot.entry.role): slot
        for mode in (Mode.LOCAL, Mode.SHARED)
        for slot in site.plan.host.slots(mode, site.folder)
    }
    return _files(site, [slot for slot in slots.values() if site.holds(slot.path)], every_suffix=True)


def _wire_for_one_person(site: Site, launch: Launch) -> list[_File]:
    slots = site.plan.host.slots(Mode.LOCAL, site.folder)
    server, spare = slots.server.path_in_use, slots.spare_server
    if spare is None:
        uses_spare = False
    elif site.holds(spare.path):
        uses_spare = git.is_tracked(server) and not git.is_tracked(spare.path_in_use)
    else:
        # The host files it under the repository, so it cannot be for any other folder.
        uses_spare = launch.workspace is None

    files = _files(site, [slots.server, slots.hook])
    for file in files:
        is_replaced = uses_spare and file.path == server and git.is_tracked(server)
        _wire_file(file, launch, is_needed=not (is_replaced or site.is_covered_by_main))
    if spare and not site.is_covered_by_main:
        _leave_former_homes(site)
        [file] = _files(site, [spare])
        if uses_spare or (file.registrations and not git.is_tracked(file.path)):
            file.add(launch)
    return files


def _wire_file(file: _File, launch: Launch, *, is_needed: bool) -> None:
    """Where the entries are not needed, those that are there are still made safe."""
    plan = file.site.plan
    if not (file.was_shared or git.is_tracked(file.path)):
        if is_needed or file.registrations:
            file.add(launch)
        return
    if file.names_a_machine and not is_needed:
        file.remove(launch)
    if not (is_needed or file.registrations):
        return
    name = plan.shown(file.path)
    if file.site is not plan.here and not file.names_a_machine:
        if not file.registrations:
            plan.notes.append(f"Left {name} alone, as git tracks it. To wire that checkout, run setup in it.")
        return
    changes = len(plan.changes)
    file.add(launch.portable())
    if len(plan.changes) > changes and not file.was_shared:
        plan.notes.append(
            f"Git tracks {name}, so its entry has no path of this machine, and is safe to commit."
            f" To leave it unchanged, use `{Mode.LOCAL.command(plan.host)} --remove` and then --user."
        )
    if is_needed:
        note_portable(file.site, launch)


def note_portable(site: Site, launch: Launch) -> None:
    """Say what an entry without paths depends on."""
    notes = site.plan.notes
    if shutil.which(APP_NAME) is None:
        notes.append(
            f"An entry with no path needs {APP_NAME} on the PATH, where it is not. `pipx install` puts it there."
        )
    if launch.config_file and launch.config_file != default_config_file():
        notes.append(f"An entry with no path cannot name {launch.config_file}: set SKILL_WORKSHOP_CONFIG to it.")


def _leave_former_homes(site: Site) -> None:
    """Take out what the user's own files hold under a path that the project has moved from."""
    if site is not site.plan.sites[0]:
        return
    for home in site.settings.former_homes:
        spare = site.plan.host.slots(Mode.LOCAL, home).spare_server
        if spare and not spare.path.is_relative_to(home) and not (home / ".git").exists():
            file = _File(site, spare.path, [spare.entry])
            if file.registrations:
                file.remove(Launch())


def _extras(registrations: Iterable[Registration]) -> set[str]:
    names = {name for found in registrations for name in (*found.additions, *flags_in(found.command))}
    return names - {"--workspace"}
