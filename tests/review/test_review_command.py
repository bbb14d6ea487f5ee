import os
import sys
from dataclasses import replace

import pytest

from skill_workshop_mcp.review.answers import AnswerError
from skill_workshop_mcp.review.command import ask_review_command
from tests.samples import TOKEN

pytestmark = pytest.mark.anyio


@pytest.fixture
def ask(settings):
    def ask(script, *arguments, prompt="The prompt.", timeout_ms=30_000):
        command = (sys.executable, "-c", script, *arguments)
        return ask_review_command(replace(settings, review_command=command, review_timeout_ms=timeout_ms), prompt)

    return ask


async def test_it_gets_the_prompt_its_arguments_as_typed_and_an_empty_folder(ask):
    script = "import os, sys; print(ascii(sys.stdin.buffer.read().decode()), sys.argv[1], os.listdir(), "
    answer = await ask(script + "os.environ['SKILL_WORKSHOP_REVIEWING'])", "$HOME; *", prompt="é")
    assert answer == r"'\xe9' $HOME; * [] 1"


async def test_a_command_that_ignores_a_long_prompt_still_answers(ask):
    assert await ask("print('ok')", prompt="x" * 1_000_000) == "ok"


async def test_a_missing_command(settings):
    failure = await ask_review_command(replace(settings, review_command=("no-such-program",)), "")
    assert "cannot start no-such-program" in str(failure)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (f"import sys; sys.exit('bad key {TOKEN}')", "exited with status 1: bad key [REDACTED]"),
        ("import time\nwhile True: print('x' * 99999); time.sleep(0.001)", "wrote more than"),
        ("import sys, time\nwhile True: sys.stderr.write('x' * 99999); time.sleep(0.001)", "wrote more than"),
    ],
    ids=["fails", "floods stdout", "floods stderr"],
)
async def test_a_failure_gives_its_reason(ask, script, words):
    failure = await ask(script)
    assert isinstance(failure, AnswerError)
    assert words in str(failure)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
@pytest.mark.parametrize(("ending", "words"), [("time.sleep(600)", "timed out after 4 s"), ("print('ok')", "ok")])
async def test_its_children_end_with_it(ask, tmp_path, ending, words):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    start_child = "subprocess.Popen(['sh', '-c', 'sleep 600'], stdout=held); held.write('started'); held.close()"
    script = f"import subprocess, sys, time; held = open(sys.argv[1], 'w'); {start_child}; {ending}"
    assert words in str(await ask(script, str(pipe), timeout_ms=4000))
    os.set_blocking(reader, True)
    # The read ends only when the child, which holds the pipe's other end, has gone.
    with os.fdopen(reader) as held:
        assert held.read() == "started"
