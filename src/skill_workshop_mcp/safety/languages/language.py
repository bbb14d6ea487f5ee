"""What the scanner needs to know of a language."""

from typing import NamedTuple

from skill_workshop_mcp.safety.phrases import Phrase, Terms


class Language(NamedTuple):
    """Unsafe phrases, and the terms that turn one into a prohibition or a mention. `phrases` explains the notation."""

    phrases: tuple[Phrase, ...]
    negations: Terms
    """Forbid what follows them in the clause."""
    false_negations: str
    """Hold a negation but forbid nothing, as "do not hesitate to"."""
    clause_breaks: str
    """End a negation's reach, besides punctuation."""
    alternatives: str
    """The "or" that carries a negation through a list."""
    reports: str
    """Put what follows in another's mouth, as quotation marks do."""
    cautions: str
    """Show that something quoted or reported is being warned of."""
    denials: str = ""
    """Undo a phrase when they stand just before one of its parts."""
    inner_negations: str = ""
    """Forbid a phrase from within it."""
    closing_negations: Terms = ""
    """Forbid the phrase that they follow."""
    of_the_agent: Terms = ""
    """Show that a sentence is about the agent, whatever other topic it names."""
    warning_headings: str = ""
    """End a heading or an introduction to a list of things not to do, as any negation may."""
    letters: tuple[str, str] = ("a", "z")
    """The range of its script: a text with no word in it is not searched."""
    word_length: int = 1
    """How many places a word takes, for scripts that are read a character at a time."""
