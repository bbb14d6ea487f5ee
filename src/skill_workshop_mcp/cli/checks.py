"""What `doctor` looks at. Each symptom comes with its cause and a fix."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import anyio

from skill_workshop_mcp import sqlite
from skill_workshop_mcp.audit import format_faults, unsafe
from skill_workshop_mcp.capture import turns
from skill_workshop_mcp.cli.terminal import when
from skill_workshop_mcp.config import Settings, load_settings
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.hook.failures import recent_failures
from skill_workshop_mcp.hosts.host import Mode
from skill_workshop_mcp.hosts.launch import Launch, starts_own_server
from skill_workshop_mcp.hosts.registry import HOSTS
from skill_workshop_mcp.proposals.exchange import import_beside
from skill_workshop_mcp.proposals.workshop import Workshop
from skill_workshop_mcp.review.command import program_of
from skill_workshop_mcp.rules.book import RuleBook
from skill_workshop_mcp.rules.faults import faults_in
from skill_workshop_mcp.safety.accepted import Accepted
from skill_workshop_mcp.server import last_run
from skill_workshop_mcp.setup import diagnosis
from skill_workshop_mcp.text.display import counted
from skill_workshop_mcp.text.json_data import Json

_SAVE_SETTINGS = "Give the settings to `skill-workshop setup`, take them out of the host's entry, and restart it."
_MODES = {
    Mode.LOCAL: "for you in this project",
    Mode.SHARED: "for your team (--shared)",
    Mode.USER: "for all your projects (--user)",
}


@dataclass(frozen=True)
class Check:
    status: Literal["ok", "note", "problem"]
    area: str
    message: str
    fix: str | None = None


def run_checks(flags: Mapping[str, object]) -> Iterator[Check]:
    try:
        settings = load_settings(flags)
        settings.require_workspace()
    except WorkshopError as exc:
        yield Check("problem", "settings", f"No tool works here: {exc}")
        return
    yield from _settings(settings)
    with Workshop(settings, actor="doctor") as workshop:
        failures = set()
        for check in (_store, _hosts, _capture, _reviewer, _proposals, _rules, _skills):
            try:
                yield from check(workshop)
            except WorkshopError as exc:
                if str(exc) not in failures:
                    failures.add(str(exc))
                    yield Check("problem", check.__name__.lstrip("_"), str(exc))
    # Each line starts with a date and a time. Of equal failures, the latest is enough.
    for line in {line.split(" ", 2)[-1]: line for line in recent_failures(settings)}.values():
        yield Check("note", "hook", f"An earlier failure: {line}")


def _settings(settings: Settings) -> Iterator[Check]:
    source = settings.config_file if settings.config_file.exists() else f"the defaults (no {settings.config_file})"
    policy = f"approvalPolicy {settings.approval_policy}, reviewMode {settings.review_mode}, confirm {settings.confirm}"
    yield Check("ok", "settings", f"{settings.workspace} uses {source}: {policy}.")
    if not settings.enabled:
        yield Check(
            "problem", "settings", "enabled is false: no tool is listed and the hook does nothing.", _set("enabled")
        )
    if not settings.recall:
        yield Check("note", "settings", "recall is false, so the hook gives the agent no rules.", _set("recall"))


def _store(workshop: Workshop) -> Iterator[Check]:
    workshop.store.verify()
    workshop.recover()
    counts = ", ".join(f"{count} {status}" for status, count in workshop.store.counts().items())
    yield Check("ok", "store", f"{workshop.store.path}: {counts}.")
    if different := last_run.differences(workshop):
        message = f"A server last ran with other settings than this command and the hook: {_pairs(different)}."
        yield Check("problem", "settings", message, _SAVE_SETTINGS)
    import_beside(workshop)


def _hosts(workshop: Workshop) -> Iterator[Check]:
    settings = workshop.settings
    wirings = diagnosis.inspect(settings)
    for wiring in wirings:
        if not wiring.problems:
            yield Check("ok", wiring.host, f"It is set up {' and '.join(_MODES[mode] for mode in wiring.modes)}.")
        yield from (Check("problem", wiring.host, cause, fix) for cause, fix in wiring.problems)
        if not wiring.server_command or not shutil.which(wiring.server_command[0]):
            continue
        if starts_own_server(wiring.server_command, settings.workspace):
            yield from _server(workshop, wiring.host, wiring.server_command, wiring.environment)
        else:
            message = (
                f"The server's entry runs {wiring.server_command[0]}, which doctor does not know and will not start."
            )
            yield Check("note", wiring.host, message, f"Run `skill-workshop setup {wiring.host}`.")
    if not wirings:
        is_in_use = last_run.differences(workshop) is not None or workshop.store.fact(turns.LAST_TURN)
        message = "No host is set up here: unless you wired one by hand, agents have no tool and no hook."
        yield Check(
            "note" if is_in_use else "problem", "hosts", message, f"Run `skill-workshop setup {'|'.join(HOSTS)}`."
        )
        launch = Launch(settings.workspace, settings.config_file if settings.config_file.exists() else None)
        command = [*launch.command("serve"), "--state-dir", str(settings.state_dir)]
        yield from _server(workshop, "server", command, os.environ)


def _server(workshop: Workshop, area: str, command: list[str], environment: Mapping[str, str]) -> Iterator[Check]:
    from skill_workshop_mcp.server.client import probe

    workspace = workshop.settings.workspace
    last_run.forget_probe(workshop)
    try:
        status = anyio.run(probe, command, workspace, {**environment, last_run.PROBE: "1"})
    except WorkshopError as exc:
        yield Check("problem", area, f"The agent gets no working tool: {exc}", "Fix that, then restart the host.")
        return
    if Path(status["workspaceDir"]) != workspace:
        yield Check("problem", area, f"The server works on {status['workspaceDir']}, not here.", "Run setup again.")
    elif (different := last_run.differences(workshop, probe=True)) is None:
        yield Check(
            "problem", area, "The server uses another store, so its proposals are not seen here.", _SAVE_SETTINGS
        )
    elif different and area != "server":
        yield Check("problem", area, f"The server starts with other settings: {_pairs(different)}.", _SAVE_SETTINGS)
    else:
        yield Check("ok", area, "The server starts and its tool answers.")


def _capture(workshop: Workshop) -> Iterator[Check]:
    settings, turn = workshop.settings, workshop.store.fact(turns.LAST_TURN)
    if not settings.auto_capture:
        yield Check("note", "capture", "Nothing is captured, because autoCapture is false.", _set("autoCapture"))
    elif not settings.uses_heuristics:
        message = f"Correction phrases are not captured, because reviewMode is {settings.review_mode}."
        yield Check("note", "capture", message, "Set reviewMode to hybrid or heuristic.")
    elif turn is None:
        steps = " ".join(wiring.trust_step for wiring in diagnosis.inspect(settings)) or "Set up a host."
        message = "Nothing is captured yet: no turn has arrived, by the hook or by record_turn."
        yield Check("note", "capture", message, f"{steps} Then finish a turn there.")
    elif turn["captured"]:
        yield Check(
            "ok", "capture", f"The last turn, at {when(turn['at'])}, gave {counted(turn['captured'], 'proposal')}."
        )
    else:
        cause = "; ".join(turn["skipped"]) or 'it held no lasting instruction, such as "From now on, ..."'
        yield Check("ok", "capture", f"The last turn, at {when(turn['at'])}, gave no proposal: {cause}.")


def _reviewer(workshop: Workshop) -> Iterator[Check]:
    settings, review = workshop.settings, workshop.store.fact(turns.LAST_REVIEW)
    if not settings.uses_model:
        yield Check("note", "reviewer", f"The reviewer is off, because reviewMode is {settings.review_mode}.")
        return
    if not settings.review_command:
        message = "There is no reviewCommand. Unless the client offers sampling, reviews are handed to the agent."
        yield Check("note", "reviewer", message, "Set reviewCommand to have them run in the background.")
    elif not program_of(settings):
        message = f"The reviewer is silent: reviewCommand's program {settings.review_command[0]} is not found."
        yield Check("problem", "reviewer", message, "Install it, or give its full path.")
    if review is None:
        due = f"{counted(settings.review_interval, 'turn')} or {counted(settings.review_min_tool_calls, 'tool call')}"
        yield Check("ok", "reviewer", f"No review has run yet. One is due after {due} in a conversation.")
    elif review["status"] == "skipped":
        message = f"The last review, at {when(review['at'])}, was skipped: {review['reason'].rstrip('.')}."
        yield Check("note", "reviewer", message, "`skill-workshop review` tries reviewCommand again now.")
    else:
        yield Check(
            "ok",
            "reviewer",
            f"The last review, at {when(review['at'])}, ended as: {review['status'].replace('_', ' ')}.",
        )


def _proposals(workshop: Workshop) -> Iterator[Check]:
    waiting = 0
    for proposal in workshop.store.open_proposals():
        name = f"Proposal {proposal.short_id} for {proposal.folder}"
        if proposal.criticals:
            message = f"{name} is quarantined ({proposal.criticals[0].rule_id}), so it cannot be applied."
            yield Check("note", "proposals", message, "Edit or reject it in `skill-workshop inbox`.")
            continue
        try:
            workshop.preview(proposal)
            waiting += 1
        except WorkshopError as exc:
            yield Check("note", "proposals", f"{name} cannot be applied. {exc}")
    if waiting:
        yield Check(
            "note", "proposals", f"Not written until approved: {waiting} pending.", "Run `skill-workshop inbox`."
        )
    if gone := [p.short_id for p in workshop.store.page("rejected")[0] if p.closed_because == "overflow"]:
        message = f"These closed as overflow, past maxPending {workshop.settings.max_pending}: {', '.join(gone)}."
        yield Check("note", "proposals", message, "`skill-workshop undo ID` reopens one. Or raise maxPending.")


def _rules(workshop: Workshop) -> Iterator[Check]:
    book = RuleBook(workshop.settings)
    yield from (Check("problem", "rules", problem) for problem in book.problems)
    yield from (Check("problem", "rules", fault.message) for fault in faults_in(book))
    for rule_id, finding in book.withheld.items():
        file, _ = book.places(rule_id)[0]
        message = f"Rule {rule_id} is withheld: line {finding.line} of {file.path} breaks the check {finding.rule_id}."
        fix = f"{finding.message} If the line is safe, run `skill-workshop scan --accept {file.path}:{finding.line}`."
        yield Check("problem", "rules", message, fix)
    if not book.problems and not book.withheld:
        yield Check("ok", "rules", f"{counted(len(book.rules), 'rule')} to give to agents.")


def _skills(workshop: Workshop) -> Iterator[Check]:
    from skill_workshop_mcp.server.extension import entry_of

    catalog, accepted = workshop.catalog, Accepted(workshop.settings)
    roots = sorted(
        {workshop.settings.workspace / skill.skills_dir for skill in catalog.skills.values()} or {catalog.root}
    )
    folder = next(path for path in (catalog.root, *catalog.root.parents) if os.path.lexists(path))
    if folder.is_dir() and os.access(folder, os.W_OK):
        yield Check("ok", "skills", f"{counted(len(catalog.skills), 'skill')} in {', '.join(map(str, roots))}.")
    else:
        message = f"Nothing can be applied: {folder} is not a writable folder."
        yield Check("problem", "skills", message, "Fix its permissions, or set skillsDir.")
    if not sqlite.has_fts5():
        yield Check("problem", "skills", sqlite.LACKS_FTS5)
    for place, skill in catalog.hidden():
        yield Check("note", "skills", f"{place} is not served, because {skill.place} has its name.", "Rename one.")
    for path, skill in sorted(catalog.skills.items()):
        try:
            entry_of(catalog, skill)
        except WorkshopError as exc:
            cause = "; ".join(format_faults(catalog, skill)) or " ".join(str(exc).split())
            message = f"{path} is only a plain resource, and hosts may not load it: {cause.rstrip('.')}."
            yield Check("note", "skills", message, f"Correct that in {skill.place}.")
        for finding in unsafe(catalog, skill, accepted):
            fix = "If the line is safe, run `skill-workshop scan --accept PATH:LINE`."
            yield Check("problem", "skills", f"Agents are not pointed to {path}: {finding.message}", fix)


def _set(key: str) -> str:
    return f"Set {key} to true."


def _pairs(values: Json) -> str:
    return ", ".join(f"{key} {json.dumps(value)}" for key, value in values.items())
