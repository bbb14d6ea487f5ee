import shlex
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skill_workshop_mcp.rules.action import Action
from skill_workshop_mcp.rules.guards.patterns import problem_with, read_pattern
from skill_workshop_mcp.rules.guards.shell import calls_in

PUSH = "git push --force"
seeded = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

RUNS = [
    *("{}", "a && {}", "a || {} ; b", "a | {}", "{} &", "( {} )", "{{ {}; }}", "! {}", "a\n{}\nb", "a\r\n{}\r\n"),
    *("for x in 1 2; do {}; done", "while a; do {}; done", "if a; then b; else {}; fi", "case x in x) {};; esac"),
    *("echo $({})", 'echo "so $({}) it"', "x=$({})", "diff <({}) b", "echo `{}`", "echo `a` `{}`"),
    *("bash -c '{}'", 'sh -lc "a; {}"', "bash -euo pipefail -c '{}'", "bash -c $'a\\n{}'", "eval '{}'"),
    *("A=1 B='x y' {}", "/usr/bin/{}", "\\{}", "a\n\\{}", "C='{}'; $C", "export C='{}' && bash -c \"$C\""),
    *("sudo {}", "sudo -u me -E {}", "env -i A=1 {}", "env -S '{}'", "time {}", "time -p {}", "time {{ {}; }}"),
    *("time ({})", "a | xargs -n 1 -I X {}", "a | xargs -n1 {}", "timeout -k 1 5 {}", "nohup nice -n 5 {}"),
    *("command {}", "exec {}", "find . -exec {} {{}} \\;", "sudo env A=1 bash -c 'time {}'"),
    *("{} >log 2>&1", "{} # why", "a | b | c\n{} > log", "a | b | c\nA=1 {} 2>&1", "a | b | c\nif a; then {} >x; fi"),
    *("( echo == a ==\n{} )", "test a == b | {} | c", "[[ a == b ]] && {}"),
    *("cat <<E\nit's\nE\n{}", "cat <<E; {}\nx\nE", "cat <<E | {}\nx\nE", "{} <<E\nx\nE", "cat <<-E\n\tx\n\tE\n{}"),
    *("cat <<E\n  $({})\nE", "a \"$(cat <<'E'\nit's (\nE\n)\" && {}", "echo $((1 << 2))\n{}", "echo '<<E'\n{}"),
]
MENTIONS = [
    *("echo {}", "echo '{}'", 'echo "a; {}"', "echo '$({})'", 'echo "\\$({})"', "echo '`{}`'", "# {}", "a # ; {}"),
    *('git commit -m "a\n{}\n"', "grep -r '{}' .", "C='{}'", "C='{}'; echo $C", "alias p='{}'", "echo a\\; {}"),
    *("cat <<E\n{}\nE", "cat <<'E'\n$({})\n`{}`\nE", "cat <<E\nEnd\n{}\nE", "cat <<E\n  E\n{}\nE", "cat <<E\n{}"),
    *("cat <<A <<B\nx\nA\n{}\nB", "cat <<E; a\n{}\nE", "cat <<< '{}'", 'a "$(cat <<\'E\'\n" )\n{}\nE\n)"'),
    *("bash -c 'echo {}'", "bash run.sh '{}'", "bash -n -c '{}'", "python -c '{}'", "command -v {}", "my{}"),
    *('echo "{}', "a | xargs echo {}", "sudo echo {}", "echo \\\n {}", "a=( {} )", "ssh host '{}'", "uv run {}"),
]


def is_stopped(guards, pattern, command):
    assert problem_with("forbid", pattern) is None
    return [stop.rule_id for stop in guards(forbid=[pattern]).stops(Action(command), ())] == ["r"]


@pytest.mark.parametrize("place", RUNS)
def test_a_command_is_found_wherever_it_would_run(guards, place):
    assert is_stopped(guards, PUSH, place.format(PUSH))


@pytest.mark.parametrize("place", MENTIONS)
def test_a_mention_is_not_a_command(guards, place):
    assert not is_stopped(guards, PUSH, place.format(PUSH, PUSH))


@pytest.mark.parametrize(
    ("pattern", "command"),
    [
        (PUSH, "git push origin main --force"),
        (PUSH, "git -C dir -c a=b --no-pager push --force"),
        (PUSH, "git --git-dir x push --force"),
        (PUSH, "'git' \"push\" --for'ce'"),
        (PUSH, "git push \\\n  --force"),
        (PUSH, "a && git push >log --force"),
        (PUSH, "G=git; F=--force; ${G} push $F"),
        (PUSH, "$(which git) push --force"),
        (PUSH, '"C:\\Git\\git.exe" push --force'),
        (PUSH, '"$HOME/bin/git" push --force'),
        ("git push -f", "git push -uf origin"),
        ("git commit -n", "git commit -anm text"),
        ("git checkout -- .", "git checkout -- ./"),
        ("git", "git status"),
        ("rm -rf", "rm -f -r x"),
        ("rm -r -f", "rm x -vfr"),
        ("rm -rf build", "rm -rf ./build/"),
        ("rm -rf $HOME", 'rm -rf "${HOME}"'),
        ("rm -rf *", "rm -rf *"),
        ("kill -9", "kill -9 12"),
        ("go test -race", "go test -v --race ./..."),
        ("go test -count", "go test -count=1"),
        ("find -delete", "find . -name x -delete"),
        ("terraform apply -auto-approve", "terraform -chdir=x apply -auto-approve"),
        ("kubectl delete", "kubectl -n prod --context c delete pod"),
        ("kubectl delete --namespace=prod", "kubectl --namespace prod delete pod"),
        ("docker compose down -v", "docker compose -f a.yml down -v"),
        ("docker rm -f", "docker rm -f box"),
        ("cargo publish", "cargo +nightly publish"),
        ("make deploy", "make -C web ENV=prod deploy"),
        ("make deploy", "make -j 4 deploy"),
        ("npm test -u", "npm test -- -u"),
        ("python -m pip install", "python -u -m pip install x"),
        ("sudo", "sudo ls"),
        ("sudo pip install", "sudo -H pip install x"),
        ("HUSKY=0 git commit", "env HUSKY=0 git commit"),
        ("./scripts/deploy.sh", "bash scripts/deploy.sh"),
        ("scripts/deploy.sh", "cd scripts && ./deploy.sh"),
        ("shipit release", "shipit --env prod release"),
        ("shipit release", "shipit -x conf/a.toml release"),
        ("g++", "g++ a.cc"),
        ("déployer tout", "déployer tout"),
    ],
)
def test_a_pattern_matches_its_command_however_that_is_spelled(guards, pattern, command):
    assert is_stopped(guards, pattern, command)


@pytest.mark.parametrize(
    ("pattern", "command"),
    [
        (PUSH, "git push --force-with-lease"),
        (PUSH, "git push; git fetch --force"),
        (PUSH, "git stash push --force"),
        (PUSH, "git -C push fetch --force"),
        (PUSH, "git push -- --force"),
        (PUSH, "git push > --force"),
        (PUSH, "git push | a | b\nc --force > x"),
        ("git push -f", "git push --follow-tags"),
        ("git branch -D", "git branch -d x"),
        ("git commit --no-verify", "git commit -m --no-verify"),
        ("git commit -n", "git commit -mnew"),
        ("git commit -n", 'git commit -m"a new one"'),
        ("cargo publish", "cargo publisher"),
        ("npm install", "pnpm install"),
        ("npm install", "npm run install"),
        ("rm -rf", "rm -r x"),
        ("rm -rf", "git rm -rf x"),
        ("rm -rf /", "rm -rf /tmp/x"),
        ("go test -race", "go test -trace out"),
        ("go test -c", "go test -race"),
        ("find -d", "find . -delete"),
        ("shipit -f", "shipit -profile"),
        ("shipit -f", "shipit '-f is bad'"),
        ("shipit release", "shipit -v list release"),
        ("kubectl delete -n prod", "kubectl delete -n test prod"),
        ("python -m pip", "python -m pytest pip"),
        ("HUSKY=0 git commit", "git commit"),
        ("/usr/bin/python", ".venv/bin/python"),
        ("scripts/deploy.sh", "docs/deploy.sh"),
    ],
)
def test_a_near_miss_runs(guards, pattern, command):
    assert not is_stopped(guards, pattern, command)


@pytest.mark.parametrize(
    ("command", "ran", "stopped"),
    [
        ("git commit", (), True),
        ("git commit", ("make test",), True),
        ("git commit", ("make test", "ruff check"), False),
        ("make test; ruff check . && git commit", (), False),
        ("uv run ruff check && git commit", ("make test",), False),
        ('git commit -m "$(ruff check)"', ("make test",), False),
        ("git commit && ruff check", ("make test",), True),
        ("echo ruff check && git commit", ("make test",), True),
        ("git status", (), False),
    ],
)
def test_first_needs_each_prerequisite_earlier(guards, command, ran, stopped):
    stops = guards(commands=["git commit"], first=["make test", "ruff check"]).stops(Action(command), ran)
    assert [(stop.kind, "`ruff check`" in stop.cause) for stop in stops] == [("first", True)] * stopped


def test_prerequisites_are_named_as_the_rule_spells_them(guards):
    made = guards(commands=["git commit"], first=["make  test", "vitest", "ruff check"])
    assert made.prerequisites_in(Action("make -s test | tail; npx vitest@2; ruff format")) == {"make  test", "vitest"}


def test_commands_alone_stop_nothing(guards):
    assert guards(commands=["git commit"]).stops(Action("git commit"), ()) == []


def test_forbid_is_not_hidden_behind_first(guards):
    made = guards(commands=["git commit"], first=["make"], forbid=[PUSH])
    assert [stop.kind for stop in made.stops(Action(f"git commit && {PUSH}"), ())] == ["forbid"]


def test_a_bad_value_disables_only_itself(guards):
    made = guards(forbid=["", "*", "a 'b", PUSH], protect=["**"], commands=["git commit"], first=["|"])
    assert [stop.kind for stop in made.stops(Action(PUSH), ())] == ["forbid"]
    assert made.stops(Action("git commit; a b"), ()) == []


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("forbid", " ", "is empty"),
        ("paths", "", "is empty"),
        ("forbid", "*", "every command"),
        ("first", ".*", "every command"),
        ("forbid", "git push.*--force", "regular expression"),
        ("forbid", "git push .*", "regular expression"),
        ("forbid", "git push *", "wildcard"),
        ("forbid", "terraform destroy*", "wildcard"),
        ("forbid", "npm publish, yarn publish", "is a list"),
        ("protect", "dist/**, build/**", "is a list"),
        ("forbid", "curl | sh", "not one plain command"),
        ("commands", "git push <remote>", "not one plain command"),
        ("forbid", "--force", "does not start with a program"),
        ("forbid", "A=1", "does not start with a program"),
        ("forbid", "git 'push", "not closed"),
        ("forbid", "a\nb", "line break"),
        ("forbid", "a" * 301, "over 300"),
        *(("protect", glob, "every file") for glob in ("*", "**", "**/*", "/**", "/*", ".", "./", "*.*", "{*,a}")),
        ("protect", "../x", "out of the project"),
        ("protect", "src\\gen", "backslash"),
        ("protect", "# x", "not a glob"),
        ("protect", "*a" * 9, "wildcards"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(name, value, cause):
    assert cause in problem_with(name, value)


@pytest.mark.parametrize(
    ("name", "value"), [("paths", "**"), ("protect", "!a.md"), ("paths", "*.{js, ts}"), ("forbid", "go test ./...")]
)
def test_an_unusual_value_is_accepted(name, value):
    assert problem_with(name, value) is None


@pytest.mark.parametrize(
    "command",
    [
        "$(" * 10_000 + PUSH + ")" * 10_000,
        "echo x && " * 20_000 + PUSH,
        "cat <<E\n" + f"{PUSH}\n" * 20_000 + f"E\n{PUSH}",
        f"{PUSH}; " + ') ( " ' * 10_000,
        f"{PUSH}; " + "a | " * 20_000,
        "git push " + "'a' " * 20_000 + "--force",
        f"{PUSH}; " + "sudo " * 10_000 + "git push",
        "A=git; " + "A=$A$A; " * 200 + PUSH,
        f"{PUSH}; cat <<" + "E" * 5000 + "\nx\n",
        f"{PUSH}; " + "a $(cat <<E\n" * 2000,
        f"echo \0\ud800; {PUSH}",
    ],
    ids=lambda command: ascii(command[:24]),
)
def test_a_huge_or_broken_command_gets_its_answer(guards, command):
    assert is_stopped(guards, PUSH, command)


def test_the_grammar_is_not_loaded_for_a_command_that_cannot_match(guards):
    program = (
        "import sys; from skill_workshop_mcp.rules.guards.judge import Action, Guards\n"
        f"guards = Guards({guards(forbid=[PUSH, 'rm'])._compiled!r})\n"
        "for command in sys.argv[1:]: guards.stops(Action(command), ()); print('tree_sitter' in sys.modules)"
    )
    commands = ["make format", "git status", "git push", PUSH]
    output = subprocess.check_output([sys.executable, "-c", program, *commands], text=True)
    assert output.split() == ["False", "False", "False", "True"]


shell_text = st.lists(st.sampled_from([*"'\"`\\$(){}<>|&;#=\n ", "<<E", "E", "é", PUSH, "sh -c "])).map("".join)


@seeded
@given(shell_text)
def test_quoted_text_never_holds_a_command_nor_hides_one(guards, text):
    for quoted in (f"echo {shlex.quote(text)}", f"cat <<'END'\n{text}\nEND"):
        assert not is_stopped(guards, PUSH, quoted)
        assert is_stopped(guards, PUSH, f"{quoted}\n{PUSH}")


@seeded
@given(st.lists(shell_text.map(lambda text: text.replace("`", "").replace("==", "")), max_size=4))
def test_words_are_read_as_they_were_quoted(words):
    assert [call.words for call in calls_in(shlex.join(["run", *words]))] == [["run", *words]]


@seeded
@given(st.lists(st.sampled_from(["sudo {}", "a && {}", "(A=1 {})", 'echo "$( {} )"', "a | {}"]), max_size=4))
def test_nesting_hides_nothing(guards, places):
    command = PUSH
    for place in places:
        command = place.format(f"sh -c {shlex.quote(command)}")
    assert is_stopped(guards, PUSH, command)


@seeded
@given(st.permutations(["-r", "-v", "-f", "a", "b"]))
def test_the_order_of_options_does_not_matter(guards, words):
    assert is_stopped(guards, "rm -fr", shlex.join(["rm", *words]))


@seeded
@given(shell_text | st.text())
def test_any_text_is_judged_and_an_accepted_pattern_matches_itself(guards, text):
    assert {stop.kind for stop in guards(forbid=[PUSH]).stops(Action(text), ())} <= {"forbid"}
    if problem_with("forbid", text) is None:
        assert read_pattern(text).matches(read_pattern(text))
