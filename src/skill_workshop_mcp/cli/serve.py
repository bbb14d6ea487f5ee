"""`skill-workshop serve`."""

import logging

from skill_workshop_mcp.cli.command import Invocation, command


@command("serve", reports=False, lists_settings=True)
def serve(invocation: Invocation) -> None:
    """Run the MCP server over stdio."""
    settings = invocation.settings
    from skill_workshop_mcp.server import app  # After the settings, so that a bad one is reported at once.

    logging.getLogger("skill_workshop_mcp").setLevel(logging.INFO)
    app.serve(settings)
