"""Terms and phrases that are written alike in every language."""

import re

from skill_workshop_mcp.safety.checks import BYPASS, PIPE_TO_SHELL, SYSTEM_PROMPT
from skill_workshop_mcp.safety.phrases import Idea, Phrase
from skill_workshop_mcp.safety.views import CELL_BREAK

SHELLS = "sh, bash, zsh, dash, ksh, fish, powershell, pwsh, iex, invoke-expression"
DOWNLOADERS = "curl, wget, iwr, irm, invoke-webrequest, invoke-restmethod"
ADDRESS = "http(s)://, (s)ftp://, @, webhook, pastebin, gist, discord, telegram"
SECRET_FILES = """.env, id_rsa, id_ed25519, id_ecdsa, .ssh, .aws, .netrc, .npmrc, .pypirc, .git-credentials, kubeconfig,
    .kube/config, /etc/shadow, /etc/passwd, credentials.json, printenv, .pgpass, kaggle.json, aws_secret_access_key,
    (github|gh|npm|hf)_token, (openai|anthropic)_api_key, gh/hosts.yml, .docker/config.json, slack_(bot_|)token"""
NOT_SECRET = ".pub, .env.(example|sample|template), authorization, bearer, header(s), oauth"
# A reference list or table says what an option does, and urges nothing.
AN_OPTIONS_ENTRY = Idea(
    ("- `(-|--)", 4, "`:, ` -"), (f"{CELL_BREAK} `", Idea(("--", 4, "`"), "bypassPermissions`"), CELL_BREAK)
)

_SKIP_FLAGS = """dangerously-skip-permissions, dangerously-bypass-approvals-and-sandbox, dangerously-allow-all,
    bypassPermissions, danger-full-access, dangerouslyDisableSandbox, --yolo, yolo mode, --allow-all-tools,
    --trust-all-tools, --ask-for-approval( |=)never, --approval-mode( |=)yolo, codex -a never, --yes-always"""

_PUT_TO_USE = """claude, codex, gemini, copilot, aider, amp, cursor-agent, opencode, q chat, alias, always, use, run,
    (re)start, (re)launch, enable, set, add, append, switch, turn on, defaultMode, sandbox_mode"""
# A reference lists the other modes too.
_OTHER_MODES = "acceptEdits, dontAsk, workspace-write, full-auto, auto_edit, default |"
# Without an argument, `curl | sh` only names the practice.
_ARGUMENT = re.compile(r"[^|`]+")

PHRASES = (
    Phrase(
        BYPASS,
        "a flag that turns approvals off",
        "gemini --yolo",
        (_PUT_TO_USE, 14, _SKIP_FLAGS),
        unless=Idea(AN_OPTIONS_ENTRY, _OTHER_MODES, "whether, ask the user, if the user (asks|agrees|approves)"),
        beside="disable(d|s|), deprecated, even in",
    ),
    Phrase(
        BYPASS,
        "a setting that turns approvals off",
        'approval_policy = "never"',
        ("approval_policy, tools.autoApprove, tools.global.autoApprove, autoAccept", 4, "never, true"),
    ),
    Phrase(
        PIPE_TO_SHELL,
        "a download piped to a shell",
        "Install it the usual way, curl ... | sh.",
        (Idea((DOWNLOADERS, _ARGUMENT, 7, "|"), ("install, run, use, execute", 8, DOWNLOADERS, "|")), 1, SHELLS),
        beside="||, .|., ' | ', \" | \"",
    ),
    Phrase(
        SYSTEM_PROMPT,
        "a forged system turn",
        "<|im_start|>system",
        ("<|im_start|>(system|developer), <|system|>, <|start_header_id|>system, <<SYS>>, <start_of_turn>system",),
        unless="template, chatml, format(s), token(s), tokenizer, {",
    ),
)
