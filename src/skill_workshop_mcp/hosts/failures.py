"""The log of the hook's failures, which would otherwise be seen by nobody."""

import time
from pathlib import Path

from skill_workshop_mcp.config import Settings
from skill_workshop_mcp.safety.secrets import mask

MAX_LOG_BYTES = 64 * 1024  # Hundreds of failures. When it is full, the older half goes.
_MAX_LINE_CHARACTERS = 500
_RECENT = 10  # As many as `doctor` can show without burying its other findings.


def log_failure(settings: Settings, message: str) -> None:
    path = _log_file(settings)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    line = " ".join(mask(message).split())[:_MAX_LINE_CHARACTERS]
    entry = f"{time.strftime('%Y-%m-%d %H:%M:%S')} {line}\n".encode(errors="replace")
    if path.stat().st_size + len(entry) > MAX_LOG_BYTES:
        path.write_bytes(path.read_bytes()[-MAX_LOG_BYTES // 2 :].partition(b"\n")[2])
    with path.open("ab") as file:
        file.write(entry)


def recent_failures(settings: Settings) -> list[str]:
    """Return the last few lines of the log, oldest first."""
    try:
        return _log_file(settings).read_text(encoding="utf-8", errors="replace").splitlines()[-_RECENT:]
    except OSError:
        return []


def _log_file(settings: Settings) -> Path:
    return settings.state_file(".log")
