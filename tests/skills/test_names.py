import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.skills import names

PATHS = ["deploy", "web/deploy", "web/lint", "api/lint", "ops/Release Notes", "qa-run", "技能"]


@pytest.mark.parametrize(
    ("raw", "name"),
    [(" Animated GIF! ", "animated-gif"), ("../../etc", "etc"), ("_a_b--c_", "a_b--c"), ("a" * 79 + " b", "a" * 79)],
)
def test_a_name_is_normalized(raw, name):
    assert names.normalize(raw) == name


@pytest.mark.parametrize("raw", ["", "a", "..", "技能", "-_-"])
def test_a_name_with_too_little_left_is_invalid(raw):
    with pytest.raises(WorkshopError, match="invalid skill name"):
        names.normalize(raw)


@given(st.text(max_size=120))
def test_any_text_gives_a_stable_name_and_a_portable_spelling(text):
    name = names.normalize(f"qa{text}")
    assert re.fullmatch(r"[a-z0-9][a-z0-9_-]{1,79}", name)
    assert names.normalize(name) == name
    assert re.fullmatch(r"(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*", names.portable(name))


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("deploy", "deploy"),
        ("web\\Lint/", "web/lint"),
        ("release notes", "ops/Release Notes"),
        ("QA run", "qa-run"),
        ("技能", "技能"),
        ("run", None),
        ("", None),
    ],
)
def test_a_name_matches_an_existing_folder(name, path):
    assert names.match(name, PATHS) == path


def test_an_ambiguous_name_lists_the_paths():
    with pytest.raises(WorkshopError, match="api/lint, web/lint"):
        names.match("lint", PATHS)


@given(st.text(min_size=1))
def test_a_path_survives_its_uri(path):
    uri = names.to_uri(path)
    assert names.from_uri(uri) == path
    assert uri.isascii()
    assert not set(uri) & set(" #?")
