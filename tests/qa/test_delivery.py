"""A small replay through the hook. `qa.evaluations.delivery` does the same with long, real conversations."""

from qa.evaluations.delivery import book_of, replay, through_hook
from qa.evaluations.search import DATA, read_cases

RULES = [
    {"text": "Commit subjects start with the ticket number.", "command": r"git commit"},
    {"text": "Rebase on main before you push.", "command": r"git push"},
    {"text": "Don't use sed to change files.", "command": r"\bsed "},
    {"text": "Start the queue before running the tests.", "command": r"pytest"},
    {"text": "Python functions need type hints.", "path": r"\.py$"},
    {"text": "Never call `os.system`.", "path": r"\.py$", "content": r"os\.system"},
    {"text": "Docs use sentence case in headings.", "path": r"\.md$"},
]
OTHERS = sorted({case["rule"] for case in read_cases(DATA / "rule-prompts.jsonl")})


def run(command):
    return {"tool": "Bash", "input": {"command": command}}


def write(path, text):
    return {"tool": "Write", "input": {"file_path": path, "content": text}}


SHIPPING = [run("git status"), run("git commit -am 'Round the total'"), run("git push")]
FIXING = [{"prompt": "Go ahead."}, run("sed -n 1,9p cart.py"), write("cart.py", "os.system('sync')"), run("pytest -q")]
CONVERSATIONS = [
    {"events": [*FIXING, write("docs/cart.md", "# Cart"), {"prompt": "Ship it."}, *SHIPPING]},
    {"events": [{"prompt": "Ship it."}, run("git commit -am Tidy"), {"compact": True}, *SHIPPING]},
]


def test_rules_arrive_in_time_though_much_of_the_book_is_never_given():
    book = book_of(RULES, OTHERS, size=None, seed=0)
    with through_hook(book, budget=1000) as hook:
        tally = replay(hook, CONVERSATIONS, RULES)
    assert tally.needed.total() == 10
    assert tally.in_time == tally.needed
    assert tally.characters[0] < 0.7 * sum(map(len, book))


def test_a_rule_that_comes_with_its_command_is_counted_as_late():
    with through_hook([rule["text"] for rule in RULES], budget=0) as hook:
        tally = replay(hook, [{"events": [run("git push")]}], RULES)
    assert tally.share(RULES) == (0, 1)
