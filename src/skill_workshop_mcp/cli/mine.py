"""`skill-workshop mine`."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

import anyio
import click
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from skill_workshop_mcp.capture.mining import History, Mining
from skill_workshop_mcp.cli.command import Invocation, command
from skill_workshop_mcp.cli.session import open_session
from skill_workshop_mcp.cli.terminal import STATUS_STYLES, say
from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.settings import APP_NAME
from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.hosts.transcripts import Prompt, ReadingTally, find_transcripts, read_prompts, transcripts_under
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.review.command import ask_review_command
from skill_workshop_mcp.review.recursion import is_inside_review
from skill_workshop_mcp.review.wording import unworded, word
from skill_workshop_mcp.store.proposal import Proposal
from skill_workshop_mcp.text.display import counted
from skill_workshop_mcp.text.json_data import Json, present

logger = logging.getLogger(__name__)

_ACTOR = "mine"
_STDERR = Console(stderr=True)


@command("mine")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Show what would be queued, and store nothing.")
def mine_command(invocation: Invocation, paths: tuple[Path, ...], dry_run: bool) -> None:
    """Queue the corrections in past transcripts.

    With no PATHS, read those of this workspace. With reviewCommand, its model words the rules that were only implied.
    """
    settings, tally = invocation.settings, ReadingTally()
    with _open(settings, dry_run=dry_run) as workshop, closing(History()) as history:
        files = transcripts_under(paths) if paths else find_transcripts(*settings.past_folders)
        history.read(_prompts(files, tally))
        mining = Mining(workshop, history)
        mining.queue_clear_rules()
        worded, problem = _ask_model(mining) if _has_model(settings) else (0, None)
        candidates = sum(1 for _ in unworded(mining))
    proposals = [proposal.to_json() for proposal in mining.queued]
    result = {
        "transcripts": len(files),
        "prompts": history.prompts,
        **({"queued": [], "wouldQueue": proposals} if dry_run else {"queued": proposals}),
        "known": mining.known,
        "remaining": mining.remaining,
        "failed": mining.failed,
        "worded": worded,
        "candidates": candidates,
        "damaged": tally.damaged,
        "unknown": tally.unknown,
        **present({"modelError": problem}),
    }
    invocation.report(result, lambda: _show(result, mining.queued, settings))


@contextmanager
def _open(settings: Settings, *, dry_run: bool) -> Iterator[Workshop]:
    """A dry run does all that a real one does, but in a copy of the state, so it cannot come out otherwise."""
    with ExitStack() as stack:
        if not dry_run:
            yield stack.enter_context(open_session(settings, _ACTOR)).workshop
            return
        settings.require_workspace()
        scratch = replace(settings, state_dir=Path(stack.enter_context(tempfile.TemporaryDirectory())))
        _copy_state(settings, scratch, "*.project", "accepted")
        key = scratch.state_file("").name
        _copy_state(settings, scratch, f"{key}.db*", f"{key}.marks")
        workshop = stack.enter_context(Workshop(scratch, actor=_ACTOR))
        # To finish what a crashed writer left would touch the project.
        workshop.store.execute("DELETE FROM intents")
        yield workshop


def _copy_state(source: Settings, scratch: Settings, *patterns: str) -> None:
    try:
        (scratch.state_dir / APP_NAME).mkdir(exist_ok=True)
        for file in (file for pattern in patterns for file in (source.state_dir / APP_NAME).glob(pattern)):
            shutil.copyfile(file, scratch.state_dir / APP_NAME / file.name)
    except OSError as exc:
        raise StoreError(f"Cannot copy {exc.filename} for a dry run: {exc.strerror}. Try again.") from None


def _prompts(files: list[Path], tally: ReadingTally) -> Iterator[Prompt]:
    stats = {file: file.stat() for file in files}
    parts = ("Reading transcripts", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*parts, console=_STDERR, transient=True, disable=not _STDERR.is_terminal) as progress:
        bar = progress.add_task("", total=sum(stat.st_size for stat in stats.values()))
        for file in sorted(files, key=lambda file: stats[file].st_mtime):
            try:
                for prompt in read_prompts(file, tally):
                    yield prompt
                    progress.update(bar, completed=tally.bytes_read)
            except WorkshopError as exc:
                logger.warning("%s", exc)


def _has_model(settings: Settings) -> bool:
    return settings.uses_model and bool(settings.review_command) and not is_inside_review()


def _ask_model(mining: Mining) -> tuple[int, str | None]:
    with _STDERR.status("Asking reviewCommand"):
        return word(mining, lambda brief: anyio.run(ask_review_command, mining.workshop.settings, brief))


def _show(result: Json, proposals: list[Proposal], settings: Settings) -> None:
    if not result["transcripts"]:
        say("Found no transcripts of Claude Code, Codex or Gemini CLI. If they lie elsewhere, give their paths.")
        return
    is_dry = "wouldQueue" in result
    for proposal in proposals:
        label = proposal.status if is_dry else proposal.short_id
        say((label, STATUS_STYLES[proposal.status]), "  ", proposal.change.body.removeprefix("- ").strip())
        if proposal.source == "reviewer":
            say((f"“{proposal.evidence}”", "dim"), indent=10)
        say((f"{proposal.reason} For {proposal.folder}.", "dim"), indent=10)
    read = f"{counted(result['prompts'], 'prompt')} in {counted(result['transcripts'], 'transcript')}"
    queued = f"{len(proposals)} {'would be queued' if is_dry else 'queued'}"
    say((f"Read {read}: {queued}, {result['known']} known already, {result['remaining']} remain.", "bold"))
    for line in _remarks(result, settings):
        say(line)
    if is_dry:
        say("Nothing was stored. Run it without --dry-run to queue them." if proposals else "Nothing was stored.")
    elif proposals or result["remaining"]:
        rest = ", then run mine again for the rest." if result["remaining"] else "."
        say(f"Decide with `skill-workshop inbox`{rest}")


def _remarks(result: Json, settings: Settings) -> Iterator[str]:
    if result["failed"]:
        yield f"{counted(result['failed'], 'rule')} could not be queued."
    if result["damaged"] or result["unknown"]:
        damaged = counted(result["damaged"], "damaged line")
        yield f"Skipped {damaged} and {counted(result['unknown'], 'unknown record')}."
    if result["worded"]:
        yield f"The model judged {counted(result['worded'], 'message')}."
    if "modelError" in result:
        yield f"The model was asked no further: {result['modelError']}."
    if result["candidates"]:
        again = "Run mine again when the queue has room" if result["remaining"] else "Run mine again to go on"
        way = again if _has_model(settings) else "Set reviewCommand, with reviewMode hybrid or llm"
        yield (
            f"{counted(result['candidates'], 'message')} may hold a rule that a model could word. "
            f"{way}, or give your agent this server's `mine` prompt."
        )
