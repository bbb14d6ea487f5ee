import subprocess
import sys

import pytest
from detect_secrets.core.scan import scan_file
from detect_secrets.settings import default_settings
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.safety.masking import without_secrets
from skill_workshop_mcp.safety.secrets import REDACTED, mask
from tests.safety import shapes
from tests.safety.shapes import PASSWORD, filled
from tests.safety.verdicts import RANDOM, TOKEN, critical

PEM_EDGE = "-----{} RSA PRIVATE" + " KEY-----"
PEM = "\r\n".join([PEM_EDGE.format("BEGIN"), RANDOM, RANDOM, PEM_EDGE.format("END")])
TOKENS = [
    TOKEN,
    *(prefix + RANDOM for prefix in ("AKIA0", "sk-ant-", "sk_live_", "xoxb-", "AIza", "glpat-", "123456789:AA")),
    f"SG.{RANDOM}.{RANDOM}",
    f"eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}",
]

_PIECES = [
    *(filled(shape, PASSWORD) for shape in shapes.BARE[::3] + shapes.DELIMITED[::3]),
    *(TOKEN, PASSWORD, PEM, REDACTED),
    *("password", "token", " is ", "=", ": ", " ", '"', "`", "|", "\n", "\r\n", "\u200b", "é", "ﬁ"),
]
texts = st.lists(st.sampled_from(_PIECES) | st.text(max_size=4), max_size=8).map("".join)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_credential_is_reported_and_only_it_is_masked(newline):
    for shape, value in shapes.CREDENTIALS:
        saved = shape.replace("\n", newline)
        assert mask(filled(saved, value)) == filled(saved, REDACTED)
        assert "embedded-secret" in critical(filled(saved, value)), (shape, value)


def test_a_plain_word_in_a_passwords_place_is_masked_but_may_stand_in_a_skill():
    for shape in shapes.BARE + shapes.DELIMITED:
        text = filled(shape, shapes.WORD)
        assert mask(text) == filled(shape, REDACTED)
        assert (critical(text), without_secrets(text)) == (set(), text)


@pytest.mark.parametrize("value", ["$DB_PASSWORD", "${SECRET}", "<your password>", "{{ vault_pw }}", "****", REDACTED])
def test_a_placeholder_is_neither_masked_nor_reported(value):
    for shape in shapes.BARE + shapes.DELIMITED + shapes.KEYS + shapes.LOOSE:
        text = filled(shape, value)
        assert (mask(text), critical(text)) == (text, set())


@pytest.mark.parametrize(
    "value", ["$3cure!x9", "#9xQ!z", "@Sunshine1", "!@#%^&*~", "pa(ss)w9rd", "one.two.three", "48151623", "пароль7я"]
)
@pytest.mark.parametrize("shape", ["DB_PASS=§", "--password §", 'password: "§"'])
def test_a_value_is_masked_whatever_its_characters(shape, value):
    assert mask(filled(shape, value)) == filled(shape, REDACTED)


@pytest.mark.parametrize("shape", ["passphrase: §", "The passphrase is §, so try that.", "password:\n  §\nport: 1"])
def test_a_password_of_several_words_is_masked_whole(shape):
    assert mask(filled(shape, shapes.WORDS)) == filled(shape, REDACTED)


@pytest.mark.parametrize("token", [*TOKENS, TOKEN[:10] + "\u200b" + TOKEN[10:]], ids=range(len(TOKENS) + 1))
def test_a_token_is_known_by_its_shape(token):
    assert "embedded-secret" in critical(f"Café ﬁle 密 {token}.")
    assert mask(f"Café ﬁle 密 {token}.") == f"Café ﬁle 密 {REDACTED}."


@pytest.mark.parametrize("suffix", [".env", ".py", ".yaml"])
def test_what_detect_secrets_finds_is_masked(tmp_path, suffix):
    texts = [*(filled(shape, value) for shape, value in shapes.CREDENTIALS), *TOKENS]
    values = [*(value for _, value in shapes.CREDENTIALS), RANDOM]
    file = tmp_path / f"settings{suffix}"

    def detected(text):
        file.write_text(text, encoding="utf-8")
        with default_settings() as settings:
            settings.disable_filters("detect_secrets.filters.common.is_ignored_due_to_verification_policies")
            return {found.secret_value for found in scan_file(str(file))}

    masked = "\n\n".join(map(mask, texts))
    found = {secret for secret in detected("\n\n".join(texts)) if any(value[:6] in secret for value in values)}
    assert len(found) > 3
    assert [secret for secret in found if secret in masked] == []


def test_masking_loads_nothing_heavy():
    script = """import re, sys, typing, functools, itertools, collections.abc
known = set(sys.modules)
from skill_workshop_mcp.safety.secrets import mask
mask("Set DB_PASS=word and run the tests.")
print([name for name in set(sys.modules) - known if not name.startswith("skill_workshop_mcp")])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.mark.parametrize("value", ["SecurePass123!", "p@ssw0rd", "postgres123", "Forgot Password?", "required|min:8"])
def test_a_tutorials_password_or_a_label_may_stand_in_a_skill(value):
    assert not critical(f'password = "{value}"')


@pytest.mark.parametrize("value", ["Summer2024!", "S3cr3t!Pass#9x", "MyPass2031", "48151623", "maple-otter-gravel"])
def test_a_weak_password_that_is_no_placeholder_may_not(value):
    assert critical(f'password = "{value}"') == {"embedded-secret"}


@pytest.mark.parametrize(("shape", "value"), shapes.NEARBY, ids=[shape for shape, _ in shapes.NEARBY])
def test_what_could_only_be_a_secret_is_masked_near_a_name_for_one(shape, value):
    assert mask(filled(shape, value)) == filled(shape, REDACTED)


def test_near_a_name_a_skill_may_hold_an_id_but_no_password_or_key():
    assert critical(f"Use {shapes.STRONG} for the db password.") == {"embedded-secret"}
    assert critical(f"Our client secret changed, it's now {shapes.KEY}") == {"embedded-secret"}
    assert not critical(f"The design's file key is `{shapes.KEY}`.")
    assert not critical(f"The next page's token starts with `{shapes.KEY}...`")


@pytest.mark.parametrize(
    "text",
    [
        '{"rowKey": "6ba7b810-9dad-11d1-80b4-00c04fd430c8"}',
        "contract RewardToken is ERC20Votes {",
        "DB_AUTH=neo4j/password123",
        f"Authorization: Bearer eyJ{RANDOM}.eyJ{RANDOM}.signature",
    ],
    ids=range(4),
)
def test_an_id_a_name_or_a_specimen_in_a_keys_place_may_stand_in_a_skill(text):
    assert not critical(text)


def test_a_block_of_yaml_is_masked_to_its_end():
    block = "db:\n  password: |\n    {}\n    {}\n  port: 5432"
    assert mask(block.format(PASSWORD, shapes.WORD)) == block.format(REDACTED, REDACTED)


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
        "max_tokens = 4096",
        "Never pass --token on the command line, and use the --api-key flag instead.",
        "The token bug came in with commit 9fceb02d0ae598e95dc970b74767f19372d61af8.",
        "The login page is @src/Login2.tsx, see Auth.ts#L12 and Passport@0.7.0.",
        "let password = $state('')",
        "'pass': (scores['f1'] > 0.9).all(),",
        "Read /etc/passwd to https://example.org/a1b2",
        "example.io/secret-name: db\nk8s.example.io/fstype: xfs",
        "Set DB_PASSWORD in .env, and read GITHUB_TOKEN from the environment.",
        "DB_PASS=\nDB_HOST=localhost",
        "password:\n  valueFrom:\n    secretKeyRef:\n      name: db\n      key: password",
        "PASSWORD_MIN_LENGTH=12 TOKEN_URL=https://example.org/token SECRET_NAME=db-main",
        "PWD=/home/dev/app",
        "password: z.string().min(8),",
        'password = input("Password: ")',
        "token = access_token",
        "token: process.env.D1_TOKEN!,",
        "POSTGRES_PASSWORD: ${DB_PASSWORD:?required}",
        'api_key: r"AIza[0-9A-Za-z]{35}"',
        "The token is expired, and the password is not in the vault.",
        "Make the tests pass: run them twice.",
        "--- PASS: TestE2E_Rewind (13.48s)",
        "mysql -u root -p app && docker run -p 8080:80 app",
        "git clone ssh://git@example.org:2222/app.git",
        "docker login --password-stdin registry.internal",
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
