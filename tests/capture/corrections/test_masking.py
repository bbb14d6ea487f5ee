import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.capture.corrections.finder import find_corrections
from tests.capture.corrections.found import rules

SECRETS = [
    "ghp" + "_" + "a1B2c3D4e5F6g7H8" * 2 + "i9J0",
    "sk" + "-" + "proj-" + "Zk83hsLq02md" * 2,
    "AKIA" + "Q7X2M9" + "PL4ZB8TW3N",
    "9f8e7d6c5b4a3928" + "1706f5e4d3c2b1a0",
    "postgres://admin:" + "s3cr3t" + "Pw9@db.internal/app",
    "password=" + "tulip" + "42x",
]
FRAMES = [
    "From now on use {} for the weather API.",
    "Always deploy with `{}`.",
    "Next time, read keys from the environment, not {} in the code.",
    "{} was in the diff. Never commit credentials again.",
    "Save this as a workflow:\n1. export {}\n2. run the deploy",
    "Use {} instead of the old one.",
    "以后都用 {} 部署。",
]


@given(st.sampled_from(FRAMES), st.sampled_from(SECRETS))
def test_no_secret_reaches_a_rule_or_its_evidence(frame, secret):
    message = frame.format(secret)
    found = repr(find_corrections(message))
    assert secret not in found
    assert secret.removesuffix("@db.internal/app")[-8:] not in found


@pytest.mark.parametrize("secret", SECRETS)
def test_the_rule_beside_a_secret_is_kept(secret):
    assert rules(f"You printed {secret} there. Next time, mask the logs.") == ["Mask the logs."]


@pytest.mark.parametrize(
    "frame",
    [
        "From now on use {} as the sudo password.",
        "A partir de ahora usa {} como contraseña del deploy.",
        "Ab jetzt immer {} als Passwort verwenden.",
        "以后部署都用密码 {} 登录。",
    ],
)
def test_a_rule_that_spells_out_a_password_is_dropped(frame):
    assert rules(frame.format("tulip" + "42")) == []


@pytest.mark.parametrize(
    "rule",
    [
        "Always hash passwords with argon2.",
        "Never log the password.",
        "Always use convertUtf8ToBase64String for uploads.",
    ],
)
def test_a_rule_about_secrets_or_with_a_long_name_is_kept(rule):
    assert rules(rule) == [rule]
