import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.rules.action import Action, FileChange
from skill_workshop_mcp.rules.matching import Matcher
from skill_workshop_mcp.rules.rule import Rule
from skill_workshop_mcp.rules.selection import compile_matcher

MIGRATIONS = "Run the migrations before the tests."
LOG = "".join(f"2026-01-0{day} 12:00:0{day} [db] tests=0 migrations=/tmp/{day}\n" for day in range(1, 10)) * 20


def matcher(*rules):
    """A rule that is given as text has that for its id. The compiled form must survive being saved."""
    rules = [Rule(rule, rule) if isinstance(rule, str) else rule for rule in rules]
    return Matcher(json.loads(json.dumps(compile_matcher(rules, ["/project"]))))


def edit(path, text=""):
    return Action(changes=[FileChange(path, new=text)])


@pytest.mark.parametrize(
    ("rule", "prompt"),
    [
        (MIGRATIONS, "RUN THE TESTS!"),
        (MIGRATIONS, "I renamed the helper and tidied its imports. Can you test this?"),
        (MIGRATIONS, f"{LOG}\nrun the tests"),
        ("Write commit messages in the imperative mood.", "ok commit it"),
        ("Write commit messages in the imperative mood.", "Ship it."),
        ("Add a screenshot to every pull request.", "open a PR"),
        ("Use uv rather than poetry.", "install the dependencies"),
        ("Keep money in integer cents.", "calculate the refund"),
        ("Use ruff instead of black.", "Format it with black"),
        ("Use the logger, not print.", "print the total"),
        ("สำรองฐานข้อมูลก่อนแก้ไขตารางทุกครั้ง", "ช่วยแก้ไขตารางลูกค้าหน่อย"),
        ("合并代码前必须先跑单元测试。", "帮我合并代码"),
        ("Jalankan tes sebelum melakukan commit.", "tolong commit perubahan ini"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_prompt_is_given_the_rule_for_the_work_that_it_asks_for(rule, prompt):
    assert matcher(rule, "Compress videos before uploading them.").for_prompt(prompt, ()) == [rule]


@pytest.mark.parametrize(
    "prompt",
    [
        "thanks",
        "go ahead",
        "ok, run it",
        "",
        "wait a moment",
        "make the logo a bit bigger",
        "what's the exchange rate?",
        "ขอบคุณครับ",
        "好的，继续",
        "tidy this:\n```\nrun the tests\n```",
        f"{LOG}\nmake the logo bigger",
    ],
    ids=lambda prompt: prompt[-20:],
)
def test_chat_or_another_task_is_given_nothing(prompt):
    rules = [MIGRATIONS, "Thank the contributor in the changelog.", "Every new endpoint needs rate limiting."]
    rules += ["Use dayjs, never moment.", "Prefer just over make."]
    assert matcher(*rules).for_prompt(prompt, ()) == []


def test_a_rule_of_many_steps_is_matched_by_its_trigger_and_not_by_a_stray_word():
    rule = "When deploying, announce it in the ops channel, watch the Grafana dashboard and note the hash."
    assert matcher(rule).for_prompt("the coupon fix is ready, deploy it", ()) == [rule]
    assert matcher(rule).for_prompt("rename the hash", ()) == []


@pytest.mark.parametrize(
    ("rule", "earlier"),
    [
        ("Keep commit subjects short.", Action("git status")),
        ("Keep commit subjects short.", Action("cd app && git -C lib add -p")),
        ("Rebase before you push.", Action("git commit -m 'Fix it'")),
        ("Open pull requests as drafts.", Action("git push -u origin topic")),
        ("Start the database before running the tests.", edit("src/cart.py")),
        ("Run the linter with --fix.", Action("uv run pytest -q")),
        ("Never run terraform apply without a saved plan.", Action("terraform init")),
    ],
)
def test_a_rule_about_a_command_comes_at_the_step_before(rule, earlier):
    assert matcher(rule).for_action(earlier, ()) == [rule]
    assert matcher(rule).for_action(Action("ls -l"), ()) == []


def test_without_looking_ahead_only_the_command_itself_counts():
    found = matcher("Keep commit subjects short.")
    assert found.for_action(Action("git status"), (), looks_ahead=False) == []
    assert found.for_action(Action("git commit"), (), looks_ahead=False) == ["Keep commit subjects short."]


@pytest.mark.parametrize(
    ("rule", "its_edit", "other_edit"),
    [
        ("In Go code, keep functions short.", edit("cmd/main.go"), edit("tools/main.py")),
        ("Docs use British spelling.", edit("/project/guide/intro.md"), edit("src/app.ts")),
        ("Don't touch the CI workflows.", edit(".github/workflows/ci.yml"), edit("src/app.ts")),
        ("Mock the payment gateway in tests.", edit("tests/test_billing.py"), edit("tests/test_login.py")),
        ("Leave NOTICE.txt alone.", edit("NOTICE.txt"), edit("AUTHORS.txt")),
        ("In Markdown, never write `<br/>`.", edit("a.txt", "one<br/>two"), edit("a.txt", "one two")),
        ("The ledger is append-only.", edit("data/ledger.txt"), edit("data/people.txt")),
        ("Prefer early returns.", edit("src/app.ts"), edit("/elsewhere/app.ts")),
    ],
)
def test_a_rule_about_files_comes_with_their_edit(rule, its_edit, other_edit):
    assert matcher(rule).for_action(its_edit, ()) == [rule]
    assert matcher(rule).for_action(other_edit, ()) == []


@pytest.mark.parametrize(
    ("command", "bears"),
    [
        ("git push --force", True),
        ("make && CI=1 sudo /usr/bin/git -C app push origin main --force", True),
        ("bash -c 'git push --force'", True),
        ('echo "now: $(git push --force)"', True),
        ("if true; then git push \\\n --force; fi", True),
        ("cat <<'END' > notes\n" + "text\n" * 5000 + "END\ngit push --force", True),
        ("git push", False),
        ("git commit", False),
        ("echo 'git push --force'  # git push --force", False),
        ("cat <<END\ngit push --force\nEND", False),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_declared_commands_are_matched_exactly(command, bears):
    rule = Rule("id", "Tell me before you commit or push.", commands=["git push --force"])
    assert matcher(rule).for_action(Action(command), ()) == ["id"] * bears


def test_declared_paths_are_matched_exactly():
    found = matcher(Rule("id", "Python code needs docstrings.", paths=["src/**/*.py", "!src/generated/**"]))
    paths = ["src/a/b.py", "/project/src/c.py", "tools/d.py", "src/generated/e.py"]
    assert [bool(found.for_action(edit(path), ())) for path in paths] == [True, True, False, False]


def test_a_guard_says_what_its_rule_bears_on():
    found = matcher(Rule("id", "Ask first.", forbid=["frob --all"], protect=["*.lock"]))
    assert found.for_action(Action("frob --all"), ()) == found.for_action(edit("a.lock"), ()) == ["id"]


def test_a_rule_with_a_mistyped_list_is_matched_by_its_words():
    rule = Rule("id", "Keep commit subjects short.", commands=["git commit '"])
    assert matcher(rule).for_action(Action("git add ."), ()) == ["id"]


def test_what_was_given_is_left_out_and_the_surest_rule_comes_first():
    found = matcher("Rebase before you push.", Rule("id", "Sign off.", commands=["git commit"]), "Commit often.")
    assert found.for_action(Action("git commit"), ()) == ["id", "Commit often.", "Rebase before you push."]
    assert found.for_action(Action("git commit"), {"id", "Commit often."}) == ["Rebase before you push."]


def test_many_matching_rules_are_spread_over_several_moments():
    found = matcher(*(Rule(str(number), f"Commit subjects follow convention {number}.") for number in range(300)))
    first = found.for_action(Action("git add ."), ())
    second = found.for_action(Action("git add ."), first)
    assert 20 < len(first) < 100
    assert second
    assert set(first).isdisjoint(second)


def test_a_guess_is_not_added_once_much_of_a_large_book_has_been_given():
    filler = [Rule(str(number), f"Compress video number {number} before uploading it.") for number in range(300)]
    found, given_ids = matcher(*filler, "Keep commit subjects short."), [rule.id for rule in filler[:150]]
    assert found.for_action(edit("a.txt"), ()) == ["Keep commit subjects short."]
    assert found.for_action(edit("a.txt"), given_ids) == []
    assert found.for_action(Action("git add ."), given_ids) == ["Keep commit subjects short."]


@given(st.text("ab <'\"`$()\\;&|#=-\n./\0é", max_size=60))
def test_any_text_can_be_a_rule_a_prompt_a_command_or_an_edit(text):
    found = matcher(Rule("id", text, paths=[text], forbid=[text]))
    answers = [found.for_prompt(text, ()), found.for_action(Action(text), ()), found.for_action(edit(text, text), ())]
    assert all(answer in ([], ["id"]) for answer in answers)


def test_a_rule_on_no_known_subject_is_sure_to_come_with_an_edit_that_has_its_word():
    rule = "Each nolint directive needs a reason."
    filler = [Rule(str(number), f"Compress video number {number} before uploading it.") for number in range(300)]
    found, given_ids = matcher(*filler, rule), [rule.id for rule in filler[:150]]
    assert found.for_action(edit("a.go", "f() //nolint"), given_ids) == [rule]
    assert found.for_action(edit("a.go", "f()"), given_ids) == []
