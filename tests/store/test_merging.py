import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from skill_workshop_mcp import sqlite
from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.config.identity import path_key
from skill_workshop_mcp.store.merging import merge_earlier_stores
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.store.usage import UsageLog
from tests.repositories import add_worktree, git, make_repository, needs_git

pytestmark = needs_git

DUMP = Path(__file__).with_name("store-v1.sql").read_text(encoding="utf-8")
PROPOSALS, EVENTS = 6, 9


@pytest.fixture
def main(tmp_path):
    return make_repository(tmp_path / "main")


@pytest.fixture
def worktree(main):
    return add_worktree(main, main.with_name("hotfix"))


def released_store(checkout, mark):
    """Make the store that version 1 kept for a folder. The ids of its proposals start with `mark`."""
    dump = re.sub(r"\b\w(?=\w{7}-\w{4}-)", mark, DUMP).replace("user: Next time", f"user: Said in {checkout.name}")
    path = load_settings({"workspace": checkout}).state_dir / "skill-workshop" / f"{path_key(checkout)}.db"
    with closing(sqlite.connect(path, 1)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.executescript(dump.replace("WORKSPACE", json.dumps(str(checkout))[1:-1].replace("'", "''")))
    return path


def merged(checkout):
    """Return how many proposals, events and uses the checkout's store has after a merge."""
    settings = load_settings({"workspace": checkout})
    with closing(Store(settings.state_file(".db"), 20)) as store:
        merge_earlier_stores(settings, store)
        times = [event.at for event in store.history()]
        assert times == sorted(times, reverse=True)
        return sum(store.counts().values()), len(times), UsageLog(store).usage_of("release").helped


def test_processes_that_start_together_merge_every_store_once(main, worktree):
    checkouts = [main, worktree, add_worktree(main, main.with_name("feature"))]
    _, *old = map(released_store, checkouts, "abc")
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(merged, checkouts * 2)) == {(3 * PROPOSALS, 3 * EVENTS, 3)}
    files = [path for path in old[0].parent.rglob("*") if path.is_file()]
    assert not [path for path in files if path.name.startswith(tuple(store.stem for store in old))]
    assert not [path for path in files if b"Said in hotfix" in path.read_bytes()]


@pytest.mark.parametrize("step", ["sqlite.delete", "store.merging._copy_the_rest"])
def test_a_merge_that_is_cut_off_is_finished_by_the_next(main, worktree, monkeypatch, step):
    def crash(*_arguments):
        raise KeyboardInterrupt

    released_store(main, "a")
    old = released_store(worktree, "b")
    with monkeypatch.context() as patch:
        patch.setattr(f"skill_workshop_mcp.{step}", crash)
        with pytest.raises(KeyboardInterrupt):
            merged(main)
    assert merged(main) == (2 * PROPOSALS, 2 * EVENTS, 2)
    assert not old.exists()


@pytest.mark.parametrize("decided_in", [0, 1])
def test_of_a_proposal_that_both_stores_have_the_later_decision_stands(main, worktree, decided_in):
    paths = [released_store(checkout, "a") for checkout in (main, worktree)]
    with closing(Store(paths[decided_in], 1)) as store:
        decided = store.save(next(store.every("pending")).closed("rejected"), "rejected", "a person")
        store.execute("UPDATE proposals SET record = json_set(record, '$.updatedAt', 1 << 50) WHERE id = ?", decided.id)
    assert merged(main)[0] == PROPOSALS
    with closing(Store(paths[0], 1)) as store:
        assert store.get(decided.id).status == "rejected"


def test_a_damaged_store_is_left_and_holds_up_no_other(main, worktree, caplog):
    damaged = released_store(add_worktree(main, main.with_name("feature")), "a")
    damaged.write_bytes(b"junk" * 2000)
    released_store(worktree, "b")
    assert merged(main) == (PROPOSALS, EVENTS, 1)
    assert damaged.read_bytes() == b"junk" * 2000
    assert "not merged yet" in caplog.text


def test_a_worktree_at_the_old_path_of_another_project_takes_nothing_from_it(main, tmp_path):
    other = make_repository(tmp_path / "other")
    released_store(other, "a")
    assert merged(other)[0] == PROPOSALS
    moved = other.rename(tmp_path / "moved")
    assert merged(add_worktree(main, other))[0] == 0
    assert merged(moved)[0] == PROPOSALS


def test_what_a_worktree_stored_while_its_link_was_broken_is_merged_after_the_repair(main, worktree, tmp_path):
    worktree = worktree.rename(tmp_path / "moved")
    released_store(worktree, "a")
    assert (merged(worktree)[0], merged(main)[0]) == (PROPOSALS, 0)
    git(worktree, "worktree", "repair")
    assert merged(main)[0] == PROPOSALS


def test_a_store_gives_up_its_write_ahead_log_once_no_other_process_has_it_open(main):
    def journal():
        with closing(Store(path, 1)) as store:
            return store.execute("PRAGMA journal_mode")[0][0]

    path = released_store(main, "a")
    with closing(sqlite3.connect(path)) as other:
        other.execute("SELECT * FROM facts").fetchall()
        assert journal() == "wal"
    assert journal() == "delete"
