"""Decides cheaply whether a prompt may hold a correction, so that a model is asked to look at few of them.

It is a logistic regression on words and on kinds of words, which carry what it learned in English to other languages.
`python -m qa.evaluations.gate` trains and measures it.
"""

import json
import math
import os
import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "gate_weights.json")

# What a person says about a paste stands before it or after it.
_HEAD_CHARS = 500
_TAIL_CHARS = 200
# The least score of a prompt that is outright, however long it is.
_SURE = 1.0
_PASTED = ("  ", "\t", ">", "+", "|")
# How many words apart two kinds still make a pair: "why on earth did you".
_REACH = 4

_KINDS = {
    "NO": "no nope nah nein non nao não нет 不对 不是 いや 違う ไม่ใช่",
    "NOT": "not didnt doesnt isnt arent wasnt werent havent hasnt wont without nicht kein keine sin pas tidak gak bukan"
    " не 没 ない ไม่",
    "DONT": "dont stop quit avoid shouldnt mustnt ignore jangan deja pare arrête hör перестань 不要 别 別 禁止 ないで"
    " やめて อย่า ห้าม 하지",
    "YOU": "you u youre youve your ur du dir tu te você vous kamu ты 你 あなた คุณ",
    "WE": "we our wir nosotros nous kita мы 我们",
    "WHY": "why warum wieso porqué pourquoi kenapa mengapa почему зачем 为什么 为啥 怎么 なぜ なんで どうして ทำไม 왜",
    "DID": "did didnt have havent hast has hiciste",
    "ALWAYS": "always never ever whenever everywhere wherever immer nie niemals siempre nunca jamás sempre toujours"
    " jamais selalu setiap всегда никогда 每次 总是 永远 一律 必ず 常に 毎回 เสมอ ทุกครั้ง 항상",
    "OUTRIGHT": "henceforth künftig zukünftig zukunft désormais dorénavant kedepannya depannya впредь 以后 以後 今后"
    " 下次 记住 今後 次回 次から これから 覚えて ต่อไปนี้ จากนี้ ครั้งหน้า คราวหน้า จำไว้ 앞으로",
    "AGAIN": "again already keep keeps told asked said twice times wieder schon gesagt dije encore déjà lagi sudah"
    " опять снова 又 说过 让你 また 言った อีกแล้ว",
    "INSTEAD": "instead rather prefer preferred statt stattdessen lugar plutôt вместо 而不是 直接 ではなく じゃなく"
    " 代わりに แทน",
    "USE": "use using stick follow nimm nutze verwende benutze usa utiliza utilise pakai gunakan используй 用 使って"
    " ใช้",
    "SHOULD": "should shouldnt must supposed ensure sure need needs soll musst debes debe dois harus должен 必须 应该"
    " 一定 べき ต้อง",
    "RULE": "remember reminder forget forgot rule rules convention conventions guideline guidelines guidance policy"
    " habit standard practice workflow note memory merk regel recuerda regla lembre règle ingat"
    " aturan запомни 记得 记着 规则 规范 ルール",
    "EVERY": "every each any all jede jeden cada todos chaque semua 所有 すべて",
    "JUST": "just only simply directly nur solo 只 就行 就好 即可 だけ",
    "NEEDLESS": "already existing duplicate duplicating duplicated consistent consistently intentional deliberate"
    " purpose simple simpler easier 简单",
    "FAULT": "error errors fails failed failing exception traceback warning bug issue fix still working work loading"
    " passing see know understand funciona 报错 エラー",
    "ASK": "how what where which when can could is are does",
    "WRONG": "wrong incorrect broke messed mess unnecessary pointless wtf ugh bruh seriously tired falsch mal salah"
    " 改坏 弄坏 错了 勝手に",
    "MYSELF": "myself ourselves selbst mismo sendiri сам 自己 自分で",
    "CHECK": "test tests tdd testing lint linter format formatting locally 测试 テスト",
    "RUN": "run build install start deploy",
    "GIT": "commit commits committed push pushed branch merge rebase pr prs comment comments 提交 コミット",
    "TOOL": "npm pnpm yarn bun pip uv poetry python3 docker venv",
}
# Words that say outright that something is to last, or ask for it to be written down.
_OUTRIGHT = (
    r"from (?:now|here) on|next time|(?:going|moving) forward|in (?:the )?future(?:,| \w+ (?:you|me|the)\b)"
    r"|(?:^|[\n.,;:!?(—] ?| - |and |please |should |must )(?:always|never) (?!mind)"
    r"|all my projects|(?:claude|agents|gemini)\.md|cursorrules|\b(?:a|new|your) rule\b"
    r"|ab jetzt|ab sofort|partir de (?:ahora|agora)|en adelante|mulai sekarang|lain kali"
)

# Every cue of the finder holds one of these. They skip accented letters, which people type with and without.
_CUE_FRAGMENTS = (
    "always|never|whenever|from now|from here|from today|from this|starting now|starting today|forward|hence|xt time"
    "|future|remember|memor|sure to|forget to|prefer|asked|unless|without|we use|we only|we don|we do not|stop |rule"
    "|habit|convention|policy|standing|workflow|procedure|skill|instruction|playbook|your notes|agents|agent.md|claude"
    "|gemini|in mind|note t|note it|save t|save it|keep th|keep it|by default|in general|exceptions|circumstances"
    "|no matter|regardless|whatever|whichever|make it a"
    "|immer|stets|nie|ab jetzt|ab sofort|ab heute|von nun|von jetzt|nftig|zukunft|chste|merk|regel|grunds|bevorzug"
    "|jede|denk|vergiss|achte|sicher|meinen"
    "|siempre|nunca|jam|ahora|hoy|adelante|xima|futuro|regla|recuerda|rdate de|rate de|olvides|vuelvas|prefiere|cada "
    "|te pida| mis |cualquier"
    "|mulai|depan|lain kali|terusnya|lanjutnya|berikutnya|aturan|ingat|inget|catat|selalu|biasakan|utamakan|jangan|jgn"
    "|tiap|diminta|pastikan|semua"
    "|后|後|次|下回|从|從|记|記|规|規|再|每|凡|一律|始|永|总|總|绝|絶|絕|千|忘|所有"
    "|これから|今度|覚え|ルール|二度|常に|いつも|毎回|たび|度に|必|プロ|リポ"
    "|นี้|หน้า|ต่อไป|หลัง|อนาคต|จำไว้|กฎ|ทุก|เสมอ|อย่า|ห้าม|ไม่ต้อง"
)
# Or one of these, whose words are too common to count by themselves.
_CUE_PHRASES = (
    r"\bever\b|\b(?:when|before|after|prior to) (?:you|u\b|i ask|i say|\w+ing|every|each|any)"
    r"|\b(?:every|each|any|all\b).{0,80}(?:\b(?:you|u|should|must|needs?)\b|time|project|repo|codebase)"
)


class Model(NamedTuple):
    weights: dict[str, float]
    threshold: float

    def score(self, features: set[str]) -> float:
        """Above 0 for a likely correction."""
        if not features:
            return -math.inf
        return max(self.learned(features), _SURE) if "OUTRIGHT" in features else self.learned(features)

    def learned(self, features: set[str]) -> float:
        return math.fsum(self.weights.get(feature, 0) for feature in features) * scale(len(features)) - self.threshold


def may_hold_correction(typed: str) -> bool:
    """Whether the agent's model should be asked to look at what the person typed."""
    return score(typed) > 0


def score(typed: str) -> float:
    """The higher, the likelier a correction. Above 0 it is worth a hint."""
    return _model().score(features(typed))


def may_state_rule(typed: str) -> bool:
    """False if `find_corrections` would surely find nothing, so that it need not be loaded."""
    lowered = " ".join(typed.lower().replace("*", "").split())
    return any(fragment in lowered for fragment in _CUE_FRAGMENTS.split("|")) or bool(re.search(_CUE_PHRASES, lowered))


def features(typed: str) -> set[str]:
    """The words, the kinds of words, and pairs of either. Kinds are in upper case."""
    prose = _prose(typed.lower())
    words = _words(prose)
    if not words:
        return set()
    kinds = [(position, kind) for position, word in enumerate(words) for kind in _kinds_of(word)]
    found = {*words, *map(" ".join, pairwise(["^", *words, "$"])), *(kind for _, kind in kinds)}
    for index, (position, kind) in enumerate(kinds):
        if position == 0:
            found.add(f"^ {kind}")
        found.update(f"{kind} {other}" for later, other in kinds[index + 1 :] if 0 < later - position <= _REACH)
    if re.search(_OUTRIGHT, prose):
        found.add("OUTRIGHT")
    return found | {f"LENGTH {min(len(typed).bit_length(), 12)}"}


def scale(count: int) -> float:
    """What each of so many features counts for, so that length alone makes no correction."""
    return 1.5 / math.sqrt(count + 8)


def _prose(typed: str) -> str:
    """Less code and quoted lines, and less a document, which starts at its first heading."""
    text = re.split(r"(?m)^#{1,6} .*\n\n", "".join(typed.split("```")[::2]), maxsplit=1)[0]
    return "\n".join(line for line in text.split("\n") if not line.startswith(_PASTED))


def _words(prose: str) -> list[str]:
    if len(prose) > _HEAD_CHARS + _TAIL_CHARS:
        prose = f"{prose[:_HEAD_CHARS]} {prose[-_TAIL_CHARS:]}"
    text = (
        prose.replace("'", "")
        .replace("’", "")
        .replace("do not ", "dont ")
        .replace("por qué", "porqué")
        .replace("？", "?")
    )
    if not text.isascii():
        # A script with no spaces yields the words that have a kind.
        for word in filter(text.__contains__, _unspaced_words()):
            text = text.replace(word, f" {word} ")
    return re.findall(r"[^\s!-/:-@\[-`{-~，。、！¿]+|\?", text)


def _kinds_of(word: str) -> list[str]:
    return _kinds_by_word().get(word) or (["PAST"] if word.endswith("ed") else [])


@cache
def _kinds_by_word() -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for kind, words in _KINDS.items():
        for word in words.split():
            kinds.setdefault(word, []).append(kind)
    return kinds


def _unspaced_words() -> list[str]:
    return [word for word in _kinds_by_word() if word >= "\u0e00"]


@cache
def _model() -> Model:
    with open(WEIGHTS_FILE, encoding="utf-8") as file:
        return Model(**json.load(file))
