"""The form in which a language's cues and grammar are written down."""

from enum import IntEnum
from typing import NamedTuple

from skill_workshop_mcp.text.patterns import either, one_of

NOTHING = r"(?!)"
# Where one clause ends and the next begins. Scripts that put no space after a comma need none.
BREAK = r"[,;:]\s|[,;:、](?:(?=[^\0-~])|(?<=[^\0-~].)) ?|\s[-–]+\s|\s?—\s?|(?<=\w)\.{2,}+\s| \("
# The files in which agents keep their standing instructions.
MEMORY_FILE = r"(?:@?(?:claude|agents?|gemini|copilot-instructions)(?:\.local)?\.md|\.(?:cursor|windsurf|cline)rules)"
PROGRAM = one_of(r"git gh p?npm npx yarn bun pip3? uv poetry conda cargo docker kubectl helm terraform rm sed curl")
# Developers use these English words in every language.
JARGON = either(
    r"(?<![a-z])(?:commit|push|merg|rebas|squash|branch|deploy|releas|lint|migrat|refactor|debug|review|test)",
    r"(?<![a-z])(?:changelog|readme|lockfile|docstring|screenshot|typecheck|github|worktree)",
    rf"(?<![a-z])(?:prs?|ci|qa|gifs?|repo|diffs?|pytest|ruff|mypy|eslint|prettier|{PROGRAM})(?![a-z])|`",
)


class Force(IntEnum):
    """How far a cue shows, by itself, that an instruction is meant to last."""

    REMINDER = 1  # "make sure to": more often a step of the task at hand
    HABIT = 2  # "always": general, but specifications say it of the product too
    LASTING = 3  # "from now on", "new rule:": says so outright


class Language(NamedTuple):
    """All that the finder knows about one language, as patterns over `Words`."""

    signs: str  # a sentence may be in this language

    # The cues, by force. Each is sought in every clause; what a group captures is cut from the rule.
    lasting: str
    habit: str
    reminder: str

    filler: str  # one word of chatter or politeness before a clause
    clause_break: str

    # Whether a sentence is a rule.
    order: str  # opens an imperative
    norm: str  # opens a statement that a lasting cue makes a rule: "commits need a ticket number"
    no_rule: str  # a question, a plan, a promise, or how the product should behave
    temporary: str  # holds for a while only
    unsaid: str  # leans on something outside itself
    taken_back: str  # withdraws what was said before it, or asks for a rule to be removed

    # What belongs to it.
    scope: str  # opens a condition or a place: "on staging"
    limit: str  # makes an exception: "unless"
    aside: str  # opens a turn to other work, or a report of what happened

    # Whether it reaches beyond the task at hand.
    conduct: str  # is about how the agent works: tests, commits, asking first
    recurring: str  # names an occasion that comes again
    request: str  # asks for a piece of work
    personal: str  # reaches beyond this project

    # Whose words they are.
    hearsay: str  # ends a text after which the words are someone else's
    text_task: str  # opens a request to work on a text: "translate this"

    hedge: str = "`"  # a negation, a condition or code, which is never cut off the end of a sentence
    back_reference: str = NOTHING  # speaks of what was just said: "that goes for tests too"
    definite: str = ""  # names one thing, not a kind: "the footer"
    statement: str = NOTHING  # opens a remark on how something stands: "the old API is frozen"
    errand: str = NOTHING  # opens an order about one thing: "fix the footer"
    sequel: str = NOTHING  # an order that goes on from the rule before it: "Open a PR instead."
    sign_off: str = NOTHING  # politeness after a rule
    full_stop: str = "."

    def cue(self, force: Force) -> str:
        return (self.reminder, self.habit, self.lasting)[force - 1]


def word(*choices: str) -> str:
    """Any of the choices as whole words."""
    return rf"\b{either(*choices)}\b"
