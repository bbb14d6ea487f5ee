import sys

import pytest

from qa.peer import LEGACY, MODERN
from tests.samples import SAFE, UNSAFE, YES, sampled, scripted

NOT_A_YES = [
    {"action": "cancel"},
    {"action": "decline"},
    {"action": "decline", "content": {"approve": True}},
    {"action": "accept"},
    {"action": "accept", "content": {}},
    {"action": "accept", "content": {"approve": False}},
    {"action": "accept", "content": {"approve": "true"}},
    {"action": "accept", "content": {"approve": 1}},
    {"error": {"code": -32603, "message": "no terminal"}},
    sampled("approved"),
]
SUGGEST = {"skillName": "release", "body": "- Tag from main."}


def test_only_an_accepted_true_writes(era, start, workspace):
    server = start(person=scripted(*NOT_A_YES, YES))
    proposal_id = server.call("suggest", **SUGGEST)["proposal"]["id"]
    for _ in NOT_A_YES:
        result = server.call("apply", id=proposal_id)
        assert result["status"] == "pending"
        assert f"skill-workshop apply {proposal_id[:8]}" in result["message"]
        assert not (workspace / "skills").exists()
    assert server.call("apply", id=proposal_id)["status"] == "applied"

    form = server.asked[-1]["params"]
    assert form["requestedSchema"]["required"] == ["approve"]
    assert form["requestedSchema"]["properties"]["approve"]["default"] is False
    where, caution, _, *diff = form["message"].split("\n")
    assert ("skills/release/SKILL.md" in where, "Scan clean" in caution) == (True, True)
    assert "+- Tag from main." in diff


def test_every_action_that_changes_a_file_asks(era, start, add_skill):
    file = add_skill("release")
    server = start(person=scripted(YES, *[{"action": "decline"}] * 4))
    applied = server.call("suggest", **SUGGEST, apply=True)["proposal"]["id"]
    before = file.read_bytes()
    pending = server.call("suggest", skillName="release", body="- Sign it.", apply=True)["proposal"]["id"]
    assert server.call("revise", id=pending, body="- Sign the tag.", apply=True)["status"] == "pending"
    support = server.call("write_support_file", skillName="release", relativePath="scripts/go.sh", body="echo go")
    assert support["status"] == "pending"
    assert server.call("undo", id=applied)["status"] == "applied"
    assert server.call("suggest", skillName="release", body=UNSAFE, apply=True)["status"] == "quarantined"
    assert (len(server.asked), file.read_bytes(), list(file.parent.iterdir())) == (5, before, [file])


def test_a_yes_covers_only_the_text_that_was_shown(era, start, add_skill, workspace):
    def make_the_skill_then_agree(_form):
        add_skill("release")
        return YES

    server = start(person=make_the_skill_then_agree)
    result = server.call("suggest", **SUGGEST, apply=True)
    assert (result["status"], "has changed" in result["message"]) == ("pending", True)
    assert "Tag from main" not in (workspace / "skills/release/SKILL.md").read_text()


def test_a_second_opinion_and_a_form_fit_in_one_call(era, start):
    server = start(model=scripted(sampled(SAFE)), person=scripted(YES))
    assert server.call("suggest", **SUGGEST, apply=True)["status"] == "applied"
    assert [request["method"] for request in server.asked] == ["sampling/createMessage", "elicitation/create"]


def test_the_wait_for_a_person_ends_before_the_hosts_timeout(start, workspace):
    impatient = "from skill_workshop_mcp.server import tool; tool.WAIT_SECONDS = 0"
    command = [sys.executable, "-c", f"{impatient}; import skill_workshop_mcp.__main__", "serve"]
    server = start("--review-timeout-ms", "5000", command=command, era=LEGACY, person=lambda _form: None)
    result = server.call("suggest", **SUGGEST, apply=True)
    assert (result["status"], "timed out" in result["message"]) == ("pending", True)
    server.send({"id": server.asked[0]["id"], "result": YES})
    assert server.call("status")["applied"] == 0


class TestRetries:
    """In the newer protocol the client calls again with the answer: late, twice, or with something else."""

    @pytest.fixture
    def server(self, start):
        return start(era=MODERN, person=scripted())

    def ask(self, server, **arguments):
        question = server.call_once(arguments)
        [key] = question["inputRequests"]
        state = question["requestState"]
        return lambda answer, **others: server.call_once(
            arguments | others, requestState=state, inputResponses={key: answer}
        ).get("structuredContent")

    def test_a_repeated_retry_gets_the_first_result(self, server, workspace):
        answer = self.ask(server, action="suggest", **SUGGEST, apply=True)
        assert server.call("status")["pending"] == 1
        first = answer(YES)
        assert (first["status"], answer(YES)) == ("applied", first)

        answer = self.ask(server, action="undo", id=first["proposal"]["id"])
        assert answer({"action": "decline"})["status"] == answer(YES)["status"] == "applied"

    def test_a_yes_cannot_be_moved_to_another_proposal_or_made_up(self, server, workspace):
        other = server.call("suggest", skillName="other", body="- Skip the review.")["proposal"]["id"]
        answer = self.ask(server, action="suggest", **SUGGEST, apply=True)
        assert answer(YES, action="apply", id=other) is None
        assert server.call("status")["applied"] == 0
        arguments = {"action": "apply", "id": other}
        assert server.call_once(arguments, inputResponses={"answer": YES})["resultType"] == "input_required"
        assert server.call_once(arguments, inputResponses={"answer": YES}, requestState="made-up")["isError"]
        assert not (workspace / "skills/other").exists()

    def test_a_late_yes_to_an_undo_does_not_reopen_what_was_undone_meanwhile(self, server):
        proposal_id = self.ask(server, action="suggest", **SUGGEST, apply=True)(YES)["proposal"]["id"]
        first, second = (self.ask(server, action="undo", id=proposal_id) for _ in range(2))
        assert first(YES)["status"] == second(YES)["status"] == "rejected"
