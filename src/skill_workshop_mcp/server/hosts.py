"""What the known hosts do with a server's words, by the name that each gives itself as a client."""

from typing import NamedTuple


class ClientHost(NamedTuple):
    """A client that is not listed is taken to pass on and show everything."""

    name: str = ""
    instruction_room: int | None = None
    """How many characters of the instructions reach its model."""
    form_lines: int | None = None
    """How many lines of a form's message it shows in a terminal of 80 by 24."""


_HOSTS = {
    "claude-code": ClientHost("claude", instruction_room=4096, form_lines=3),
    "codex-mcp-client": ClientHost("codex", instruction_room=250, form_lines=13),
    "gemini-cli-mcp-client": ClientHost("gemini"),
    "opencode": ClientHost("opencode"),
    "cursor-vscode": ClientHost("cursor"),
    "visual studio code": ClientHost("vscode"),
}


def host_named(client_name: str) -> ClientHost:
    return _HOSTS.get(client_name.lower().removesuffix(" - insiders"), ClientHost())
