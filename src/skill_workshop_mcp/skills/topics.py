"""The skills that captured rules go to when no existing skill covers their subject."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Topic:
    skill_name: str
    description: str
    words: str = ""
    """With none, it fits any text."""

    def fits(self, text: str) -> bool:
        # Not `\b`: in Thai, Chinese and Japanese no space parts a word from the next.
        return not self.words or re.search(rf"(?<![a-z])(?:{self.words})(?![a-z])", text, re.IGNORECASE) is not None


TOPICS = (
    Topic(
        "animated-gif-workflow",
        "Use when finding, making or checking an animated GIF.",
        "gifs?|动图",
    ),
    Topic(
        "screenshot-asset-workflow",
        "Use when taking screenshots, or when adding or changing images and other assets.",
        "screen ?(?:shot|capture)s?|assets?|capturas? de pantalla|tangkapan layar|截图|スクリーンショット|ภาพหน้าจอ",
    ),
    Topic(
        "qa-scenario-workflow",
        "Use when doing QA, or when writing or running test scenarios.",
        "qa|scenarios?|test plans?|escenarios?|skenario|szenari(?:o|en)|シナリオ",
    ),
    Topic(
        "github-pr-workflow",
        "Use when opening, reviewing or merging a GitHub pull request.",
        "prs?|pull[- ]requests?|プルリク(?:エスト)?",
    ),
    Topic(
        "learned-workflows",
        "Use before any task in this project. Holds standing instructions learned from corrections.",
    ),
)
STOCK_DESCRIPTIONS = {topic.skill_name: topic.description for topic in TOPICS} | {
    "personal-rules": "Use before any task. Holds this user's standing instructions for all of their projects."
}


def topic_of(text: str) -> Topic:
    """Return the first topic that fits."""
    return next(topic for topic in TOPICS if topic.fits(text))
