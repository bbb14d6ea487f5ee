from contextlib import closing

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from skill_workshop_mcp.skills.catalog import Catalog
from skill_workshop_mcp.skills.search.excerpts import MAX_EXCERPT
from skill_workshop_mcp.skills.search.index import SearchIndex

LIBRARY = {
    "release-workflow": ("Use when publishing a release to PyPI.", "- Bump the version.\n- Sign the tag with GPG.\n"),
    "kubernetes-debugging": ("Use when a Kubernetes pod crashes.", "Read the events.\n\n```\nstern --tail 20\n```\n"),
    "team/invoices": ("Use when sending invoices to customers.", "Mention the release in the footer.\n"),
    "thai": ("การสำรองฐานข้อมูล", "- สำรองฐานข้อมูลก่อนแก้ไขตาราง\n"),
    "chinese": ("单元测试规范", "- 合并代码前必须先跑单元测试。\n"),
}


@pytest.fixture
def catalog(settings, add_skill):
    for path, (description, body) in LIBRARY.items():
        add_skill(path, body, description)
    with closing(Catalog(settings)) as catalog:
        catalog.skills  # noqa: B018
        yield catalog


@pytest.fixture
def index(catalog, settings):
    with closing(SearchIndex(catalog, settings)) as index:
        yield index


def paths(hits):
    return [hit.skill.path for hit in hits]


@pytest.mark.parametrize(
    ("query", "path"),
    [
        ("invoices", "team/invoices"),
        ("how do I publish this thing?", "release-workflow"),
        ("SIGNING TAGS", "release-workflow"),
        ("my k8s is down", "kubernetes-debugging"),
        ("ช่วยสำรองฐานข้อมูลหน่อย", "thai"),
        ("帮我写单元测试", "chinese"),
    ],
)
def test_a_task_finds_its_skill_first(index, query, path):
    assert paths(index.search(query))[0] == path


def test_a_skill_about_a_word_beats_one_that_mentions_it(index):
    assert paths(index.search("release")) == ["release-workflow", "team/invoices"]


@pytest.mark.parametrize(("limit", "count"), [(1, 1), (0, 0), (-1, 0), (10**30, 2)])
def test_the_limit_is_kept(index, limit, count):
    assert len(index.search("release", limit)) == count


@pytest.mark.parametrize("query", ["", "  ", "the of and", "?!", "zebra", "🙂"])
def test_a_query_that_matches_nothing_finds_nothing(index, query):
    assert index.search(query) == []


@pytest.mark.parametrize(
    "query", ['"pypi', "pypi AND (", "NOT pypi*", "NEAR(pypi", "body:pypi ^", "pypi\0", "\ud800 pypi", "pypi'; --"]
)
def test_query_syntax_is_plain_text(index, query):
    assert paths(index.search(query)) == ["release-workflow"]


@hypothesis_settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(exclude_categories=())))
def test_any_text_is_a_valid_query(index, caplog, text):
    assert "release-workflow" in paths(index.search(f"{text} pypi"))
    assert not caplog.records


def test_a_request_after_a_long_paste_is_found(index):
    paste = " ".join(f"x{number}" for number in range(50_000))
    assert paths(index.search(f"{paste} send the invoices")) == ["team/invoices"]


@pytest.mark.parametrize(
    ("query", "excerpt"),
    [
        ("gpg", "Sign the tag with GPG."),
        ("stern", "stern --tail 20"),
        ("pypi", "Use when publishing a release to PyPI."),
        ("合并代码", "合并代码前必须先跑单元测试。"),
    ],
)
def test_the_excerpt_is_what_matched(index, query, excerpt):
    assert index.search(query)[0].excerpt == excerpt


def test_a_long_passage_is_cut_around_the_match(index, catalog, add_skill):
    add_skill("long", f"{'Some padding. ' * 100}Feed the zebra. {'More padding. ' * 100}")
    catalog.refresh()
    excerpt = index.search("zebra")[0].excerpt
    assert "Feed the zebra." in excerpt
    assert excerpt[0] == excerpt[-1] == "…"
    assert len(excerpt) <= MAX_EXCERPT


@pytest.mark.parametrize(
    "content",
    [
        b"Feed the zebra.",
        b"\xef\xbb\xbf---\r\nname: zoo\r\ndescription: Use when: hungry\r\n---\r\nFeed the zebra.\r\n",
        b"\xff\x00\n\nFeed the zebra.",
    ],
)
def test_an_odd_file_is_searched_like_any_other(index, catalog, add_skill, content):
    add_skill("zoo").write_bytes(content)
    catalog.refresh()
    assert [hit.excerpt for hit in index.search("zebra")] == ["Feed the zebra."]


@pytest.mark.parametrize(
    ("text", "similar"),
    [
        ("pypi-release Use when releasing to PyPI.", ["release-workflow"]),
        ("debug-k8s Use when a pod keeps crashing.", ["kubernetes-debugging"]),
        ("css-workflow Use when styling a page.", []),
        ("customer-interviews Use when planning research with users.", []),
        ("", []),
    ],
)
@pytest.mark.parametrize("is_indexed", [True, False])
def test_similar_skills_are_those_on_the_same_subject(index, text, similar, is_indexed):
    index.sync(keep_going=lambda: is_indexed)
    assert paths(index.similar(text)) == similar


def test_similar_does_not_wait_for_the_first_load(catalog, settings):
    with closing(Catalog(settings)) as unloaded, closing(SearchIndex(unloaded, settings)) as index:
        assert index.similar("pypi-release Use when releasing to PyPI.") == []
        assert not unloaded.is_loaded
