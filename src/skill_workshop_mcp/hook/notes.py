"""What the hook remembers of a conversation from one event to the next."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field

from skill_workshop_mcp.hosts.events import Event
from skill_workshop_mcp.safety.secrets import mask
from skill_workshop_mcp.store.conversations import ConversationId, Conversations, Message
from skill_workshop_mcp.store.store import Store
from skill_workshop_mcp.text.digests import digest
from skill_workshop_mcp.text.typed import typed_text

MAX_MESSAGE_CHARACTERS = 40_000  # A longer one is mostly pasted matter, and the person's words are at its ends.
_MAX_PROMPTS = 10  # In one turn: a person may add to a prompt while the agent works.
_REMEMBERED_EVENTS = 50  # A second delivery follows the first closely.


@dataclass
class Notes:
    turn: str = ""
    prompts: list[str] = field(default_factory=list)
    reply: str = ""
    """These three describe the turn under way."""
    last_prompt_digest: str = ""
    seen: list[str] = field(default_factory=list)
    transcript: str = ""
    offset: int | None = None
    turns: int = 0
    review_is_due: bool = False
    next_pointer_turn: int = 0
    revision_at_review: int | None = None
    """The store's revision when a background review began, until the person is told what it proposed."""

    def begin_turn(self, event: Event, prompt: str) -> bool:
        """Keep the prompt until its turn ends. Return False if this event was delivered before."""
        if self._was_seen(event):
            return False
        # A turn that never ended was interrupted, and does not count.
        earlier = self.prompts if event.turn and event.turn == self.turn else []
        self.turn, self.prompts, self.reply = event.turn, [*earlier, prompt][-_MAX_PROMPTS:], ""
        return True

    def end_turn(self, event: Event) -> list[Message] | None:
        """Return the turn's messages, or None if there is no new, successful turn."""
        if self._was_seen(event) and not (self.prompts and event.turn == self.turn):
            return None
        prompts, reply = self.prompts, fit(event.reply) or self.reply
        self.turn, self.prompts, self.reply = "", [], ""
        if event.prompt:
            # Gemini CLI repeats the person's prompt here, even when a hook's words began this round.
            prompt = kept_prompt(event)
            if digest(prompt) == self.last_prompt_digest and prompts != [prompt] and (prompts or event.is_continued):
                return None
            prompts, self.last_prompt_digest = [prompt], digest(prompt)
        if not event.succeeded or not (prompts or (reply and event.turn and not event.is_continued)):
            return None
        self.turns += 1
        messages = [*(Message("user", prompt) for prompt in prompts), Message("assistant", reply)]
        return [message for message in messages if message.content]

    def take_pointer(self, interval: int) -> bool:
        """Whether this prompt should point to the review that is due."""
        if not self.review_is_due or self.turns < self.next_pointer_turn:
            return False
        self.review_is_due, self.next_pointer_turn = False, self.turns + interval
        return True

    def _was_seen(self, event: Event) -> bool:
        # With neither an id nor a time, a second delivery cannot be told from the same words said again.
        if not (event.turn or event.timestamp):
            return False
        key = digest(event.name, event.turn, event.timestamp, event.prompt)
        if key in self.seen:
            return True
        self.seen = [*self.seen, key][-_REMEMBERED_EVENTS:]
        return False


@contextmanager
def open_notes(store: Store, conversation: ConversationId) -> Iterator[Notes]:
    """Read, change and save a conversation's notes in one transaction."""
    with Conversations(store).notes(conversation) as saved:
        yield (notes := Notes(**saved))
        saved.update(asdict(notes))


def kept_prompt(event: Event) -> str:
    """Return what the person typed, without the host's text or this hook's own."""
    return fit(typed_text(event.prompt))


def fit(text: str) -> str:
    """Make a message fit to be stored: bounded, and with credentials masked."""
    if len(text) > MAX_MESSAGE_CHARACTERS:
        half = MAX_MESSAGE_CHARACTERS // 2
        # Cut between words, because half a credential would not be recognised.
        text = text[:half].rpartition(" ")[0] + "\n\n" + text[-half:].partition(" ")[2]
    return mask(text.encode(errors="replace").decode())
