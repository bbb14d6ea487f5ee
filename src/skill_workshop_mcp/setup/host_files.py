"""Plans the edits to a host's own files. No path of this machine goes into one that git tracks."""

import os
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from skill_workshop_mcp.config.loading import default_config_file
from skill_workshop_mcp.config.repository import real_path
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.config.tracking import is_tracked
from skill_workshop_mcp.hosts.host import Entry, Mode, Registration, Slot, Slots
from skill_workshop_mcp.hosts.launch import Launch, flags_in, is_for_one_machine
from skill_workshop_mcp.setup.files import is_inside
from skill_workshop_mcp.setup.plan import Manual, Plan, Site


def wire(site: Site, launch: Launch) -> None:
    plan = site.plan
    launch = replace(launch, workspace=site.folder) if launch.workspace else launch
    files = _files(site, plan.host.slots(plan.mode, site.folder))
    if plan.mode is Mode.USER:
        for file in files:
            file.add(launch)
        return
    if plan.mode is Mode.SHARED:
        for file in files:
            file.add(launch.portable())
        _note_portable(plan, launch)
    else:
        files = _wire_for_one_person(site, launch)
    # A host may merge the entries of all its files, or run them all.
    for file in _project_files(site, other_than=files):
        if file.registrations and is_tracked(file.path):
            _wire_file(file, launch, is_needed=False)


def make_way(site: Site, launch: Launch) -> None:
    """Take another checkout's own copies of the files that are being shared, which would keep git from seeing those."""
    plan = site.plan
    for file in _files(site, plan.host.slots(Mode.SHARED, site.folder), every_suffix=True):
        if file.names_a_machine and not is_tracked(file.path):
            file.remove(launch)
            plan.notes.append(f"{site.folder} gets the shared wiring once its branch has your commit.")


def unwire(site: Site, launch: Launch) -> None:
    plan = site.plan
    files = _files(site, plan.host.slots(plan.mode, site.folder), every_suffix=True)
    if plan.mode is not Mode.USER:
        others = _project_files(site, other_than=files)
        files += [file for file in others if site.is_as_written(file.path) and is_tracked(file.path)]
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
    def can_be_shared(self) -> bool:
        return any(self.path in slot.paths for slot in self.site.plan.host.slots(Mode.SHARED, self.site.folder))

    @property
    def was_shared(self) -> bool:
        return self.can_be_shared and self.site.receipt.has(self.site.plan.host.name, Mode.SHARED)

    @property
    def is_the_teams(self) -> bool:
        """Whether its entries are there for everyone, and so outlast one person's `--remove`."""
        if not self.site.holds(self.path) or not self.registrations or self.names_a_machine:
            return False
        return self.was_shared or (is_tracked(self.path) and not self.site.is_as_written(self.path))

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


def _project_files(site: Site, *, other_than: list[_File]) -> list[_File]:
    """Return the checkout's files in which the host could find an entry."""
    slots = [slot for mode in (Mode.LOCAL, Mode.SHARED) for slot in site.plan.host.slots(mode, site.folder)]
    distinct = {(slot.path, slot.entry.role): slot for slot in slots if site.holds(slot.path)}
    known = {file.path for file in other_than}
    return [file for file in _files(site, distinct.values(), every_suffix=True) if file.path not in known]


def _wire_for_one_person(site: Site, launch: Launch) -> list[_File]:
    plan = site.plan
    slots = plan.host.slots(Mode.LOCAL, site.folder)
    spare = _spare(site, slots, launch)
    replaced = slots.server.path_in_use if spare and is_tracked(slots.server.path_in_use) else None
    files = _files(site, [slots.server, slots.hook])
    for file in files:
        _wire_file(file, launch, is_needed=file.path != replaced and not site.is_covered_by_main)
    if spare and not site.is_covered_by_main:
        _leave_former_homes(site)
        spare.add(launch)
        if replaced and not site.holds(spare.path):
            plan.notes.append(
                f"Git tracks {plan.shown(replaced)}, so the server is registered in {spare.path} alone,"
                " under this folder's path. If you move the folder, run setup again."
            )
    return files


def _spare(site: Site, slots: Slots, launch: Launch) -> _File | None:
    """Return the host's other file for a server, if it is to be used."""
    if slots.spare_server is None:
        return None
    [file] = _files(site, [slots.spare_server])
    if not site.holds(file.path):
        # The host files it under the repository, so it cannot be for any other folder.
        return file if launch.workspace is None else None
    is_wanted = file.registrations or is_tracked(slots.server.path_in_use)
    return file if is_wanted and not is_tracked(file.path) else None


def _wire_file(file: _File, launch: Launch, *, is_needed: bool) -> None:
    """Where the entries are not needed, those that are there are still made safe."""
    plan, name = file.site.plan, file.site.plan.shown(file.path)
    if file.was_shared or is_tracked(file.path):
        _wire_tracked_file(file, launch, is_needed=is_needed)
    elif is_needed or file.registrations:
        if file.can_be_shared and os.path.exists(file.path) and not file.names_a_machine:
            plan.notes.append(
                f"Git no longer sees {name}, as it now has a path of this machine. To commit it, use --shared."
            )
        file.add(launch)


def _wire_tracked_file(file: _File, launch: Launch, *, is_needed: bool) -> None:
    plan, name = file.site.plan, file.site.plan.shown(file.path)
    if file.names_a_machine and not is_needed:
        file.remove(launch)
    if not (is_needed or file.registrations):
        return
    if file.site is not plan.here and not file.names_a_machine:
        if not file.registrations:
            plan.notes.append(f"Left {name} alone, as git tracks it. To wire that checkout, run setup in it.")
        return
    file.add(launch.portable())
    if plan.will_change(file.path) and not file.was_shared:
        plan.notes.append(
            f"Git tracks {name}, so its entry has no path of this machine, and is safe to commit."
            f" To leave it unchanged, use `{Mode.LOCAL.command(plan.host)} --remove` and then --user."
        )
    if is_needed:
        _note_portable(plan, launch)


def _note_portable(plan: Plan, launch: Launch) -> None:
    """Say what an entry without paths depends on."""
    if shutil.which(APP_NAME) is None:
        plan.notes.append(f"{APP_NAME} is not on the PATH, where an entry with no path needs it. Use `pipx install`.")
    if launch.config_file and launch.config_file != default_config_file():
        plan.notes.append(f"An entry with no path cannot name {launch.config_file}: set SKILL_WORKSHOP_CONFIG to it.")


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
