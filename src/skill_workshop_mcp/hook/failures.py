"""The log of the hook's failures, which nobody would see otherwise."""

import logging
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from skill_workshop_mcp.config import Settings, load_settings
from skill_workshop_mcp.config.loading import paths_only
from skill_workshop_mcp.errors import WorkshopError
from skill_workshop_mcp.safety.secrets import mask

MAX_LOG_BYTES = 64 * 1024  # Hundreds of failures. When it is full, the older half goes.
_MAX_LINE_CHARACTERS = 500
_RECENT = 10  # As many as `doctor` can show without burying its other findings.

_PACKAGE_LOGGER = logging.getLogger("skill_workshop_mcp")


def recent_failures(settings: Settings) -> list[str]:
    """Return the last few lines of the log, oldest first."""
    try:
        return _log_file(settings).read_text(encoding="utf-8", errors="replace").splitlines()[-_RECENT:]
    except OSError:
        return []


def log_failure(error: Exception, read_flags: Callable[[], dict[str, object]], folder: str) -> None:
    """Log an error from outside any `FailureLog`. The flags may be what is wrong."""
    flags: dict[str, object] = {}
    with suppress(WorkshopError):
        flags = read_flags()
    with FailureLog(flags, cwd=Path(folder) if folder else None):
        raise error


class FailureLog(logging.Handler):
    """A block whose warnings, and whose exception if it raises one, go to the workspace's log."""

    def __init__(self, flags: Mapping[str, object], *, cwd: Path | None = None, swallow: bool = True) -> None:
        super().__init__(logging.WARNING)
        self._cwd = cwd
        self._flags = flags
        self._swallow = swallow
        self._messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self._messages.append(record.getMessage())

    def __enter__(self) -> Self:
        _PACKAGE_LOGGER.addHandler(self)
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> bool:
        if isinstance(error, Exception):
            self._messages.append(str(error) if isinstance(error, WorkshopError) else repr(error))
        # If the log cannot be written either, there is nowhere left to say so.
        with suppress(Exception):
            for message in self._messages.copy():
                _append(_log_file(self._settings()), message)
        _PACKAGE_LOGGER.removeHandler(self)
        return self._swallow and isinstance(error, Exception)

    def _settings(self) -> Settings:
        """Bad settings are a failure too. The log is then found from the paths alone."""
        with suppress(WorkshopError):
            return load_settings(self._flags, cwd=self._cwd)
        return paths_only(self._flags, cwd=self._cwd)


def _append(path: Path, message: str) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    line = " ".join(mask(message).split())[:_MAX_LINE_CHARACTERS]
    entry = f"{time.strftime('%Y-%m-%d %H:%M:%S')} {line}\n".encode(errors="replace")
    if path.stat().st_size + len(entry) > MAX_LOG_BYTES:
        path.write_bytes(path.read_bytes()[-MAX_LOG_BYTES // 2 :].partition(b"\n")[2])
    with path.open("ab") as file:
        file.write(entry)


def _log_file(settings: Settings) -> Path:
    return settings.state_file(".log")
