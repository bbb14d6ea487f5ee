import re
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skill_workshop_mcp.actions import ACTIONS
from skill_workshop_mcp.actions.arguments import Arguments
from skill_workshop_mcp.errors import WorkshopError

SUPPORT = {"skillName": "release", "body": "x"}


@pytest.mark.parametrize(
    ("action", "arguments", "words"),
    [
        ("fly", {}, "unknown action"),
        *((action, {"id": ""}, "id required") for action in ("inspect", "apply", "reject", "revise", "undo")),
        ("inspect", {"id": "nope"}, "proposal not found"),
        ("suggest", {"body": "x", "skillName": None}, "skillName required"),
        ("suggest", {"body": "x", "skillName": "!"}, "invalid skill name"),
        ("suggest", {"skillName": "new", "body": " \n"}, "body required"),
        ("suggest", {"skillName": "new", "newText": "x"}, "newText needs oldText"),
        ("suggest", {"skillName": "release", "oldText": "x"}, "newText required"),
        ("suggest", {"skillName": "new", "oldText": "x", "newText": "y"}, "skill does not exist"),
        ("suggest", {"skillName": "release", "oldText": "- Run the test suite.", "newText": ""}, "oldText not found"),
        ("suggest", {"skillName": "new", "body": "x", "section": "A\n## B"}, "section must be one line"),
        ("suggest", {"skillName": "new", "body": ["x"]}, "invalid argument body: it should be a valid string"),
        ("suggest", {"skillName": "new", "body": "x", "apply": "yes"}, "invalid argument apply"),
        ("suggest", {"skillName": "new", "body": "\ud800"}, "body: it is not valid Unicode"),
        ("suggest", {"skillName": "new", "body": "x" * 50_000}, "maxSkillBytes"),
        ("suggest", {"skillName": "new", "body": "x", "title": "é" * 600_000}, "title is too large"),
        ("write_support_file", SUPPORT, "relativePath required"),
        ("write_support_file", SUPPORT | {"relativePath": "references/../../x"}, "escapes"),
        ("write_support_file", {"skillName": "new", "body": "x", "relativePath": "assets/a"}, "skill does not exist"),
        ("write_support_file", SUPPORT | {"relativePath": "assets/" + "deep/" * 900 + "a"}, "over 400 characters"),
        ("list_pending", {"status": "done"}, "'pending', 'quarantined', 'applied' or 'rejected'"),
        ("list_pending", {"cursor": "junk"}, "invalid cursor"),
        ("search", {}, "query required"),
        ("search", {"query": "x", "limit": 0}, "invalid argument limit"),
        ("read", {"skillName": "new"}, "skill does not exist"),
        ("read", {"skillName": "release", "relativePath": "../../.git/config"}, "not a file inside release"),
        ("feedback", {"skillName": "release"}, "outcome required"),
        ("record_turn", {}, "messages required"),
        ("record_turn", {"messages": [{"content": "x"}]}, "messages.0.role"),
        ("record_turn", {"messages": [], "toolCalls": True}, "toolCalls"),
        ("record_turn", {"messages": [{"role": "user", "content": "x" * 9_000_000}]}, "limit is 8 MB"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(tool, add_skill, action, arguments, words):
    add_skill("release")
    with pytest.raises(WorkshopError, match=re.escape(words)):
        tool(action, **arguments)
    assert not any(tool.workshop.store.counts().values())


def test_null_and_empty_are_absent_and_unknown_arguments_are_named(tool):
    result = tool("", id="", limit=None, wait_for_previous=True, skill_name="x")
    assert result["pending"] == 0
    assert result["warnings"] == ["Ignored unknown arguments: wait_for_previous, skill_name."]


def test_content_blocks_give_their_text_and_their_tool_calls():
    blocks = [{"type": "text", "text": "One"}, {"type": "toolCall"}, {"type": "image"}, "two"]
    raw = {"messages": [{"role": "Assistant", "content": blocks}, {"role": "assistant", "tool_calls": [{}, {}]}]}
    assert Arguments.read(raw).plain_messages() == [("assistant", "One\ntwo", 1), ("assistant", "", 2)]
    assert [message.tool_calls for message in Arguments.read(raw | {"toolCalls": 3}).plain_messages()] == [0, 0]


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text(max_size=12)
    | st.sampled_from(["release", "- Run", "assets/a"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["role", "content"]), inner),
    max_leaves=4,
)
KEYS = st.sampled_from([field.alias for name, field in Arguments.model_fields.items() if name != "action"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.sampled_from(list(ACTIONS)), st.dictionaries(KEYS, JSON, max_size=4))
def test_any_arguments_give_a_result_or_a_sentence(tool, action, arguments):
    with suppress(WorkshopError):
        assert isinstance(tool(action, **{"skillName": "release", "body": "- Go.", **arguments}), dict)
