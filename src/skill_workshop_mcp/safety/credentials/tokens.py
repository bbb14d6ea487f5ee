"""Credentials that are known by their own shape, wherever they stand."""

import re
from collections.abc import Iterator

from skill_workshop_mcp.safety.credentials import looks
from skill_workshop_mcp.safety.credentials.values import Secret
from skill_workshop_mcp.text.patterns import Pattern, either, literally

# A token of full length is reported even if part of it counts upwards.
_FULL_LENGTH = 32
# A name such as `sk-learn-pipeline-v2` has fewer.
_MIN_DIGITS = 4


def _prefixed(start: str, cues: str, length: int = 16) -> Pattern:
    return Pattern(rf"(?<![A-Za-z0-9])(?P<secret>{start}(?P<random>[\w-]{{{length},}}+(?:\.[\w-]{{6,}}+)*+=*+))", cues)


_PEM_LABEL = r"[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
_PEM_GAP = r"""(?:[\s>"'+,]|\\[rn]){0,40}+"""
_PEM_HEADER = r"(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{0,80}+"
_PEM_BODY = rf"(?:{_PEM_GAP}{_PEM_HEADER}){{0,3}}(?P<random>(?:{_PEM_GAP}[A-Za-z0-9+/=]{{20,}}+)++)"
_PEM_END = rf"(?:(?:{_PEM_GAP}[A-Za-z0-9+/=]{{1,19}}+){{0,2}}{_PEM_GAP}-----END {_PEM_LABEL})?"
_PRIVATE_KEY = Pattern(rf"-----BEGIN {_PEM_LABEL}{_PEM_BODY}{_PEM_END}", "-----begin", multiline=True)
_WEBHOOK = either(
    r"hooks\.slack\.com/(?:services|workflows)/\w{1,20}/\w{1,20}/", r"discord(?:app)?\.com/api/webhooks/\d{1,24}/"
)
_OTHER_VENDORS = (
    "glpat- gldt- glrt- npm_ pypi- hf_ gsk_ xai- pplx- r8_ dop_v1_ doo_v1_ shpat_ shpss_ sq0atp- sq0csp- lin_api_ ntn_ "
    "dckr_pat_ sbp_ sb_secret_ hvs. glsa_ sntrys_ figd_ pscale_tkn_ tskey- nvapi- tvly- dp.pt. ATATT3 PMAK- NRAK- "
    "rubygems_ xkeysib- AGE-SECRET-KEY-"
)

_TOKENS = {
    "a GitHub token": _prefixed("(?:gh[pousr]|github_pat)_", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_"),
    "an AWS access key": _prefixed("A[KS]IA(?=[A-Z0-9])", "akia asia"),
    "a model provider's key": _prefixed("sk-", "sk-", length=12),
    "a Stripe key": _prefixed("(?:[sr]k_(?:live|test)|whsec)_", "k_live_ k_test_ whsec_", length=12),
    "a Slack token": _prefixed("(?:xox[abeprs]|xapp)-", "xox xapp-"),
    "a Google credential": _prefixed(r"(?:AIza|ya29\.|GOCSPX-)", "aiza ya29. gocspx-", length=20),
    "a SendGrid key": _prefixed(r"SG\.", "sg."),
    "a Telegram bot token": _prefixed(r"(?:bot)?\d{8,10}:AA", ":aa", length=30),
    "a JSON web token": _prefixed(r"eyJ[\w-]{8,400}+\.[\w-]{8,}+\.", "eyj"),
    "a service's token": _prefixed(literally(_OTHER_VENDORS), _OTHER_VENDORS.lower(), length=20),
    "a webhook address": Pattern(rf"{_WEBHOOK}(?P<secret>(?P<random>[\w-]{{16,}}+))", "hooks.slack /webhooks/"),
}


def shaped_secrets(text: str, lowered: str) -> Iterator[Secret]:
    for key in _PRIVATE_KEY.finditer(text, lowered):
        yield Secret(*key.span(), "a private key", len(set(key["random"])) >= looks.MIN_DISTINCT_CHARACTERS)
    for form, pattern in _TOKENS.items():
        for token in pattern.finditer(text, lowered):
            if _is_spelled_out(token):
                yield Secret(*token.span("secret"), form, _is_certain(token["secret"], token["random"]))


def _is_spelled_out(token: re.Match[str]) -> bool:
    has_digits = sum(map(str.isdigit, token["secret"])) >= _MIN_DIGITS
    return not looks.is_placeholder(token["secret"]) and (has_digits or not looks.is_name(token["random"]))


def _is_certain(token: str, random: str) -> bool:
    if looks.is_sample(token) or not looks.is_random(random):
        return False
    return len(token) >= _FULL_LENGTH or not looks.counts_upwards(token)
