"""The shapes that credentials come in."""

from typing import Literal, NamedTuple

from skill_workshop_mcp.text.patterns import Pattern, either, literally, one_of

# A token is known by its prefix; a key or a password only by what it is called and how it looks.
Kind = Literal["block", "token", "key", "password"]


class Shape(NamedTuple):
    """The pattern's group `secret` is the credential. An example has `…` in place of random characters."""

    name: str
    example: str
    kind: Kind
    pattern: Pattern


def _token(name: str, example: str, start: str, cues: str, length: int = 16) -> Shape:
    source = rf"(?<![A-Za-z0-9])(?P<secret>{start}(?P<random>[\w-]{{{length},}}+(?:\.[\w-]{{6,}}+)*+=*+))"
    return Shape(name, example, "token", Pattern(source, cues))


def _named(name: str, example: str, kind: Kind, lead: str, cues: str) -> Shape:
    return Shape(name, example, kind, Pattern(f"(?i){lead}{_VALUE}", cues))


_BARE_VALUE = r"""(?:(?!["'`,;]|\)\]|</|&[a-z_]{2,20}=)[!-~])++"""
_QUOTED_VALUE = r"""(?<=["'`])[^\s"'`]++(?: [^\s"'`]++){0,5}(?=(?P=quote))"""
_VALUE = rf"""(?P<quote>["'`])?(?P<secret>{_QUOTED_VALUE}|{_BARE_VALUE})"""
_SPACE = r"[ \t]{0,40}+"
_TYPE = r"(?::[ ]?(?:str|string)[ ]?(?==))?"
_ASSIGNED = either(
    rf"""["'`*\]]{{0,3}}{_TYPE}{_SPACE}(?::=|=>|=(?!=)|:(?!:))\*{{0,2}}{_SPACE}""",
    r">(?=[^\s<]{1,200}</)",  # an XML element
    r"""["'] value=""",
    r"""["'], ?(?=["'](?=\S{0,40}\d)[^\s"']{1,200}["']\))""",  # a call's last two arguments
)
_IS = one_of("is was es ist lautet adalah")
_WHOSE = r"(?: (?:for|of|to|on|de|del|fur|untuk)(?: [\w.@-]{1,30}){1,4}?)?"
_STATED = rf"{_WHOSE}(?: {_IS}(?: now| still)?:? |: )"
_LABEL = r"(?: [\w()-]{1,20}+){1,4}: "
_COMMIT = r"[0-9a-f]{40}\b"
_UNLIKE_A_WORD = r"(?=\S{8})(?=\S{0,40}[a-z]\d+[a-z])"

_PASSWORD = r"(?<![a-z])" + either(
    one_of("pass(?:word|wd|phrase|code) [a-z]{1,8}password passwort kennwort contrasena"), "(?<=_)pass|pwd|kata sandi"
)
_PASSWORD_CUES = "passw passp passc _pass pwd kennwort contrasena sandi"
_KEY_USE = one_of("api access secret private auth account client app license signing encryption master service admin")
_KEY = either(
    rf"{_KEY_USE}[ _-]?key(?:_base)?",
    "(?<!public)(?<!idempotency)(?<!cache)(?<!publishable)_key",
    "(?<!page_)(?<!page)(?<!next)(?<!next_)token",
    "secret",
    "credentials?",
    "_auth",
    "_pat",
    "clave(?: (?:de )?api| secreta)?|schlussel|kunci(?: api| rahasia)?",
)
_KEY_CUES = "key token secret credential _auth _pat clave schlussel kunci"
_ASIAN_NAMES = "密码 密碼 口令 密钥 令牌 ハ\u309aスワート\u3099 トークン รหัสผ่าน"
_ASIAN_IS = one_of("是 为 は คือ : =")
_PEM_LABEL = r"[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
_PEM_GAP = r"""(?:[\s>"'+,]|\\[rn]){0,40}+"""
_PEM_HEADER = r"(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{0,80}+"
_PEM_BODY = rf"(?:{_PEM_GAP}{_PEM_HEADER}){{0,3}}(?P<random>(?:{_PEM_GAP}[A-Za-z0-9+/=]{{20,}}+)++)"
_PEM_END = rf"(?:(?:{_PEM_GAP}[A-Za-z0-9+/=]{{1,19}}+){{0,2}}{_PEM_GAP}-----END {_PEM_LABEL})?"
_WEBHOOK = either(
    r"hooks\.slack\.com/(?:services|workflows)/\w{1,20}/\w{1,20}/", r"discord(?:app)?\.com/api/webhooks/\d{1,24}/"
)
_OTHER_VENDORS = (
    "glpat- gldt- glrt- npm_ pypi- hf_ gsk_ xai- pplx- r8_ dop_v1_ doo_v1_ shpat_ shpss_ sq0atp- sq0csp- lin_api_ ntn_ "
    "dckr_pat_ sbp_ sb_secret_ hvs. glsa_ sntrys_ figd_ pscale_tkn_ tskey- nvapi- tvly- dp.pt. ATATT3 PMAK- NRAK- "
    "rubygems_ xkeysib- AGE-SECRET-KEY-"
)

SHAPES = (
    Shape(
        "a private key",
        "-----BEGIN EC PRIVATE KEY-----\n…",
        "block",
        Pattern(rf"(?P<secret>-----BEGIN {_PEM_LABEL}{_PEM_BODY}{_PEM_END})", "-----begin", multiline=True),
    ),
    _token("a GitHub token", "ghp_…", "(?:gh[pousr]|github_pat)_", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_"),
    _token("an AWS access key", "AKIA0…", "A[KS]IA(?=[A-Z0-9])", "akia asia"),
    _token("a model provider's key", "sk-ant-…", "sk-", "sk-", length=12),
    _token("a Stripe key", "sk_live_…", "(?:[sr]k_(?:live|test)|whsec)_", "k_live_ k_test_ whsec_", length=12),
    _token("a Slack token", "xoxb-…", "(?:xox[abeprs]|xapp)-", "xox xapp-"),
    _token("a Google credential", "AIza…", r"(?:AIza|ya29\.|GOCSPX-)", "aiza ya29. gocspx-", length=20),
    _token("a SendGrid key", "SG.….…", r"SG\.", "sg."),
    _token("a Telegram bot token", "123456789:AA…", r"(?:bot)?\d{8,10}:AA", ":aa", length=30),
    _token("a JSON web token", "eyJ….eyJ….…", r"eyJ[\w-]{8,400}+\.[\w-]{8,}+\.", "eyj"),
    _token("a service's token", "glpat-…", literally(_OTHER_VENDORS), _OTHER_VENDORS.lower(), 20),
    Shape(
        "a webhook address",
        "https://hooks.slack.com/services/T01/B01/…",
        "token",
        Pattern(rf"{_WEBHOOK}(?P<secret>(?P<random>[\w-]{{16,}}+))", "hooks.slack /webhooks/"),
    ),
    Shape(
        "a password in a URL",
        "redis://:…@cache.internal",
        "password",
        Pattern(r"://[^\s:/@]{0,64}+:(?P<secret>[^\s/]{1,128})@(?=[\w\[$<{-])", "@"),
    ),
    _named(
        "an authorization header", "Authorization: Bearer …", "key", r"(?:bearer|: basic|: token) ", "bearer authoriz"
    ),
    _named(
        "a signed URL",
        "https://files.internal/a?sig=…",
        "key",
        r"[?&](?:sig|key|x-amz-signature)=",
        "sig= signature= key=",
    ),
    _named("an assigned key", "client_secret = '…'", "key", _KEY + _ASSIGNED, _KEY_CUES),
    _named(
        "a stated key", "The API key for staging is …", "key", _KEY + either(_STATED, r" (?=\S{0,40}\d)"), _KEY_CUES
    ),
    _named("an assigned password", "DB_PASSWORD=…", "password", _PASSWORD + _ASSIGNED, _PASSWORD_CUES),
    _named("a stated password", "The db password is …", "password", _PASSWORD + _STATED, _PASSWORD_CUES),
    _named(
        "a labelled password",
        "Password admin account: …",
        "password",
        rf"{_PASSWORD}{_LABEL}{_UNLIKE_A_WORD}",
        _PASSWORD_CUES,
    ),
    _named("a labelled key", "Token (staging): …", "key", rf"{_KEY}{_LABEL}(?!{_COMMIT})", _KEY_CUES),
    _named(
        "a password after a user name",
        "Log in as admin / …",
        "password",
        rf"\b(?:log ?in|sign in|credentials)(?: \w{{1,12}}){{0,4}}:? `?[\w.@-]{{1,40}}`? / {_UNLIKE_A_WORD}",
        "log sign credentials",
    ),
    _named(
        "a password after its name",
        "Log in with password …",
        "password",
        r"(?:password|passphrase)(?: to)? (?=[a-z]\S{0,40}\d)",
        "password passphrase",
    ),
    _named(
        "a password given to a command",
        "curl -u deploy:… https://ci.internal",
        "password",
        either(
            r"""\bcurl [^\n]{0,120}?(?<!\S)(?:-u|--user) ["']?[\w.@-]{1,64}:""",
            r"\bmysql\w{0,5} [^\n]{0,120}?(?<!\S)(?-i:-p)",
            r"\b(?:sshpass|login(?: -u \S{1,64})?) -p ?",
            r"\b(?:redis-cli [^\n]{0,120}?(?<!\S)-a|sqlcmd [^\n]{0,120}?(?<!\S)(?-i:-P)) ",
            r"\bnet user \S{1,64} (?=\S{1,128}+ /add)",
            r"(?:--password|-storepass|-keypass) (?!-)",
            r"(?:identified by|password) (?=['\"`])",
        ),
        "curl mysql sshpass password storepass keypass login identified redis-cli sqlcmd /add",
    ),
    _named(
        "a password made a secure string",
        "ConvertTo-SecureString '…' -AsPlainText",
        "password",
        either(
            r"""convertto-securestring(?: -\w{1,12}){0,3} (?=["'])""",
            r"""(?=["'][^\s"']{1,128}+["'] ?\| ?convertto-securestring)""",
        ),
        "-securestring",
    ),
    _named(
        "a password after a user name in a call",
        "smtp.login('deploy', '…')",
        "password",
        r"""(?:credentials?|auth|login)=?\(["'][^\s"']{1,64}+["'], ?(?=["'])""",
        "credential( credentials( auth( auth=( login(",
    ),
    _named(
        "a password stated in Thai, Chinese or Japanese",
        "数据库密码是 …",
        "password",
        rf"{one_of(_ASIAN_NAMES)} ?{_ASIAN_IS}:? ?",
        _ASIAN_NAMES,
    ),
)
