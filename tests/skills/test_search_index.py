import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.skills.catalog import Catalog
from skill_workshop_mcp.skills.search.index import SearchIndex
from skill_workshop_mcp.skills.search.query import Query

SEARCH = """
from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.skills.catalog import Catalog
from skill_workshop_mcp.skills.search.index import SearchIndex
settings = load_settings()
print(len(SearchIndex(Catalog(settings), settings).search("zebra", 1000)))
"""


@pytest.fixture
def start(settings):
    """Open a catalog and an index, as a new process would."""
    with ExitStack() as stack:

        def start(**options):
            catalog = stack.enter_context(closing(Catalog(settings)))
            return catalog, stack.enter_context(closing(SearchIndex(catalog, settings, **options)))

        yield start


@pytest.fixture
def database(settings, start, add_skill):
    """The file of an index that holds the skill `zoo`."""
    add_skill("zoo", "- Feed the zebra.\n")
    _, index = start()
    index.sync()
    index.close()
    (file,) = settings.cache_file("").parent.glob("*.search-*")
    return file


def found(index, query):
    return [hit.skill.path for hit in index.search(query, 1000)]


def test_a_workspace_without_skills_finds_nothing(start):
    assert found(start()[1], "zebra") == []


def test_the_index_follows_edits_moves_and_deletions(start, add_skill):
    folder = add_skill("zoo", "Feed the zebra.").parent
    catalog, index = start()
    assert found(index, "zebra") == ["zoo"]

    add_skill("zoo", "Feed the giraffe.")
    catalog.refresh()
    assert (found(index, "zebra"), found(index, "giraffe")) == ([], ["zoo"])

    folder = folder.rename(folder.with_name("park"))
    catalog.refresh()
    assert found(index, "giraffe") == ["park"]

    shutil.rmtree(folder)
    catalog.refresh()
    assert found(index, "giraffe") == []


def test_the_next_process_reads_only_what_changed(database, start, add_skill, monkeypatch):
    add_skill("farm", "Milk the cow.")
    catalog, index = start()
    read = []
    monkeypatch.setattr(catalog, "read", lambda skill: read.append(skill.path) or b"")
    index.sync()
    assert read == ["farm"]


def test_an_interrupted_sync_is_continued(start, add_skill):
    for name in ("aviary", "farm", "zoo"):
        add_skill(name, "- Feed the zebra.\n")
    _, index = start()
    index.sync(keep_going=iter([True, False]).__next__)
    assert len(index.rank(Query.parse("zebra"), 10)) == 1
    assert len(found(index, "zebra")) == 3


@pytest.mark.parametrize("kept", [0, 100, 4096, 12288])
def test_a_damaged_index_is_built_again(database, start, kept):
    content = database.read_bytes()
    database.write_bytes(content[:kept].ljust(len(content), b"\xa5"))
    assert found(start()[1], "zebra") == ["zoo"]
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_damage_that_only_a_query_meets_is_repaired(database, start):
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE texts_data SET block = x'ffffffffffffffff' WHERE id > 10")
    assert found(start()[1], "zebra") == ["zoo"]


def test_search_works_when_the_cache_cannot_be_written(settings, start, add_skill, caplog):
    add_skill("zoo", "Feed the zebra.")
    settings.state_dir.parent.mkdir(parents=True, exist_ok=True)
    settings.state_dir.write_text("A file is in the way, which stops even an administrator.")
    assert found(start()[1], "zebra") == ["zoo"]
    assert "kept in memory" in caplog.text


def test_search_stays_current_when_the_index_is_read_only(database, start, add_skill, monkeypatch):
    add_skill("park", "Count the zebras.")
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3,
        "connect",
        lambda path, **options: connect(f"{path.as_uri()}?mode=ro" if path == database else path, uri=True, **options),
    )
    assert sorted(found(start()[1], "zebra")) == ["park", "zoo"]


def test_a_writer_holds_up_only_other_writers(database, start, add_skill):
    catalog, index = start(patience=0.01)
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert found(index, "zebra") == ["zoo"]
        add_skill("farm", "Milk the cow.")
        catalog.refresh()
        with pytest.raises(WorkshopError, match="Another process"):
            index.sync()
    assert found(index, "cow") == ["farm"]


def test_what_a_process_with_an_older_view_removes_is_put_back(database, start, add_skill):
    _, older = start()
    older.sync()
    add_skill("farm", "Milk the cow.")
    _, newer = start()
    newer.sync()
    assert found(older, "cow") == []
    assert found(newer, "cow") == ["farm"]


def test_two_processes_build_one_index_together(add_skill):
    for number in range(100):
        add_skill(f"pen-{number}", "Feed the zebra.")

    def search(_):
        return subprocess.run([sys.executable, "-c", SEARCH], capture_output=True, text=True, check=True)

    with ThreadPoolExecutor() as pool:
        assert [(run.stdout, run.stderr) for run in pool.map(search, range(2))] == [("100\n", "")] * 2


def test_threads_share_one_index(start, add_skill):
    for number in range(100):
        add_skill(f"pen-{number}", "Feed the zebra.")
    _, index = start()
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda query: len(found(index, query)), ["zebra"] * 4)) == [100] * 4
