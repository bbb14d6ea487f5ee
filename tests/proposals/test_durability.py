import errno
import os
import random
import sqlite3
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from skill_workshop_mcp.errors import StoreError, WorkshopError
from skill_workshop_mcp.skills.target import Target
from skill_workshop_mcp.store.changes import Create, Replace
from skill_workshop_mcp.store.store import Store
from tests.proposals.driver import Driver, bullet

REPOSITORY = Path(__file__).parents[2]
PAGE = 4096

# Each step of a write, and whether the file has changed once it is done.
STEPS = [(Target, "stage", False), (Target, "swap", True), (Target, "clean_up", True), (Store, "save", True)]


class Crash(BaseException):
    """Passes every handler, as the end of the process would."""


def fail(monkeypatch, owner, name, error, *, afterwards=False):
    original = getattr(owner, name)

    def failing(*arguments, **keywords):
        if afterwards:
            original(*arguments, **keywords)
        raise error

    monkeypatch.setattr(owner, name, failing)


def crash(action, proposal, owner, name, *, afterwards=True):
    with pytest.MonkeyPatch.context() as monkeypatch:
        fail(monkeypatch, owner, name, Crash, afterwards=afterwards)
        with pytest.raises(Crash):
            action(proposal)


def test_writers_killed_at_random_lose_nothing_and_repeat_nothing(empty):
    chance = random.Random(8)
    acknowledged = []
    with ExitStack() as stack:
        writers = []
        for number in range(8):
            command = [sys.executable, "-m", "tests.proposals.writer", str(number)]
            environment = {**os.environ, "PYTHONPATH": str(REPOSITORY)}
            writers.append(stack.enter_context(subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)))
            stack.callback(writers[-1].kill)

        def kill(writer, writes, delay):
            lines = [writer.stdout.readline() for _ in range(writes)]
            time.sleep(delay)
            writer.kill()
            return b"".join([*lines, writer.stdout.read()]).decode().splitlines()

        with ThreadPoolExecutor(8) as pool:
            kills = [pool.submit(kill, writer, chance.randint(2, 6), chance.random() / 30) for writer in writers]
            acknowledged = [line for done in kills for line in done.result()]

    empty.recover()
    written = [line for line in empty.text.splitlines() if line.startswith("- Rule")]
    assert len(acknowledged) >= 16
    assert all(written.count(line) == 1 for line in acknowledged)
    assert sorted(written) == sorted(proposal.change.body for proposal in empty.store.every("applied"))
    assert empty.files() == ["deploy/SKILL.md"]


def test_threads_that_apply_one_proposal_write_it_once(shop):
    proposal = shop.queue(Replace("Build.", "Build. Again."))
    with ThreadPoolExecutor(4) as pool:
        assert {applied.status for applied in pool.map(shop.approve, [proposal] * 4)} == {"applied"}
    assert shop.text.count("Again.") == 1


@pytest.mark.parametrize("hand_edit", ["", "\nBy hand.\n"])
@pytest.mark.parametrize("change", [bullet("Test."), Replace("Build.", "Build. Test."), Replace("- Build.\n", "")])
@pytest.mark.parametrize(("owner", "step", "has_landed"), STEPS)
def test_store_and_file_agree_after_a_crash_at_any_step(shop, owner, step, has_landed, change, hand_edit):
    proposal = shop.queue(change)
    edit = shop.preview(proposal)
    crash(shop.approve, proposal, owner, step)
    shop.edit_by_hand(shop.text + hand_edit)

    with Driver(shop.settings) as restarted:
        restarted.recover()
        assert restarted.status_of(proposal) == ("applied" if has_landed else "pending")
        assert restarted.text == (edit.after if has_landed else edit.before) + hand_edit
        assert restarted.files() == ["deploy/SKILL.md"]
        restarted.take_back(restarted.approve(proposal))
        assert restarted.text == edit.before + hand_edit


@pytest.mark.parametrize("hand_edit", ["", "\nBy hand.\n"])
@pytest.mark.parametrize(("owner", "step", "has_landed"), STEPS)
def test_store_and_file_agree_after_a_crash_in_an_undo(shop, owner, step, has_landed, hand_edit):
    proposal = shop.write(bullet("Test."))
    crash(shop.take_back, proposal, owner, step)
    shop.edit_by_hand(shop.text + hand_edit)
    shop.recover()
    assert (shop.status_of(proposal), "Test." in shop.text) == (
        ("rejected", False) if has_landed else ("applied", True)
    )


@pytest.mark.parametrize("afterwards", [False, True])
def test_a_crash_while_making_a_skill_leaves_no_folder(empty, afterwards):
    proposal = empty.queue(Create("Use it.", "- Build."))
    crash(empty.approve, proposal, Target, "stage", afterwards=afterwards)
    empty.recover()
    assert (empty.status_of(proposal), empty.file.parent.exists()) == ("pending", False)


@pytest.mark.parametrize(
    ("owner", "name", "code"),
    [(os, "fsync", errno.ENOSPC), (Path, "open", errno.EACCES), (Path, "replace", errno.EROFS)],
)
def test_a_full_or_read_only_disk_changes_nothing(shop, owner, name, code):
    proposal, before = shop.queue(bullet("Test.")), shop.text
    with pytest.MonkeyPatch.context() as monkeypatch:
        fail(monkeypatch, owner, name, OSError(code, os.strerror(code)))
        with pytest.raises(WorkshopError, match=f"Cannot write .*{os.strerror(code)}"):
            shop.approve(proposal)
    assert (shop.status_of(proposal), shop.text, shop.files()) == ("pending", before, ["deploy/SKILL.md"])
    assert shop.approve(proposal).status == "applied"


def test_a_file_marked_read_only_is_not_replaced(shop, monkeypatch):
    proposal = shop.queue(bullet("Test."))
    # No file mode stops root, whom the tests may run as.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(WorkshopError, match="read-only"):
        shop.approve(proposal)


def test_a_full_store_refuses_a_write_before_the_file_changes(shop):
    proposal, before = shop.queue(bullet("Test. " * 2000)), shop.text
    shop.store.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="full"):
        shop.approve(proposal)
    assert (shop.status_of(proposal), shop.text) == ("pending", before)


def test_a_store_that_fails_after_the_write_catches_up_later(shop):
    proposal = shop.queue(bullet("Test."))
    with pytest.MonkeyPatch.context() as monkeypatch:
        fail(monkeypatch, Store, "save", StoreError("The disk is full."))
        assert shop.approve(proposal).status == "applied"
    shop.recover()
    assert (shop.status_of(proposal), shop.text.count("Test.")) == ("applied", 1)


def test_a_hand_edit_in_the_middle_of_a_write_is_kept(shop, monkeypatch):
    proposal, stage = shop.queue(bullet("Test.")), Target.stage

    def stage_and_edit(*arguments):
        stage(*arguments)
        shop.edit_by_hand("By hand.\n")

    monkeypatch.setattr(Target, "stage", stage_and_edit)
    with pytest.raises(WorkshopError, match="edited just now"):
        shop.approve(proposal)
    assert (shop.status_of(proposal), shop.text, shop.files()) == ("pending", "By hand.\n", ["deploy/SKILL.md"])


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def overwrite(path, offset):
    content = path.read_bytes()
    path.write_bytes(content[:offset] + b"\xa5" * PAGE + content[offset + PAGE :])


@pytest.mark.parametrize("padding", [0, 1_000_000])
@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: overwrite(path, 0), "damaged"),
        (lambda path: overwrite(path, 12 * PAGE), "damaged"),
        (lambda path: os.truncate(path, 3 * PAGE), "damaged"),
        (lambda path: run_sql(path, "UPDATE proposals SET record = '{'"), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 0"), "another program"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer"),
    ],
    ids=["header", "page", "cut short", "record", "foreign", "newer"],
)
def test_a_damaged_or_newer_store_is_reported_and_left_untouched(shop, harm, message, padding):
    proposal = shop.queue(bullet("Test."))
    shop.store.set_fact("padding", "x" * padding)
    shop.store.close()
    harm(shop.store.path)
    before = shop.store.path.read_bytes(), shop.text
    with Driver(shop.settings) as restarted, pytest.raises(StoreError, match=message):
        restarted.approve(proposal)
    assert (shop.store.path.read_bytes(), shop.text) == before


def test_a_running_workshop_stops_writing_once_a_newer_release_upgrades_the_store(shop):
    proposal = shop.queue(bullet("Test."))
    run_sql(shop.store.path, "PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer"):
        shop.approve(proposal)


def test_a_held_lock_is_reported_and_does_not_stop_readers(shop):
    proposal = shop.queue(bullet("Test."))
    with shop.store.exclusive("write"), Driver(shop.settings, patience=0.01) as other:
        assert other.status_of(proposal) == "pending"
        with pytest.raises(StoreError, match="locked by another process"):
            other.approve(proposal)


def test_a_state_folder_that_cannot_be_made_is_named(settings, tmp_path):
    (tmp_path / "file").touch()
    with Driver(settings, state_dir=tmp_path / "file") as shop, pytest.raises(StoreError, match="--state-dir"):
        shop.queue(bullet("Test."))


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_only_the_owner_can_read_the_state(shop):
    assert shop.catalog.skills
    shop.write(bullet("Test."))
    assert {stat.S_IMODE(path.stat().st_mode) for path in shop.settings.state_dir.rglob("*")} == {0o600, 0o700}
