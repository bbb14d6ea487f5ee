"""`skill-workshop scan`."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from skill_workshop_mcp.cli.cards import finding_pieces
from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.terminal import say
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.safety.accepted import Accepted
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.skills.tree import MAX_READ_BYTES
from skill_workshop_mcp.text.display import counted
from skill_workshop_mcp.text.lines import decode


@command("scan")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--accept",
    "places",
    metavar="PATH:LINE",
    multiple=True,
    help="Accept the findings on this line, on this machine, until the line changes. Repeatable.",
)
def scan_command(invocation: Invocation, paths: tuple[Path, ...], places: tuple[str, ...]) -> None:
    """Run the scanner on files or folders; by default, on the project's skills and your personal rules."""
    if places and paths:
        raise click.UsageError("Give paths to scan or --accept, not both.")
    if places:
        _accept(invocation, [_path_and_line(place) for place in places])
    else:
        _scan(invocation, paths or _skill_folders(invocation.settings))


def _accept(invocation: Invocation, places: Iterable[tuple[Path, int]]) -> None:
    accepted = Accepted(invocation.settings)
    findings: list[tuple[Path, Finding]] = []
    for path, line in places:
        try:
            text = _text_of(path) or ""
        except WorkshopError as exc:
            raise WorkshopError(f"Nothing in {path} was accepted: {exc}.") from None
        for finding in accepted.accept(path, text, line):
            findings.append((path, finding))
            if not invocation.wants_json:  # At once, since a later place may be refused.
                say(f"{path}:{line}: ", ("accepted", "bold green"), f" {finding.rule_id}, until the line changes.")
    result = {"accepted": [{"path": str(path), **finding.to_json()} for path, finding in findings]}
    invocation.report(result, lambda: None)


def _scan(invocation: Invocation, paths: Iterable[Path]) -> None:
    accepted = Accepted(invocation.settings)
    scanned: dict[Path, list[Finding]] = {}
    unread: dict[Path, str] = {}
    for path in _distinct(_files(paths, frozenset())):
        try:
            if (text := _text_of(path)) is not None:
                scanned[path] = accepted.findings(path, text)
        except WorkshopError as exc:
            unread[path] = str(exc)
    result = {
        "files": [{"path": str(path), "findings": [f.to_json() for f in found]} for path, found in scanned.items()]
    }
    if unread:
        result["unread"] = [{"path": str(path), "reason": reason} for path, reason in unread.items()]
    has_critical = any(finding.critical for findings in scanned.values() for finding in findings)
    invocation.report(result, lambda: _show(scanned, unread), failed=has_critical or bool(unread))


def _path_and_line(place: str) -> tuple[Path, int]:
    # A place copied from this command's own output ends in a colon.
    path, _, line = place.removesuffix(":").rpartition(":")
    if not path or not re.fullmatch("[0-9]{1,9}", line):
        raise click.UsageError(f"{place!r} is not PATH:LINE, such as skills/release/SKILL.md:12.")
    return Path(path), int(line)


def _skill_folders(settings: Settings) -> list[Path]:
    settings.require_workspace()
    root = Path() if settings.workspace == Path.cwd() else settings.workspace
    return [*(root / name for name in settings.skills_dirs), settings.data_dir / "skills"]


def _distinct(files: Iterable[Path]) -> Iterable[Path]:
    """Each file once, under the first of its names: `setup` links a skill into each host's folder."""
    first: dict[str, Path] = {}
    for file in files:
        first.setdefault(os.path.realpath(file), file)
    return first.values()


def _files(paths: Iterable[Path], above: frozenset[str]) -> Iterator[Path]:
    """Yield the files at or under `paths`, through links as hosts do. A folder that cannot be listed is yielded too."""
    for path in paths:
        if path.is_file():
            yield path
        elif path.is_dir() and path.name != ".git" and (real := os.path.realpath(path)) not in above:
            try:
                yield from _files(sorted(path.iterdir()), above | {real})
            except OSError:
                yield path


def _text_of(path: Path) -> str | None:
    """Return a file's text, or None for a binary file."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_READ_BYTES + 1)
    except OSError as exc:
        raise WorkshopError(f"it cannot be read: {exc.strerror}") from None
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise WorkshopError("it is UTF-16; save it as UTF-8")
    if b"\0" in content and path.suffix.lower() != ".md":
        return None
    if len(content) > MAX_READ_BYTES:
        raise WorkshopError("it is over 16 MiB, the limit for a scan")
    return decode(content)


def _show(scanned: dict[Path, list[Finding]], unread: dict[Path, str]) -> None:
    findings = [(path, finding) for path, found in scanned.items() for finding in found]
    for path, finding in findings:
        say(f"{path}:{finding.line}: ", *finding_pieces(finding))
    for path, reason in unread.items():
        say(f"{path}: ", ("not scanned", "bold red"), f": {reason}.")
    critical = sum(finding.critical for _, finding in findings)
    say(
        (
            f"{counted(len(scanned), 'file')}: {critical} critical, {counted(len(findings) - critical, 'warning')}.",
            "bold",
        )
    )
    if critical:
        say("If you have read a line and trust it: skill-workshop scan --accept PATH:LINE")
