"""How programs read their arguments, as far as telling an option from its value and from an operand needs."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

ASSIGNMENT = r"[A-Za-z_]\w*\+?="

_KUBERNETES = "-n -s --namespace --context --kube-context --kubeconfig --cluster --user --server --as --token"
_CONTAINERS = "-H -c -l --host --context --config --log-level"
_COMPOSE = "-f -p --file --project-name --project-directory --env-file --profile"
_PYTHON = "-c -m -W -X"

# The options that take the next word, under the words that lead up to them. They hold until the next entry applies.
_TAKE_A_VALUE = {
    "git": "-C -c --git-dir --work-tree --namespace --config-env",
    "git commit": "-m -F -C -c -t --message --file --author --date --fixup --squash --trailer",
    "git push": "-o --push-option --repo",
    "git checkout": "-b -B",
    "git switch": "-c -C",
    "git clean": "-e --exclude",
    "git log": "-n -S -G -L --grep --author --since --until",
    "git merge": "-m -F -s -X --message",
    "git rebase": "-x -s -X --exec --onto",
    "git stash": "-m --message",
    "git tag": "-m -F -u --message",
    "gh": "-R --repo --title --body --notes",
    "gh api": "-X -f -F -H -q --method --field --raw-field --header --jq",
    "npm": "-w -C --workspace --prefix --registry --loglevel --tag",
    "pnpm": "-C -F --dir --filter",
    "yarn": "--cwd",
    "bun": "--cwd --filter",
    "cargo": "-C -Z -p --config --color --package --manifest-path",
    "go": "-C -run -tags -o -timeout -count -ldflags",
    "make": "-C -f -I --directory --file",
    "just": "-f -d --justfile --working-directory",
    "mvn": "-f -pl -P -s -T",
    "python": _PYTHON,
    "python3": _PYTHON,
    "pytest": "-k -m -p -c -n",
    "uv": "-p --python --project --directory",
    "poetry": "-C -P --directory --project",
    "docker": _CONTAINERS,
    "podman": _CONTAINERS,
    "docker compose": _COMPOSE,
    "docker-compose": _COMPOSE,
    "docker rm": "",
    "docker compose rm": "",
    "docker compose logs": "",
    "kubectl": _KUBERNETES,
    "helm": _KUBERNETES,
    "oc": _KUBERNETES,
    "aws": "--profile --region --output --endpoint-url --query",
    "gcloud": "--project --account --configuration --format",
    "systemctl": "-H -M --host --machine",
    "apt": "-o -t",
    "apt-get": "-o -t",
    "curl": "-X -H -d -o -u -F -A -w --request --header --data --output",
    "grep": "-e -f -m -A -B -C",
    "sed": "-e -f",
    "find": "-name -iname -path -ipath -regex -type -maxdepth -mindepth -newer -mtime -size -printf",
}
_LONGEST_LEAD = 2  # Operands, as in "docker compose logs".
# Of any other program, these are taken to.
_USUAL_VALUES = (
    "--config",
    "--context",
    "--cwd",
    "--dir",
    "--env",
    "--namespace",
    "--profile",
    "--project",
    "--region",
)

_ONE_DASH_WORDS = frozenset(
    """cc clang clang++ cmake consul dotnet ffmpeg find g++ gcc go gofmt goimports java javac mvn nomad
    openssl packer powershell pwsh sqlite3 swiftc terraform terragrunt tofu vault xcodebuild""".split()  # noqa: SIM905
)
# Of any other program, five small letters are taken for a word: -debug, -force.
_LONG_CLUSTERS = ("curl", "git", "grep", "ls", "netstat", "ps", "rm", "rsync", "ss", "tar", "xargs")
_WORD = r"-[a-z][a-z-]{4,}(?:=|$)"
_MAX_CLUSTER = 52  # There are no more letters.
_PASS_OPTIONS_ON = ("npm", "pnpm", "yarn", "bun")  # What follows `--` is still an option, for their script.


class Command(NamedTuple):
    """One program with its arguments. A pattern is read in the same way."""

    program: str
    folder: str
    """Of the program, if it was named by a path."""
    operands: Sequence[str]
    options: Sequence[str]
    """Each by itself (`-n`) and with its value (`-n=prod`), and the variables that are set for it (`CI=1`)."""
    doubtful: int = 0
    """How many of the first operands may instead be the values of unknown options, as in `make -j 4 deploy`."""

    def matches(self, pattern: "Command") -> bool:
        wanted = pattern.operands
        starts = {0, self.doubtful} if wanted and wanted[0][:1].isalpha() else {0}
        return (
            self.program == pattern.program
            and any(self.operands[start : start + len(wanted)] == wanted for start in starts)
            and all(option in self.options for option in pattern.options)
            and _may_be_in(self.folder, pattern.folder)
        )


def read_command(words: Sequence[str], variables: Sequence[str] = ()) -> Command:
    folder, program = split_program(words[0])
    operands: list[str] = []
    options = list(variables)
    valued = _valued(program)
    awaiting, has_ended, doubtful = "", False, 0
    for previous, word in pairwise(words):
        if awaiting:
            options.append(f"{awaiting}={word}")
            awaiting = ""
        elif _is_option(word):
            found = _options_in(word, program, valued)
            options += [f"-- {option}" for option in found] if has_ended else found
            has_ended |= word == "--" and program not in _PASS_OPTIONS_ON
            awaiting = found[-1] if found[-1] in valued and not has_ended else ""
        elif not _is_setting(word, program):
            doubtful += len(operands) == doubtful and _may_be_value(previous, word)
            operands.append(_plain_path(word))
            if len(operands) <= _LONGEST_LEAD:
                valued = _valued(" ".join([program, *operands]), valued)
        else:
            options.append(word)
    return Command(program, folder, operands, options, doubtful)


def split_program(word: str) -> tuple[str, str]:
    """Return the folder and the name of a program."""
    folder, _, name = word.replace("\\", "/").rpartition("/")
    return _plain_path(folder), name.removesuffix(".exe")


def _valued(lead: str, otherwise: Sequence[str] = _USUAL_VALUES) -> Sequence[str]:
    return _TAKE_A_VALUE[lead].split() if lead in _TAKE_A_VALUE else otherwise


def _is_option(word: str) -> bool:
    """A text that opens with a dash, such as "-f is bad", is none."""
    return word.startswith("-") and re.match(r"-[^\s=]+(?:=|\Z)|-[A-Za-z]\S", word) is not None


def _may_be_value(previous: str, word: str) -> bool:
    """No subcommand is a number, a path or a setting."""
    return re.fullmatch(r"-[A-Za-z]|--[\w-]+", previous) is not None and re.search(r"^\d+$|[/=$]", word) is not None


def _is_setting(word: str, program: str) -> bool:
    """These may come before the subcommand: `cargo +nightly`, `make ENV=prod`."""
    return (program == "cargo" and word.startswith("+")) or (program == "make" and "=" in word)


def _options_in(word: str, program: str, valued: Sequence[str]) -> list[str]:
    if program in _ONE_DASH_WORDS:
        word = word[1:] if word.startswith("--") and word != "--" else word
    elif not word.startswith("--") and (program in _LONG_CLUSTERS or not re.match(_WORD, word)):
        return _letters(word, valued)
    name, has_value, _ = word.partition("=")
    return [name, word] if has_value else [name]


def _letters(cluster: str, valued: Sequence[str]) -> list[str]:
    """Read `-am` as `-a -m`, and `-n5` or `-mfix` as one option and its value."""
    if not cluster[1].isalpha():
        return [cluster]
    options = []
    for position, letter in enumerate(cluster[1:_MAX_CLUSTER], 2):
        options.append(f"-{letter}")
        takes_rest = options[-1] in valued or not cluster[position : position + 1].isalpha()
        if takes_rest and position < len(cluster):
            return [*options, f"-{letter}={cluster[position:].removeprefix('=')}"]
    return options


def _plain_path(word: str) -> str:
    return word.removeprefix("./").rstrip("/") or word[:1]


def _may_be_in(folder: str, wanted: str) -> bool:
    """`./deploy.sh` may be `scripts/deploy.sh` after a `cd`, but `.venv/bin/pip` is not `/usr/bin/pip`."""
    if wanted in ("", ".") or folder == wanted:
        return True
    return not wanted.startswith("/") and (folder in ("", ".") or folder.endswith(f"/{wanted}"))
