"""`skill-workshop serve`."""

import gc
import logging

from skill_workshop_mcp.cli.command import Invocation, command


@command("serve", reports=False, lists_settings=True)
def serve(invocation: Invocation) -> None:
    """Run the MCP server over stdio."""
    settings = invocation.settings
    # The SDK's models last as long as the process, and looking through them for garbage slows the start.
    gc.disable()
    from skill_workshop_mcp.server import app  # After the settings, so that a bad one is reported at once.

    gc.freeze()
    gc.enable()
    logging.getLogger("skill_workshop_mcp").setLevel(logging.INFO)
    app.serve(settings)
