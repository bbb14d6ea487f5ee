"""Keeps `reviewCommand`, which may be a host with this program wired in, from setting off a capture or review."""

import os

REVIEWING = "SKILL_WORKSHOP_REVIEWING"


def is_inside_review() -> bool:
    return bool(os.environ.get(REVIEWING))
