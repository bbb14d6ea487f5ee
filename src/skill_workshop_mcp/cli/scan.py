"""`skill-workshop scan`."""

import codecs
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from skill_workshop_mcp.cli.cards import finding_pieces
from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.terminal import say
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.safety.finding import Finding
from skill_workshop_mcp.safety.scanner import scan
from skill_workshop_mcp.skills.tree import MAX_READ_BYTES
from skill_workshop_mcp.text.display import counted
from skill_workshop_mcp.text.lines import decode


@command("scan")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def scan_command(invocation: Invocation, paths: tuple[Path, ...]) -> None:
    """Run the scanner on files or folders."""
    scanned: dict[Path, list[Finding]] = {}
    unread: dict[Path, str] = {}
    for path in _files(paths, frozenset()):
        try:
            if (text := _text_of(path)) is not None:
                scanned[path] = scan(text)
        except WorkshopError as exc:
            unread[path] = str(exc)
    result = {
        "files": [{"path": str(path), "findings": [f.to_json() for f in found]} for path, found in scanned.items()]
    }
    if unread:
        result["unread"] = [{"path": str(path), "reason": reason} for path, reason in unread.items()]
    has_critical = any(finding.critical for findings in scanned.values() for finding in findings)
    invocation.report(result, lambda: _show(scanned, unread), failed=has_critical or bool(unread))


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
