"""Puts a flow's questions to the client, as sampling and elicitation requests, and reads the answers."""

from mcp import MCPError, RequestTimeoutError, ServerSession, types
from pydantic import ValidationError

from skill_workshop_mcp.actions import APPROVED, AskModel, AskPerson, Caller, Reply
from skill_workshop_mcp.review.answers import AnswerError
from skill_workshop_mcp.server.hosts import host_named
from skill_workshop_mcp.text.display import one_line

# A form with no required field is accepted by some hosts with nobody there. With no default, Codex's Enter is a yes.
_APPROVE = {"type": "boolean", "title": "Approve", "description": "Write this change.", "default": False}
_FORM = {
    "type": "object",
    "properties": {"approve": _APPROVE},
    "required": ["approve"],
}


def caller_of(session: ServerSession) -> Caller:
    capabilities = session.client_capabilities or types.ClientCapabilities()
    elicitation = capabilities.elicitation
    # A client that names no mode offers forms.
    has_forms = elicitation is not None and (elicitation.form is not None or elicitation.url is None)
    host = host_named(session.client_params.client_info.name if session.client_params else "")
    can_sample = capabilities.sampling is not None
    return Caller(can_ask_model=can_sample, can_ask_person=has_forms, form_lines=host.form_lines, host=host.name)


def request_for(question: AskModel | AskPerson) -> types.CreateMessageRequest | types.ElicitRequest:
    if isinstance(question, AskPerson):
        form = types.ElicitRequestFormParams(message=question.message, requested_schema=_FORM)
        return types.ElicitRequest(params=form)
    message = types.SamplingMessage(role="user", content=types.TextContent(text=question.prompt))
    params = types.CreateMessageRequestParams(
        messages=[message], max_tokens=question.max_tokens, include_context="none"
    )
    return types.CreateMessageRequest(params=params)


def reply_from(question: AskModel | AskPerson, response: object) -> Reply:
    """Read a client's response. Only an accepted form whose `approve` is true is a yes."""
    if isinstance(question, AskPerson):
        if not isinstance(response, types.ElicitResult):
            return AnswerError("the client did not answer the form")
        if response.action == "accept" and (response.content or {}).get("approve") is True:
            return APPROVED
        return AnswerError("the form was cancelled" if response.action == "cancel" else "the change was not approved")
    if not isinstance(response, types.CreateMessageResult | types.CreateMessageResultWithTools):
        return AnswerError("the client did not answer the sampling request")
    blocks = response.content if isinstance(response.content, list) else [response.content]
    texts = [block.text for block in blocks if isinstance(block, types.TextContent)]
    return "".join(texts) if texts else AnswerError("the model's answer is not text")


async def ask_and_wait(session: ServerSession, question: AskModel | AskPerson, seconds: float) -> Reply:
    """Ask in the older protocol, where the call waits for the answer."""
    if seconds <= 0:
        return AnswerError("the call timed out before it could ask")
    kind = types.ElicitResult if isinstance(question, AskPerson) else types.CreateMessageResultWithTools
    try:
        response = await session.send_request(request_for(question), kind, request_read_timeout_seconds=seconds)
    except RequestTimeoutError:
        return AnswerError(f"the request timed out after {seconds:.0f} s")
    except MCPError as exc:
        return AnswerError(f"the client refused: {one_line(exc.message, 200)}")
    except ValidationError:
        return AnswerError("the client's answer is malformed")
    return reply_from(question, response)
