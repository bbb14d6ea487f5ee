import json

import json5
import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.hosts import json_text
from skill_workshop_mcp.setup.receipt import Undo

NAMES = st.text("ab/\"'*é\\", max_size=3)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | NAMES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=6,
)
GAPS = st.sampled_from(["", " ", "\n", "\n\t", " // note, }\n", '/* note " */'])


@st.composite
def documents(draw):
    """An object, with comments and white space anywhere and perhaps a trailing comma."""
    members = draw(st.dictionaries(NAMES, VALUES, max_size=3))
    pieces = [
        draw(GAPS) + json.dumps(name) + draw(GAPS) + ":" + draw(GAPS) + json.dumps(value) + draw(GAPS)
        for name, value in members.items()
    ]
    comma = draw(st.sampled_from(["", ","])) if members else ""
    return members, draw(GAPS) + "{" + ",".join(pieces) + comma + draw(GAPS) + "}" + draw(GAPS)


@given(documents(), VALUES)
def test_put_adds_one_value_and_delete_takes_it_out(document, value):
    members, text = document
    added = json_text.put(text, ("outer", "inner"), value)
    assert json5.loads(added) == json_text.read(added) == members | {"outer": {"inner": value}}
    assert json_text.put(added, ("outer", "inner"), value) == added
    removed = json_text.delete(added, ("outer", "inner"))
    assert json5.loads(removed) == members
    assert added.count("note") == removed.count("note") == text.count("note")


@given(documents())
def test_any_member_can_be_deleted(document):
    members, text = document
    for name in members:
        assert json_text.read(json_text.delete(text, (name,))) == {k: v for k, v in members.items() if k != name}


@given(st.text("ab \n{}é"), st.text("ab \n{}é"))
def test_an_undo_gives_back_the_original(original, written):
    assert Undo.between(original, written).original(written) == original


def test_new_members_follow_the_layout():
    text = '{\n\t"a": 1 // one\n}\n'
    added = json_text.put(text, ("b", 0), "é")
    assert added == '{\n\t"a": 1, // one\n\t"b": [\n\t\t"é"\n\t]\n}\n'
    assert json_text.delete(added, ("b", 0)) == text
    assert json_text.put('{"a": [1]}', ("a", 1), 2) == '{"a": [1, 2]}'


def test_json5_is_read():
    assert json_text.read("{a: 'x', $b: 0x10, c: [+1,],}") == {"a": "x", "$b": 16, "c": [1]}


def test_a_file_of_comments_becomes_an_object():
    assert json_text.put("// mine", ("a",), 1) == '// mine\n{\n  "a": 1\n}\n'


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"a": 1\n"b": 2}', "line 2"),
        ('{"a": ', "unexpected end"),
        ("[]", "unexpected '\\['"),
        ("{} {}", "line 1"),
        ('{"a": nope}', "unexpected 'n'"),
        ('{"a": []}', "a is not an object"),
        ('{"a": ' * 5000, "nested too deeply"),
    ],
    ids=range(7),
)
def test_other_text_is_refused_with_the_reason(text, reason):
    with pytest.raises(ValueError, match=reason):
        json_text.put(text, ("a", "b"), 1)
