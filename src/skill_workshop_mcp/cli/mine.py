"""`skill-workshop mine`."""

import logging
from collections.abc import Iterator
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from skill_workshop_mcp.capture.mining import Mined, mine
from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.session import open_session
from skill_workshop_mcp.cli.terminal import STATUS_STYLES, say
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hosts.transcripts import Tally, find_transcripts, read_prompts, transcripts_under
from skill_workshop_mcp.store.conversations import ConversationId
from skill_workshop_mcp.text.display import counted

logger = logging.getLogger(__name__)


@command("mine")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
def mine_command(invocation: Invocation, paths: tuple[Path, ...]) -> None:
    """Queue the corrections in past transcripts.

    With no PATHS, read those of this workspace.
    """
    tally = Tally()
    with open_session(invocation.settings, "mine") as session:
        files = transcripts_under(paths) if paths else find_transcripts(*invocation.settings.checkouts)
        mined = mine(session.workshop, _prompts(files, tally))
    result = {
        "transcripts": len(files),
        "prompts": mined.prompts,
        "queued": [proposal.to_json() for proposal in mined.queued],
        "known": mined.known,
        "remaining": mined.remaining,
        "damaged": tally.damaged,
        "unknown": tally.unknown,
    }
    invocation.report(result, lambda: _show(mined, len(files), tally))


def _prompts(files: list[Path], tally: Tally) -> Iterator[tuple[ConversationId, str]]:
    console = Console(stderr=True)
    parts = ("Reading transcripts", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*parts, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("", total=sum(file.stat().st_size for file in files))
        for file in files:
            try:
                for prompt in read_prompts(file, tally):
                    yield ConversationId(prompt.conversation, prompt.host), prompt.text
                    progress.update(bar, completed=tally.bytes_read)
            except WorkshopError as exc:
                logger.warning("%s", exc)


def _show(mined: Mined, transcripts: int, tally: Tally) -> None:
    if not transcripts:
        say("Found no transcripts of Claude Code, Codex or Gemini CLI. If they lie elsewhere, give their paths.")
        return
    for proposal in mined.queued:
        say((proposal.short_id, STATUS_STYLES[proposal.status]), "  ", proposal.title)
        say((f"{proposal.reason} For {proposal.folder}.", "dim"), indent=10)
    read = f"{counted(mined.prompts, 'prompt')} in {counted(transcripts, 'transcript')}"
    say((f"Read {read}: {len(mined.queued)} queued, {mined.known} known already, {mined.remaining} remain.", "bold"))
    if tally.damaged or tally.unknown:
        say(f"Skipped {counted(tally.damaged, 'damaged line')} and {counted(tally.unknown, 'unknown record')}.")
    if mined.queued or mined.remaining:
        say("Decide with `skill-workshop inbox`" + (", then run mine again for the rest." if mined.remaining else "."))
