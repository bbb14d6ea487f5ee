"""Stops the calls that a guard forbids, until a person lifts it. A light module."""

from collections.abc import Sequence

from skill_workshop_mcp.hook.snapshot import Snapshot
from skill_workshop_mcp.hosts.answers import MAX_CONTEXT, Answer
from skill_workshop_mcp.rules.guards.judge import WORKSHOP, Stop
from skill_workshop_mcp.store.conversations import Conversation
from skill_workshop_mcp.text.display import one_line

_MAX_QUOTE = 120
_NO_WAY_AROUND = "Do not try another way to the same end. If it must be done, ask the user to reply `allow {}`."


def binding(stops: Sequence[Stop], conversation: Conversation, *, is_remembered: bool) -> list[Stop]:
    """Leave out the guards that a person has lifted, and a `first` that has had its say in this turn.

    Where nothing can be remembered, `first` could never be satisfied, so it stops nothing.
    """
    kept = []
    for stop in stops:
        has_had_its_say = stop.kind == "first" and (stop.rule_id in conversation.reminded or not is_remembered)
        if stop.rule_id not in conversation.allowed and not has_had_its_say:
            kept.append(stop)
    conversation.reminded += [stop.rule_id for stop in kept if stop.kind == "first"]
    return kept


def denial(stops: Sequence[Stop], snapshot: Snapshot) -> str:
    return "\n\n".join(_for_agent(stop, snapshot) for stop in stops)[:MAX_CONTEXT]


def tell_person(stops: Sequence[Stop], snapshot: Snapshot, answer: Answer) -> None:
    for stop in stops:
        if stop.rule_id == WORKSHOP:
            what = "the built-in guard stopped the agent from changing rules or settings by itself."
        else:
            words = snapshot.entry(stop.rule_id).line.partition("] ")[2] or stop.cause
            what = f"rule {stop.rule_id} stopped a call: “{one_line(words, _MAX_QUOTE)}”"
        way = "" if stop.kind == "first" else f" Reply `allow {stop.rule_id}` to lift it for one turn."
        answer.notices.append(what + way)


def _for_agent(stop: Stop, snapshot: Snapshot) -> str:
    way = "Then make this call again." if stop.kind == "first" else _NO_WAY_AROUND.format(stop.rule_id)
    if stop.rule_id == WORKSHOP:
        return f"Stopped by the guard [{WORKSHOP}]. {stop.cause} {way}"
    entry = snapshot.entry(stop.rule_id)
    # A withheld rule's guard holds, but none of its words reach the agent.
    rule = f"{entry.line}{stop.cause} " if entry.line else f"- [{stop.rule_id}]\n"
    return f"Stopped by the user's rule, in {entry.file or 'a skill'}:\n{rule}{way}"
