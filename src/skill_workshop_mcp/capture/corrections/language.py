"""The form in which a language's cues and grammar are written down."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of

# Where one clause ends and the next begins.
BREAK = one_of(r"[,;:]\s", r"[，、；：]\s?", r"\s[-–]+\s", r"\s?—\s?", r"(?<!\.)\.{2,}+\s?", r"\n")
# The files in which agents keep their standing instructions.
MEMORY_FILE = one_of(
    r"@?(?:[\w.~]{0,20}/){0,3}(?:claude|agents?|gemini|copilot-instructions)(?:\.local)?[. ]?md",
    r"\.(?:cursor|windsurf|cline)rules",
)
# Developers use these English words in every language.
JARGON = one_of(
    r"(?<![a-z])(?:commit|push|merg|rebas|squash|branch|deploy|releas|lint|migrat|refactor|debug|review|test)",
    r"(?<![a-z])(?:changelog|readme|lockfile|docstring|screenshot|typecheck|docker|terraform|github|worktree)",
    r"(?<![a-z])(?:prs?|ci|qa|git|gifs?|repo|diffs?|p?npm|yarn|bun|uv|pip|pytest|ruff|mypy|eslint|prettier)(?![a-z])",
)


class Force(IntEnum):
    """How far a cue shows, by itself, that an instruction is meant to last."""

    HINT = 1  # "use X, not Y": says how to work, but not for how long
    REMINDER = 2  # "make sure to": more often a step of the task at hand
    HABIT = 3  # "always": general, but specifications say it of the product too
    LASTING = 4  # "from now on": says so outright
    RULE = 5  # "add a rule that": even a statement after it is meant as one


@dataclass(frozen=True)
class Cue:
    """One way of giving an instruction."""

    name: str
    force: Force
    phrase: Phrase
    example: str
    becomes: str | None = None  # what stands for it in the rule; None keeps the person's words
    floats: bool = False  # it may stand anywhere in its clause, not only at the start


@dataclass(frozen=True)
class Veto:
    """One kind of sentence that has a cue and still is no rule."""

    name: str
    phrase: Phrase
    example: str
    up_to: Force = Force.RULE  # a stronger cue overrides it


@dataclass(frozen=True, kw_only=True, eq=False)
class Language:
    """All that the finder knows about one language."""

    name: str
    signs: Phrase  # a text may be in this language
    cues: tuple[Cue, ...]  # strongest first; of two that overlap, the longer first
    vetoes: tuple[Veto, ...]

    # Where a rule starts and ends in its sentence.
    clause_break: Phrase
    lead_in: Phrase  # opens a clause that belongs with the next: "when you deploy,"
    aside: Phrase  # starts what follows the rule: ", now fix the build"
    opening: Phrase  # chatter and politeness before a rule
    padding: Phrase  # politeness within or after it
    restated: Callable[[str], str] = str  # turns "always checks" into "always check"

    # What kind of sentence a cleaned rule is.
    order: Phrase  # opens an imperative
    norm: Phrase  # states a standard: "commits need a ticket number"
    loose_order: Phrase  # opens what a lasting cue makes an order, with no known verb: "tmux for long commands"
    pointer: Phrase  # covers a rule whose content is elsewhere: "do that"
    vague: Phrase | None = None  # covers one whose content is nowhere: "do it differently"

    # Whether it reaches beyond the task at hand.
    conduct: Phrase  # is about how the agent works: tests, commits, asking first
    work: Phrase | None = None  # may be about that, or about the product: logs, images, versions
    recurring: Phrase  # names an occasion that comes again
    particular: Phrase  # points at something in this conversation

    # What the text around it is.
    request: Phrase  # asks for a piece of work without an imperative
    product: Phrase  # says how the thing being built should behave
    hearsay: Phrase  # ends a text after which the words are someone else's
    text_task: Phrase  # opens a request to work on a text: "translate this"

    # What a neighbouring sentence adds.
    sequel: Phrase | None = None  # opens one that completes the rule: "Open a PR instead."
    complaint: Phrase | None = None  # says what "never do that again" is about

    steps_heading: str  # for steps that were given without one
    full_stop: str = "."

    def is_about_work(self, text: str) -> bool:
        return bool(self.conduct.search(text) or (self.work and self.work.search(text)))
