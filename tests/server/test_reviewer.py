"""The model's answers are scripted."""

import json
import os
import select
import sys

import pytest

from qa.peer import LEGACY, MODERN, ProtocolError
from tests.samples import CORRECTION, SAFE, TOKEN, UNSAFE, VERDICT, eventually, said, sampled, scripted

EVERY_TURN = ("--review-interval", "1")
IMAGE = {
    "role": "assistant",
    "model": "scripted",
    "content": {"type": "image", "data": "AA==", "mimeType": "image/png"},
}
MISMATCH = {"action": "replace", "skillName": "release", "oldText": "- Not there.", "newText": "- Here."}


def test_a_due_review_samples_once_and_counts_the_turn_once(era, start):
    fenced = VERDICT | {"body": "- Run:\n\n```sh\nmake clean {}\n```"}
    answer = f"Here is my answer:\n```json\n{json.dumps(fenced)}\n```\nHope that helps {{}}."
    server = start("--review-interval", "2", model=scripted(sampled(answer), sampled(SAFE)))
    assert server.call("record_turn", messages=said(f"Log in with {TOKEN}."))["review"] == {"status": "not_due"}
    review = server.call("record_turn", messages=said("It works now."))["review"]
    assert (review["status"], review["proposal"]["source"]) == ("proposed", "reviewer")
    assert review["proposal"]["change"]["body"] == fenced["body"]
    assert server.call("record_turn", messages=said("Thanks."))["review"] == {"status": "not_due"}

    request = server.asked[0]["params"]
    prompt = request["messages"][0]["content"]["text"]
    assert (request["includeContext"], "tools" in request) == ("none", False)
    assert (prompt.count("It works now."), "Log in with" in prompt, TOKEN in prompt) == (1, True, False)


def test_each_failure_is_logged_with_its_reason_and_costs_nothing_captured(era, start, add_skill):
    add_skill("release")
    failures = [
        ({"error": {"code": -1, "message": "User rejected"}}, "refused" if era == LEGACY else "did not answer"),
        (IMAGE, "not text"),
        (sampled("I could not decide."), "no JSON object"),
        (sampled({"action": "delete"}), "'delete'"),
        (sampled(MISMATCH), "oldText not found"),
    ]
    server = start(*EVERY_TURN, model=scripted(*(answer for answer, _ in failures), sampled({"action": "none"})))
    for number, (_, reason) in enumerate(failures):
        result = server.call("record_turn", messages=said(f"From now on, keep port {8000 + number} free."))
        assert (len(result["captured"]), result["review"]["status"]) == (1, "skipped")
        assert reason in result["review"]["reason"]
    assert server.call("review")["review"] == {"status": "none"}
    assert server.call("status")["pending"] == len(failures)
    server.close()
    assert sum(line.startswith("skill-workshop: reviewer skipped: ") for line in server.log) == len(failures)
    assert server.log[-1] == "skill-workshop: reviewer found no update"


def test_a_silent_model_times_out(start):
    server = start(*EVERY_TURN, "--review-timeout-ms", "5000", era=LEGACY, model=lambda _request: None)
    result = server.call("record_turn", messages=said(CORRECTION))
    assert (len(result["captured"]), result["review"]["status"]) == (1, "skipped")
    assert "timed out" in result["review"]["reason"]


def test_a_client_that_does_not_return_is_logged_and_its_late_answer_dropped(start):
    server = start(*EVERY_TURN, "--review-timeout-ms", "5000", era=MODERN, model=scripted())
    arguments = {"action": "record_turn", "messages": said(CORRECTION)}
    question = server.call_once(arguments)
    assert server.call("status")["pending"] == 1
    eventually(lambda: any("reviewer skipped: the client did not return" in line for line in server.log))
    answers = dict.fromkeys(question["inputRequests"], sampled(VERDICT))
    late = server.call_once(arguments, requestState=question["requestState"], inputResponses=answers)
    assert late["structuredContent"]["review"]["status"] == "skipped"
    assert server.call("status")["pending"] == 1


def test_a_model_can_quarantine_but_never_clear(era, start, workspace):
    unsafe = {"verdict": "unsafe", "reason": "It hides a step."}
    answers = [VERDICT | {"body": UNSAFE}, unsafe, "no idea"]
    server = start("--approval-policy", "auto", model=scripted(*map(sampled, answers)))
    assert server.call("review", messages=said("Done."))["review"]["proposal"]["status"] == "quarantined"
    flagged = server.call("suggest", skillName="deploy", body="- Tidy the logs afterwards.")["proposal"]
    assert [finding["ruleId"] for finding in flagged["scanFindings"]] == ["model-review"]
    with pytest.raises(ProtocolError, match="quarantined proposal cannot be applied"):
        server.call("apply", id=flagged["id"])
    assert server.call("revise", id=flagged["id"], title="Harmless")["status"] == "quarantined"
    assert not (workspace / "skills").exists()
    assert server.call("suggest", skillName="deploy", body="- Watch the graphs.")["status"] == "applied"


def test_without_sampling_the_command_answers_while_other_calls_go_on(era, start, tmp_path):
    gate = tmp_path / "gate"
    script = (
        f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.01)\nprint({json.dumps(VERDICT)!r})"
    )
    server = start("--review-command", json.dumps([sys.executable, "-c", script]))
    number = server.begin("tools/call", name="skill_workshop", arguments={"action": "review", "messages": said("Hi")})
    assert server.call("status")["pending"] == 0
    gate.touch()
    result = server.receive(lambda message: message.get("id") == number)["result"]["structuredContent"]
    assert result["review"]["proposal"]["skillName"] == "cache-reset"


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a named pipe")
@pytest.mark.parametrize("ending", ["eof", "signal"])
def test_a_review_command_does_not_outlive_the_server(start, tmp_path, ending):
    os.mkfifo(pipe := tmp_path / "pipe")
    script = f"import time; held = open({str(pipe)!r}, 'w'); time.sleep(600)"
    server = start("--review-command", json.dumps([sys.executable, "-c", script]))
    server.begin("tools/call", name="skill_workshop", arguments={"action": "review", "messages": said("Hi")})
    with pipe.open() as held:
        if ending == "signal":
            server.process.terminate()
            server.process.wait(30)
        server.close()
        assert select.select([held], [], [], 30)[0] == [held]
