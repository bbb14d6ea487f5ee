"""Trains and measures the gate: `python -m qa.evaluations.gate MESSAGES LABELS [--write | --shipped]`.

MESSAGES holds real prompts as JSON lines with `id`, `repo` and `text`. LABELS has an id and `explicit`, `implicit`,
`host` or `unsure` on each line; any other prompt is ordinary. Neither is in this repository. The model-written cases
in `data/` are always part of the training.

Each repository is scored by a model that never saw it, with a threshold set on the other repositories.
"""

import argparse
import json
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from qa.evaluations.capture import DATA, read_lines
from skill_workshop_mcp.capture import gate
from skill_workshop_mcp.capture.corrections.finder import find_corrections
from skill_workshop_mcp.text.typed import typed_text

WRITTEN = "model-written"
# The share of ordinary prompts that get a hint. The limit is 20%, and some people complain more than others.
HINTED_SHARE = 0.15
# A word that so many sources share is nobody's name or secret. All the model-written cases are one source.
MIN_SOURCES = 3
EPOCHS = 12
LEARNING_RATE = 0.05
DECAY = 0.002
# Corrections are 1 prompt in 30, so each counts for many.
REAL_CORRECTION_WEIGHT = 10.0
WRITTEN_WEIGHT = 5.0
# One user's pet word must not outweigh a kind of word, which has to carry over to other users and languages.
WORD_RATE = 0.5
# There are too few real corrections to learn that these kinds tell of one, so the training starts from that.
TELLING_KINDS = (
    "DONT",
    "ALWAYS",
    "INSTEAD",
    "RULE",
    "MYSELF",
    "WHY YOU",
    "DID YOU",
    "NO USE",
    "YOU AGAIN",
    "YOU NOT",
    "WE SHOULD",
)
PRIOR = 4.0
SMALLEST_WEIGHT = 0.02


@dataclass(frozen=True)
class Prompt:
    source: str
    label: str
    text: str
    weight: float = 1.0

    @property
    def is_correction(self) -> bool:
        return self.label in ("explicit", "implicit")

    @cached_property
    def typed(self) -> str:
        return typed_text(self.text)

    @cached_property
    def features(self) -> set[str]:
        return gate.features(self.typed)

    @cached_property
    def is_queued(self) -> bool:
        return bool(find_corrections(self.text))

    def is_hinted(self, model: gate.Model) -> bool:
        return model.score(self.features) > 0


def real_prompts(messages: Path, labels: Path) -> Iterator[Prompt]:
    label_of = dict(line.split() for line in labels.read_text(encoding="utf-8-sig").splitlines() if line.strip())
    for message in read_lines(messages):
        label = label_of.get(message["id"], "other")
        if label != "unsure":
            weight = REAL_CORRECTION_WEIGHT if label in ("explicit", "implicit") else 1.0
            yield Prompt(message["repo"], label, message["text"], weight)


def written_prompts() -> Iterator[Prompt]:
    for path in sorted(DATA.glob("gate-*.jsonl")):
        yield from (Prompt(WRITTEN, case["label"], case["text"], WRITTEN_WEIGHT) for case in read_lines(path))


def fit(prompts: list[Prompt]) -> gate.Model:
    """Logistic regression by seeded stochastic gradient descent."""
    prompts = [prompt for prompt in prompts if prompt.features]
    known = _vocabulary(prompts)
    rows = [(prompt, sorted(prompt.features & known)) for prompt in prompts]
    weights = {feature: PRIOR * (feature in TELLING_KINDS) for feature in known}
    rates = {feature: 1.0 if feature.isupper() else WORD_RATE for feature in known}
    bias, order = 0.0, random.Random(0)
    for epoch in range(EPOCHS):
        order.shuffle(rows)
        rate = LEARNING_RATE / (1 + epoch)
        for prompt, features in rows:
            scale = gate.scale(len(prompt.features))
            logit = bias + scale * sum(map(weights.__getitem__, features))
            step = rate * prompt.weight * (prompt.is_correction - 1 / (1 + math.exp(-logit)))
            bias += step * scale
            for feature in features:
                weights[feature] += rates[feature] * step * scale - rate * DECAY * weights[feature]
    kept = {feature: round(weight, 2) for feature, weight in sorted(weights.items()) if abs(weight) >= SMALLEST_WEIGHT}
    # Models that are trained on different repositories have to agree on what 0 means.
    ordinary = [prompt for prompt in prompts if prompt.label == "other"]
    return gate.Model(kept, _cut([gate.Model(kept, 0.0).learned(prompt.features) for prompt in ordinary]))


class Trainer:
    """Makes models that are blind to some repositories."""

    def __init__(self, real: list[Prompt]) -> None:
        self.repositories = sorted({prompt.source for prompt in real})
        self._prompts = [*real, *written_prompts()]
        self._fitted: dict[frozenset[str], gate.Model] = {}

    def model(self, *unseen: str) -> gate.Model:
        """Its threshold comes from scoring each other repository with weights that did not see that one either."""
        scores = []
        for repository in sorted(set(self.repositories) - set(unseen)):
            blind = self._fit(repository, *unseen)
            others = [prompt for prompt in self._prompts if (prompt.source, prompt.label) == (repository, "other")]
            scores += [blind.score(prompt.features) for prompt in others]
        weights, threshold = self._fit(*unseen)
        return gate.Model(weights, round(threshold + _cut(scores), 3))

    def _fit(self, *unseen: str) -> gate.Model:
        if (key := frozenset(unseen)) not in self._fitted:
            self._fitted[key] = fit([prompt for prompt in self._prompts if prompt.source not in key])
        return self._fitted[key]


def _cut(scores: list[float]) -> float:
    return sorted(scores)[-math.ceil(len(scores) * HINTED_SHARE)]


def _vocabulary(prompts: list[Prompt]) -> set[str]:
    sources = defaultdict(set)
    for prompt in prompts:
        for feature in prompt.features:
            sources[feature].add(prompt.source)
    common = {feature for feature, found_in in sources.items() if len(found_in) >= MIN_SOURCES}
    # Kinds of words are in upper case, and are the gate's own.
    return {feature for feature in sources if feature.isupper() or (feature in common and _is_wording(feature))}


def _is_wording(feature: str) -> bool:
    return feature.isascii() and not any(map(str.isdigit, feature))


def report(name: str, judged: list[tuple[Prompt, bool]]) -> None:
    total = Counter(prompt.label for prompt, _ in judged)
    noticed = Counter(prompt.label for prompt, is_hinted in judged if is_hinted or prompt.is_queued)
    shares = [
        f"{label} {noticed[label]}/{total[label]} ({noticed[label] / total[label]:.1%})"
        for label in ("explicit", "implicit", "other", "host")
        if total[label]
    ]
    queued = sum(prompt.is_queued for prompt, _ in judged if prompt.label == "other")
    print(
        f"{name}: noticed {', '.join(shares)}; queued from other {1000 * queued / (total['other'] or 1):.2f} in 1,000"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Train and measure the gate.")
    parser.add_argument("messages", type=Path)
    parser.add_argument("labels", type=Path)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--write", action="store_true", help="also train on every repository, and save the weights")
    mode.add_argument("--shipped", action="store_true", help="train nothing: score the saved weights")
    arguments = parser.parse_args()
    real = list(real_prompts(arguments.messages, arguments.labels))
    if arguments.shipped:
        report("All", [(prompt, gate.may_hold_correction(prompt.typed)) for prompt in real])
        return
    trainer = Trainer(real)
    everything = []
    for repository in trainer.repositories:
        model = trainer.model(repository)
        judged = [(prompt, prompt.is_hinted(model)) for prompt in real if prompt.source == repository]
        report(repository, judged)
        everything += judged
    report("All", everything)
    if arguments.write:
        Path(gate.WEIGHTS_FILE).write_text(json.dumps(trainer.model()._asdict(), indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
