"""Starts `reviewCommand`'s review, which takes longer than a hook may."""

import json
import logging
import os
import subprocess
import sys
from collections.abc import Mapping

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.config.options import OPTIONS, as_keys
from skill_workshop_mcp.hosts.launch import Launch
from skill_workshop_mcp.store.conversations import ConversationId

logger = logging.getLogger(__name__)


def start_review(settings: Settings, conversation: ConversationId, flags: Mapping[str, object]) -> None:
    """Start a review that outlives this process and holds none of the host's pipes."""
    launch = Launch(settings.workspace, settings.config_file if flags.get("config") else None)
    command = [*launch.command("review"), "--state-dir", str(settings.state_dir)]
    command += ["--session-id", conversation.session, "--agent-id", conversation.agent]
    values = as_keys(settings)
    variables = {option.variable: _as_text(values[option.key]) for option in OPTIONS}
    if sys.platform == "win32":
        creation_flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        creation_flags = 0
    try:
        subprocess.Popen(
            command,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=creation_flags,
        )
    except OSError as exc:
        logger.warning("reviewer skipped: cannot start %s: %s", command[0], exc.strerror)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)
