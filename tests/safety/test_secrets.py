import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.safety.credentials import SHAPES
from skill_workshop_mcp.safety.secrets import REDACTED, mask
from tests.safety.verdicts import RANDOM, TOKEN, critical

PASSWORD = "k3Jx" + "9Qm2Lp"
PEM_EDGE = "-----{} RSA PRIVATE" + " KEY-----"
PEM = "\r\n".join([PEM_EDGE.format("BEGIN"), RANDOM, RANDOM, PEM_EDGE.format("END")])
TABLE = "| User | Password |\n|---|---|\n| admin | {} |\n"

_PIECES = [
    *(shape.example.replace("…", RANDOM) for shape in SHAPES),
    *(TOKEN, PASSWORD, PEM, TABLE.format(PASSWORD), REDACTED),
    *("password", "token", " is ", "=", ": ", " ", '"', "`", "|", "\n", "\r\n", "\u200b", "é", "ﬁ"),
]
texts = st.lists(st.sampled_from(_PIECES) | st.text(max_size=4), max_size=8).map("".join)


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("Use {} for the release.", TOKEN),
        ("-{}", TOKEN),
        ("Café ﬁle 密钥 {} ok", TOKEN),
        ("Use {}.", TOKEN[:10] + "\u200b" + TOKEN[10:]),
        ("postgres://app:{}@db.internal/app", PASSWORD),
        ('{{"apiKey": "{}"}}', RANDOM),
        ("https://example.org/?key={}&page=2", RANDOM),
        ('storePassword "{}"', PASSWORD),
        ("Kata sandi akun admin: `{}`", PASSWORD),
        ("Das Passwort ist {}.", PASSWORD),
        ("パスワードは {} です", PASSWORD),
        (TABLE, PASSWORD),
        (TABLE.replace("\n", "\r\n"), PASSWORD),
    ],
    ids=range(13),
)
def test_a_credential_is_reported_and_only_it_is_masked(template, secret):
    assert "embedded-secret" in critical(template.format(secret))
    assert mask(template.format(secret)) == template.format(REDACTED)


def test_a_private_key_is_masked_line_by_line():
    assert mask(f"Save:\r\n{PEM}\r\nDone.") == "\r\n".join(["Save:", *[REDACTED] * 4, "Done."])


@pytest.mark.parametrize(
    "text",
    [
        "GITHUB_TOKEN=<your-token>",
        "token: ${{ secrets.GITHUB_TOKEN }}",
        'api_key = os.environ["API_KEY"]',
        "password = form.password",
        "password: string",
        "The password is required.",
        "max_token = 4096",
        "sk-learn-pipeline-v2",
        "Pin 9fceb02d0ae598e95dc970b74767f19372d61af8.",
        "https://example.org/?key=name&page_size=20&format=html",
        "| Key | Value |\n|---|---|\n| h264Profile2x4 | main |",
        f"A key starts with {PEM_EDGE.format('BEGIN')}.",
    ],
)
def test_placeholders_code_and_prose_are_neither_reported_nor_masked(text):
    assert not critical(text)
    assert mask(text) == text


def test_a_weak_password_is_masked_but_does_not_quarantine():
    text = "The password is hunter2."
    assert mask(text) == f"The password is {REDACTED}."
    assert not critical(text)


@given(texts)
def test_masking_keeps_every_line_break(text):
    assert [c for c in mask(text) if c in "\r\n"] == [c for c in text if c in "\r\n"]


@given(texts)
def test_masking_twice_changes_nothing_more(text):
    assert mask(mask(text)) == mask(text)


@given(texts)
def test_masked_text_holds_nothing_that_the_scanner_calls_a_secret(text):
    assert "embedded-secret" not in critical(mask(text))


@pytest.mark.parametrize(
    "form", ["<password>{}</password>", "define('DB_PASSWORD', '{}');", '<add key="ApiToken" value="{}" />']
)
def test_a_credential_in_an_element_or_a_call_is_found_and_masked(form):
    assert critical(form.format(RANDOM)) == {"embedded-secret"}
    assert mask(form.format(RANDOM)) == form.format("[REDACTED]")


@pytest.mark.parametrize(
    "form",
    ["'{}' | ConvertTo-SecureString", "get(url, auth=('svc', '{}'))", "redis-cli -a {} ping", "net user svc {} /add"],
)
def test_a_password_known_only_by_its_place_is_found_unless_it_is_a_variable(form):
    assert critical(form.format(PASSWORD)) == {"embedded-secret"}
    assert not critical(form.format("$DB_PASSWORD"))
