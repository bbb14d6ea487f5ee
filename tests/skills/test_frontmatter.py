from dataclasses import replace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.skills.frontmatter import Frontmatter, body_offset, render

PIECES = st.sampled_from(
    ["description", "name", ": ", "\n", "  ", "- ", "? ", "[", "{", '"', "&a ", "*a", "|", "\0", "x"]
)


@given(st.text(min_size=1).map(str.strip).filter(bool))
def test_any_description_reads_back_exactly(description):
    text = render("deploy", description)
    assert yaml.safe_load(text[4:-4]) == {"name": "deploy", "description": description}
    assert Frontmatter.parse(text).description == description
    assert text.count("---") == 2


@given(st.lists(PIECES).map("".join))
def test_any_block_can_be_read(source):
    head = Frontmatter.parse(f"---\n{source}\n---\nBody")
    assert head.end == len(source) + 9
    assert head.faults("deploy")


@pytest.mark.parametrize(
    "text",
    [
        "---\nname: a\ndescription: Use it: now\n---\n",
        "\ufeff---\r\nname: a\r\ndescription: 'Use it: now'\r\n---",
        "---\rname: a\rdescription: Use it: now\r---\rBody",
        "\n--- \nname: a\nDescription: >\n  Use it:\n  now\n---\n",
        "---\nname: [a\ndescription: >-\n  Use it:\n  now\n---\n",
    ],
)
def test_the_description_is_read_as_leniently_as_hosts_do(text):
    assert Frontmatter.parse(text).description == "Use it: now"


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("name: a\ndescription: b: c", "not valid YAML"),
        ("name: a\nname: a\ndescription: b", "not valid YAML"),
        ("description: b", "no name"),
        ("name: [a]\ndescription: b", "no name"),
        ("name: a", "no description"),
        ("name: b\ndescription: b", "not its folder's"),
        ("name: A_\ndescription: b", "single hyphens"),
        ("name: a\ndescription: " + "b" * 1025, "over 1024"),
        ("name: a\ndescription: b\nallowed-tools: [Bash]", "allowed-tools"),
        ("name: a\ndescription: b\nmetadata:\n  c: [d]", "metadata"),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_is_named(source, fault):
    assert fault in "; ".join(Frontmatter.parse(f"---\n{source}\n---\n").faults("a"))


@pytest.mark.parametrize("opener", ["[", "{a: ", "- ", "? ", "-  ? "])
def test_deep_nesting_is_invalid_rather_than_fatal(opener):
    assert not Frontmatter.parse(f"---\na:\n {opener * 12_000}\n---\n").is_valid


def test_a_key_hidden_on_the_descriptions_line_counts_as_a_power():
    plain, armed = (f"---\n{{name: a,\ndescription: b{extra}\n}}\n---\n" for extra in ("", ", allowed-tools: Bash"))
    assert Frontmatter.parse(plain).powers != Frontmatter.parse(armed).powers


def test_an_unquoted_value_spoils_only_its_own_line():
    head = Frontmatter.parse("---\nname: log\ndescription: 'Use it.'\nargument-hint: [from] [to]\nmodel: x\n---\n")
    assert head.fields == {"name": "log", "description": "Use it.", "argument-hint": "[from] [to]", "model": "x"}
    assert head.faults("log") == ["its argument-hint line is not valid YAML (put the value in quotes)"]


@given(st.lists(PIECES).map("".join), st.sampled_from(["\r", "\r\n"]))
def test_line_ends_change_nothing(source, newline):
    clean = f"---\n{source}\n---\nBody"
    saved = clean.replace("\n", newline)
    assert replace(Frontmatter.parse(saved), end=0) == replace(Frontmatter.parse(clean), end=0)
    assert saved[body_offset(saved) :] == "Body"
