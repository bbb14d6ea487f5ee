import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from skill_workshop_mcp.config import identity, load_settings
from skill_workshop_mcp.config.births import birth_time
from skill_workshop_mcp.config.loading import default_config_file
from skill_workshop_mcp.errors import SettingsError
from skill_workshop_mcp.skills.stamps import stamp_of
from tests.repositories import add_worktree, git, make_repository, needs_git

pytestmark = needs_git
posix = pytest.mark.skipif(os.name != "posix", reason="needs links")


@pytest.fixture
def main(tmp_path):
    return make_repository(tmp_path / "code" / "main")


@pytest.fixture
def worktree(main):
    return add_worktree(main, main.with_name("hotfix"))


@pytest.fixture(params=["with births", "without"])
def any_filesystem(request, monkeypatch):
    if request.param == "without":
        monkeypatch.setattr(identity, "birth_time", lambda _: 0)


def at(folder):
    return load_settings({"workspace": folder})


def store(folder):
    return at(folder).state_file(".db")


def save(document):
    default_config_file().parent.mkdir(parents=True, exist_ok=True)
    default_config_file().write_text(json.dumps(document))


def test_worktrees_share_the_store_that_the_main_checkout_always_had(main, worktree):
    assert store(worktree) == store(main)
    assert store(main).stem == identity.path_key(main)
    assert (at(worktree).main_checkout, at(worktree).checkouts) == (main, (main, worktree))
    assert at(worktree).checkout_file(".setup") != at(main).checkout_file(".setup")


def test_nothing_is_written_into_the_project(main, worktree):
    def stamps():
        return {path: stamp_of(path) for path in main.parent.rglob("*")}

    before = stamps()
    store(main), store(worktree)
    assert stamps() == before


@pytest.mark.usefixtures("any_filesystem")
def test_the_store_follows_moves_and_a_newcomer_at_the_old_path_gets_its_own(main, tmp_path):
    first = store(main)
    moved = main.rename(tmp_path / "moved")
    assert store(make_repository(main)) != first
    assert store(moved) == first
    assert store(moved.rename(tmp_path / "again")) == first


@pytest.mark.usefixtures("any_filesystem")
def test_the_store_follows_a_move_to_another_filesystem(main, tmp_path):
    first = store(main)
    moved = shutil.copytree(main, tmp_path / "other-disk" / "main")  # As `mv` does it.
    shutil.rmtree(main)
    assert store(moved) == first


@pytest.mark.usefixtures("any_filesystem")
@pytest.mark.parametrize("copy_file", [shutil.copy, shutil.copy2])
@pytest.mark.parametrize("name", ["main", "renamed"])
def test_a_copy_is_another_repository(main, worktree, tmp_path, copy_file, name):
    first = store(main)
    copy = shutil.copytree(main, tmp_path / "copy", copy_function=copy_file)
    original = main.rename(main.with_name(name))
    assert store(copy) != first
    assert at(copy).checkouts == (copy,)
    assert store(original) == first


@pytest.mark.usefixtures("any_filesystem")
def test_a_repository_made_where_one_was_deleted_starts_afresh(main):
    first = store(main)
    shutil.rmtree(main)
    second = store(make_repository(main))
    assert first != second == store(main)


def test_a_folder_without_git_keeps_its_store_through_a_rename_and_git_init(tmp_path):
    (folder := tmp_path / "notes").mkdir()
    if not birth_time(folder):
        pytest.skip("this filesystem keeps no times of birth")
    first = store(folder)
    folder = folder.rename(tmp_path / "renamed")
    assert store(folder) == first
    assert store(make_repository(folder)) == first


def test_a_subfolder_is_a_project_of_its_own_in_every_worktree(main, worktree):
    assert store(worktree / "app") == store(main / "app") != store(main)
    assert at(worktree / "app").main_checkout == main / "app"
    assert load_settings({"workspace": main / "app"}, cwd=worktree).workspace == worktree / "app"


@posix
def test_a_subfolder_that_is_a_link_in_the_main_checkout_is_not_written_to(main, worktree, home):
    shutil.rmtree(main / "app")
    (main / "app").symlink_to(home)
    assert at(worktree / "app").checkouts == (worktree / "app",)


def test_a_bare_repositorys_main_checkout_is_the_worktree_of_its_default_branch(main, tmp_path):
    git(tmp_path, "clone", "--bare", main, bare := tmp_path / "bare.git")
    feature = add_worktree(bare, tmp_path / "feature")
    first = store(feature)
    assert at(feature).main_checkout == feature
    trunk = add_worktree(bare, tmp_path / "trunk", "main")
    assert at(feature).main_checkout == trunk
    assert store(trunk) == store(feature) == first != store(main)


def test_a_submodule_is_its_own_repository_with_its_own_worktrees(main, tmp_path):
    git(main, "submodule", "add", make_repository(tmp_path / "library"), "vendor")
    worktree = add_worktree(main / "vendor", tmp_path / "vendor-fix")
    assert store(worktree) == store(main / "vendor") != store(main)
    assert at(worktree).main_checkout == main / "vendor"


@posix
@pytest.mark.parametrize("way", ["gitdir", "worktree entry", "link", "copied worktree", "config", "worktrees"])
def test_a_link_that_is_not_mutual_reaches_nothing(main, worktree, tmp_path, way):
    theirs, other = store(main), make_repository(tmp_path / "other")
    if way == "config":
        git(other, "config", "core.worktree", main)
    elif way == "worktrees":
        (other / ".git" / "worktrees").symlink_to(main / ".git" / "worktrees")
    else:
        shutil.rmtree(other / ".git")
        if way == "link":
            (other / ".git").symlink_to(main / ".git")
        elif way == "copied worktree":
            shutil.copy2(worktree / ".git", other / ".git")
        else:
            (other / ".git").write_text(f"gitdir: {main}/.git" + ("" if way == "gitdir" else "/worktrees/hotfix"))
    assert store(other) != theirs
    assert (at(other).checkouts, at(other).earlier_files(".db")) == ((other,), [])
    assert load_settings({"workspace": main}, cwd=other).workspace == main


@pytest.mark.parametrize("content", [b"", b"gitdir: ", b"gitdir: \0", b"\xff\xfe", b"gitdir: missing"])
def test_a_broken_git_file_leaves_a_plain_folder(tmp_path, content):
    (tmp_path / "app").mkdir()
    (tmp_path / "app" / ".git").write_bytes(content)
    settings = load_settings(cwd=tmp_path / "app")
    assert settings.checkouts == (settings.workspace,)
    assert settings.state_file("").name == identity.path_key(settings.workspace)


def test_processes_that_start_together_agree(main):
    store(main)
    shutil.rmtree(main)
    make_repository(main)
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(store, [main] * 32))) == 1


def test_a_state_folder_that_cannot_be_written_stops_nothing(main):
    assert load_settings({"workspace": main, "stateDir": main / "app" / "README"}).state_file(".db").suffix == ".db"


def test_a_hook_that_names_the_main_checkout_works_in_the_worktree_it_runs_in(main, worktree, tmp_path):
    assert load_settings({"workspace": main}, cwd=worktree / "app").workspace == worktree
    assert load_settings({"workspace": main}, cwd=tmp_path).workspace == main


@pytest.mark.parametrize("subfolder", [".", "app"])
def test_a_hosts_entry_that_names_the_old_path_still_works_after_a_rename(main, monkeypatch, tmp_path, subfolder):
    old = (main / subfolder).resolve()
    first = store(old)
    new = main.rename(main.with_name("renamed")) / subfolder
    assert load_settings({"workspace": old}, cwd=new).workspace == new
    monkeypatch.chdir(new)
    assert store(old) == first
    with pytest.raises(SettingsError, match="not a folder"):
        at(tmp_path / "typo")
    assert load_settings({"workspace": tmp_path / "typo"}, cwd=new).workspace == main.with_name("renamed")


def test_the_main_checkouts_settings_hold_in_its_worktrees_under_their_own(main, worktree):
    save({"workspaces": {str(worktree): {"maxPending": 2}, str(main): {"maxPending": 1, "recall": False}}})
    assert (at(worktree).max_pending, at(worktree).recall, at(main).max_pending) == (2, False, 1)


def test_a_projects_settings_follow_it_and_no_other(main, tmp_path):
    save({"workspaces": {str(main): {"maxPending": 1, "stateDir": str(tmp_path / "state")}}})
    first = store(main)
    moved = main.rename(tmp_path / "moved")
    assert (at(moved).max_pending, store(moved)) == (1, first)
    assert at(make_repository(tmp_path / "other")).max_pending == 50


@pytest.mark.parametrize("entry", [{"recal": False}, {"maxPending": "many"}, {"stateDir": 3}, 7])
def test_a_typo_in_another_workspaces_entry_stops_only_that_one(main, tmp_path, entry):
    save({"workspaces": {str(main): entry, "/gone": entry, "\0": entry}})
    assert at(tmp_path).max_pending == 50
    with pytest.raises(SettingsError):
        at(main)


def test_anchors_change_with_the_repository_and_not_with_ordinary_work(main):
    anchors = load_settings(cwd=main / "app").anchors

    def changes(work):
        before = list(map(stamp_of, anchors))
        work()
        return list(map(stamp_of, anchors)) != before

    assert not changes(lambda: ((main / "new").touch(), git(main, "add", "-A"), git(main, "commit", "-m", "More")))
    assert changes(lambda: (main / ".agents" / "skills").mkdir(parents=True))
    assert changes(lambda: add_worktree(main, main.with_name("hotfix")))
    assert changes(lambda: git(main / "app", "init"))
    assert changes(lambda: (shutil.rmtree(main / ".git"), git(main, "init")))
