import pytest
from hypothesis import given
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from skill_workshop_mcp.rules.globs import compile_globs, matches, relative_paths


@pytest.mark.parametrize(
    ("glob", "yes", "no"),
    [
        ("*.lock", "a/b.lock", "a.locked"),
        ("/dist", "dist/a", "web/dist/a"),
        ("./dist", "dist/a", "web/dist/a"),
        ("vendor/", "web/vendor/a", "vendor"),
        ("src/**/*.{js, ts}", "src/a/b.ts", "src/b.tsx"),
        ("v[0-9].sql", "v1.sql", "vx.sql"),
        ("données/é *", "données/é 1", "donnees/e 1"),
    ],
)
def test_globs_follow_gitignore(glob, yes, no):
    compiled = compile_globs(["", "!", "a\\", glob])
    assert (matches(compiled, yes), matches(compiled, no)) == (True, False)


@given(
    st.lists(st.sampled_from(["a", "b", "*", "**", "?", "/", "[ab]", "\\a"]), min_size=1, max_size=5).map("".join),
    st.lists(st.text("ab", min_size=1, max_size=2), min_size=1, max_size=3).map("/".join),
)
def test_the_compiled_form_agrees_with_the_library(glob, path):
    assert matches(compile_globs([glob]), path) == GitIgnoreSpec.from_lines([glob]).match_file(path)


def test_a_path_in_a_nested_worktree_is_spelled_from_that_alone(workspace):
    inner = workspace / ".claude" / "worktrees" / "x"
    assert relative_paths("src/a.py", str(inner), [str(workspace), str(inner)]) == ["src/a.py"]


def test_a_link_has_its_own_name_and_its_target(workspace, tmp_path):
    (workspace / "alias").symlink_to("real")
    (tmp_path / "door").symlink_to(workspace)
    assert relative_paths("alias/a", str(tmp_path / "door"), [str(workspace)]) == ["alias/a", "real/a"]


def test_a_path_outside_has_no_spelling(workspace):
    assert relative_paths(f"{workspace}-other/a", "", [str(workspace)]) == []
