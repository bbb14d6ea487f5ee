"""Time as it is stored: milliseconds since the epoch."""

import time

DAY_MS = 86_400_000


def now_ms() -> int:
    return time.time_ns() // 1_000_000
