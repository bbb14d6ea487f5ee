import json
import os
import shutil
import subprocess
import sys
import threading

import pytest
import watchfiles

from skill_workshop_mcp.config import load_settings
from skill_workshop_mcp.server import watcher
from skill_workshop_mcp.skills.catalog import Catalog
from tests.samples import eventually

URI = "skill://release/SKILL.md"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links")


def write_skill(folder, description="First."):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "SKILL.md").write_text(f"---\nname: {folder.name}\ndescription: {description}\n---\n")


def test_edits_by_hand_reach_a_subscriber_even_before_the_file_exists(era, start, add_skill):
    server = start()
    server.subscribe(URI, "skill-workshop://snapshot")
    server.request("resources/list")
    file = add_skill("release")
    server.await_notice("list_changed")
    server.await_notice("updated", URI)
    server.await_notice("updated", "skill-workshop://snapshot")

    (draft := file.with_name(".SKILL.md.swp")).write_text("Saved by rename.")
    draft.replace(file)
    while server.read(URI) != "Saved by rename.":
        server.await_notice("updated", URI)
    shutil.rmtree(file.parent)
    while json.loads(server.read("skill-workshop://snapshot"))["skills"]:
        server.await_notice("list_changed")


def test_writes_by_a_second_server_and_the_command_line_are_announced(era, start):
    first, second = start(), start()
    first.subscribe(URI, "skill-workshop://proposals")
    first.request("resources/list")
    first.call("status")
    proposal_id = second.call("suggest", skillName="release", body="- Tag it.")["proposal"]["id"]
    first.await_notice("updated", "skill-workshop://proposals")
    for verb in ("apply", "undo"):
        subprocess.run([sys.executable, "-m", "skill_workshop_mcp", verb, proposal_id], check=True, capture_output=True)
        first.await_notice("updated", URI)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_checkout_that_swaps_hundreds_of_skills_gives_a_few_notifications(era, start, workspace):
    def git(*words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        subprocess.run(["git", *identity, *words], check=True, capture_output=True)

    git("init")
    for branch in ("old", "new"):
        git("checkout", "-b", branch)
        shutil.rmtree(workspace / "skills", ignore_errors=True)
        for number in range(300):
            write_skill(workspace / "skills" / f"{branch}-{number}")
        git("add", "-A")
        git("commit", "-m", branch)
    server = start()
    server.subscribe()
    server.request("resources/list")
    git("checkout", "old")
    notices = 0
    while {s["name"] for s in json.loads(server.read("skill-workshop://snapshot"))["skills"]} != {
        f"old-{number}" for number in range(300)
    }:
        server.await_notice("list_changed")
        notices += 1
    assert notices + len(server.notifications) < 15


class TestWatcher:
    """The periodic sweep is off here, so each change must be found through events and re-arming."""

    @pytest.fixture
    def watch(self, workspace, monkeypatch):
        monkeypatch.setattr(watcher, "_SWEEP_SECONDS", 1e9)
        stop, running = threading.Event(), []

        def watch(**flags):
            catalog = Catalog(load_settings(flags))
            assert catalog.skills is not None
            running.append((thread := threading.Thread(target=watcher.Watcher(catalog, stop).run), catalog))
            thread.start()

            def sees(**descriptions):
                eventually(lambda: {s.name: s.description for s in catalog.skills.values()} == descriptions)

            return sees

        yield watch
        stop.set()
        for thread, catalog in running:
            thread.join()
            catalog.close()

    def follows_edits(self, sees, folder, **others):
        # The first edits may be found by the sweep that follows arming. The last cannot.
        for description in ("A", "B", "C", "D"):
            write_skill(folder, description)
            sees(**{folder.name: description}, **others)

    def test_a_root_that_is_missing_then_deleted_and_made_again(self, watch, workspace):
        sees = watch()
        for _ in range(3):
            self.follows_edits(sees, workspace / "skills/one")
            shutil.rmtree(workspace / "skills")
            (workspace / "skills").mkdir()

    def test_the_hosts_folders_as_they_appear(self, watch, workspace):
        sees = watch()
        self.follows_edits(sees, workspace / ".agents/skills/one")
        self.follows_edits(sees, workspace / "skills/two", one="D")
        self.follows_edits(sees, workspace / ".claude/skills/three", one="D", two="D")

    def test_a_root_that_is_swapped_by_rename(self, watch, workspace):
        sees = watch()
        self.follows_edits(sees, workspace / "skills/one")
        write_skill(workspace / "next/two")
        (workspace / "skills").rename(workspace / "previous")
        (workspace / "next").rename(workspace / "skills")
        self.follows_edits(sees, workspace / "skills/two")

    def test_a_root_under_a_folder_that_watchers_usually_ignore(self, watch, workspace):
        self.follows_edits(watch(skillsDir="node_modules/.venv"), workspace / "node_modules/.venv/one")

    @pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
    def test_a_file_name_that_is_not_utf8(self, watch, workspace):
        sees = watch()
        self.follows_edits(sees, workspace / "skills/one")
        (workspace / "skills/one" / os.fsdecode(b"caf\xe9.md")).write_text("x")
        (workspace / "skills" / os.fsdecode(b"\xff")).mkdir()
        self.follows_edits(sees, workspace / "skills/one")

    @posix
    def test_links_added_or_moved_after_the_start(self, watch, workspace, tmp_path):
        sees = watch()
        self.follows_edits(sees, workspace / "skills/one")
        for place in ("here", "there"):
            write_skill(target := tmp_path / place / "two")
            (workspace / "skills/two").unlink(missing_ok=True)
            (workspace / "skills/two").symlink_to(target)
            self.follows_edits(sees, target, one="D")

    def test_hundreds_of_new_nested_folders(self, watch, workspace):
        sees = watch()
        self.follows_edits(sees, workspace / "skills/one")
        for number in range(200):
            write_skill(workspace / f"skills/group-{number}/deep/skill_{number}")
        sees(one="D", **{f"skill_{number}": "First." for number in range(200)})

    def test_with_no_watches_left_it_polls_and_says_so(self, watch, workspace, monkeypatch, caplog):
        def refuse(*_paths, **_options):
            raise OSError("OS file watch limit reached")

        monkeypatch.setattr(watchfiles, "watch", refuse)
        self.follows_edits(watch(), workspace / "skills/one")
        assert "watch limit reached), so polling" in caplog.text

    def test_the_sweep_finds_what_gave_no_event(self, watch, workspace, monkeypatch):
        monkeypatch.setattr(watcher, "_under", lambda _paths, _folders: ())
        monkeypatch.setattr(watcher, "_SWEEP_SECONDS", 0.1)
        self.follows_edits(watch(), workspace / "skills/one")


def test_it_exits_at_eof_even_while_a_call_waits_for_the_load(start):
    stuck = (
        "import time; from skill_workshop_mcp.skills.catalog import Catalog; Catalog._load = lambda _: time.sleep(600)"
    )
    server = start(command=[sys.executable, "-c", f"{stuck}; import skill_workshop_mcp.__main__", "serve"])
    server.begin("tools/call", name="skill_workshop", arguments={"action": "search", "query": "tests"})
    server.call("status")
    assert server.close() == 0
