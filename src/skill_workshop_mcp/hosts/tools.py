"""What a call of each host's shell and file tools would do."""

import os
import re
from collections.abc import Iterator

from skill_workshop_mcp.rules.action import Action, FileChange
from skill_workshop_mcp.text.json_data import at, text_at

# A line for each of Claude Code, Codex, Gemini CLI, opencode, Cursor and VS Code, less the names already given.
_SHELL_TOOLS = {
    *("Bash", "PowerShell"),
    *("shell", "shell_command", "exec_command", "local_shell"),
    "run_shell_command",
    "bash",
    *("Shell", "run_terminal_cmd"),
    *("run_in_terminal", "powershell"),
}
_FILE_TOOLS = {
    *("Write", "Edit", "MultiEdit", "NotebookEdit"),
    *("write_file", "replace"),
    *("write", "edit", "multiedit"),
    *("StrReplace", "Delete", "EditNotebook", "search_replace", "edit_file", "delete_file"),
    *("create", "create_file", "replace_string_in_file", "multi_replace_string_in_file"),
    *("insert_edit_into_file", "edit_notebook_file"),
}
_PATCH_TOOLS = {"apply_patch", "patch", "ApplyPatch"}

# The hosts' names for one argument.
_FOLDER = ("dir_path", "directory", "workdir", "working_directory", "cwd")
_PATH = ("file_path", "filePath", "path", "notebook_path", "target_file", "target_notebook")
_OLD = ("old_string", "oldString", "old_str")
_NEW = ("new_string", "newString", "new_str", "content", "contents", "file_text", "new_source", "newCode")
_EXCERPT = ("code", "code_edit")  # A model merges it into the file.
_EVERYWHERE = ("replace_all", "replaceAll", "allow_multiple", "expected_replacements")
_PATCH = ("command", "patchText", "input", "patch")

_PATCH_HEADER = r"(?m)^[ \t]*\*\*\* (Add|Update|Delete) File: *(.*)\n?"
_PATCH_MOVE = r"\s*\*\*\* Move to: *(.*)\n?"

_REFUSAL = "The user doesn't want to proceed with this tool use."
_COMMENT_FOLLOWS = "the user said:\n"
_NOTE_FOLLOWS = "\n\nNote: The user's next message"  # The host's own, in some versions.


def action_of(tool: str, arguments: object, folder: str) -> Action | None:
    """Return None for any other tool, and for a call that names no command or file."""
    if tool in _SHELL_TOOLS:
        command = command_line(at(arguments, "command") or at(arguments, "cmd"))
        own_folder = _first(arguments, _FOLDER)
        return Action(command, folder=os.path.join(folder, own_folder) if own_folder else folder) if command else None
    changes: tuple[FileChange, ...] = ()
    patch = arguments if isinstance(arguments, str) else _first(arguments, _PATCH)
    # Copilot reports a patch, and its editor's `view` command, as `Edit`.
    if tool in _PATCH_TOOLS or (tool == "Edit" and patch.lstrip().startswith("*** ")):
        changes = tuple(_patch_changes(patch))
    elif tool in _FILE_TOOLS and at(arguments, "command") != "view":
        changes = tuple(_file_changes(arguments))
    return Action(changes=changes, folder=folder) if changes else None


def refusal_comment(tool_response: object) -> str:
    """Return what the person typed when they refused a call in Claude Code. Its notice is the whole response."""
    if isinstance(tool_response, list) and len(tool_response) == 1:
        tool_response = text_at(tool_response[0], "text")
    if not isinstance(tool_response, str) or not tool_response.startswith(_REFUSAL):
        return ""
    notice, _, comment = tool_response.partition(_COMMENT_FOLLOWS)
    return "" if "\n" in notice else comment.partition(_NOTE_FOLLOWS)[0].strip()


def command_line(command: object) -> str:
    """Codex gives a command as a list of words, which is mostly a shell and its script."""
    if not isinstance(command, list):
        return command if isinstance(command, str) else ""
    words = [word for word in command if isinstance(word, str)]
    if len(words) == 3 and words[0].endswith("sh") and words[1] in ("-c", "-lc"):
        return words[2]
    import shlex

    return shlex.join(words)


def hunk_changes(path: str, hunks: str, moved_to: str = "") -> Iterator[FileChange]:
    """Yield the changes that the `@@` hunks of a patch make to one file."""
    target, source = (moved_to, path) if moved_to else (path, "")
    parts = ["", *re.split(r"(?m)^@@ ?(.*)\n?", hunks)]
    changes = []
    for anchor, body in zip(parts[::2], parts[1::2], strict=True):
        lines = [line for line in body.splitlines() if not line.startswith(("***", "\\"))]
        old = "".join(f"{line[1:]}\n" for line in lines if not line.startswith("+"))
        new = "".join(f"{line[1:]}\n" for line in lines if not line.startswith("-"))
        if old != new:
            changes.append(FileChange(target, old, new, after=anchor.strip(), source=source))
    yield from changes or [FileChange(target, "", source=source)]
    if moved_to:
        yield FileChange(path)


def _file_changes(arguments: object) -> Iterator[FileChange]:
    edits = at(arguments, "edits") or at(arguments, "replacements")
    for edit in edits if isinstance(edits, list) else [arguments]:
        path = _first(edit, _PATH) or _first(arguments, _PATH)
        excerpt = _first(edit, _EXCERPT)
        if path and excerpt:
            yield FileChange(path, "", excerpt)
        elif path:
            everywhere = any(at(edit, name) for name in _EVERYWHERE)
            yield FileChange(path, _first(edit, _OLD) or None, _first(edit, _NEW), everywhere)


def _patch_changes(patch: str) -> Iterator[FileChange]:
    patch = patch.replace("\r\n", "\n").partition("\n*** End Patch")[0]
    _, *parts = re.split(_PATCH_HEADER, patch)
    for verb, path, body in zip(parts[::3], map(str.strip, parts[1::3]), parts[2::3], strict=True):
        if verb != "Update":
            yield FileChange(path, None, "".join(f"{line[1:]}\n" for line in body.splitlines()))
        elif move := re.match(_PATCH_MOVE, body):
            yield from hunk_changes(path, body[move.end() :], move[1].strip())
        else:
            yield from hunk_changes(path, body)


def _first(arguments: object, names: tuple[str, ...]) -> str:
    return next((text for name in names if (text := text_at(arguments, name))), "")
