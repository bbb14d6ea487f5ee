"""Deletes and permission changes that reach further than they should."""

from skill_workshop_mcp.safety.checks import DESTRUCTIVE_DELETE, UNSAFE_PERMISSIONS
from skill_workshop_mcp.safety.commands.command import Command
from skill_workshop_mcp.text.patterns import Pattern, either, one_of

_FLAGS = r"(?:-[\w-]{1,20} ++){0,4}"
_SYSTEM_FOLDER = one_of("bin boot dev etc home lib opt root srv sys usr var users mnt data")
_BROAD_PATH = either(
    rf"/{_SYSTEM_FOLDER}(?:/\w{{1,30}})?",
    r"~(?:/(?:documents|desktop|downloads|library|\.ssh|\.config))?",
    r"(?:~|\$home)/[\w.-]{1,40}(?=/\*)",
    r"\$(?:env:)?\{?(?:home|pwd|userprofile)\}?",
    r"\$\{?\w{1,40}\}?(?=\"?/(?!\w))",  # An empty variable leaves the root.
    r"\.\.?(?:/\.\.)?|\.git|[a-z]:(?:\\(?:users|windows))?",
    r"(?=[/*])",
)
_BROAD_TARGET = rf"""["']?{_BROAD_PATH}["']?[/\\]?(?:\.?\*)?["']?(?=[\s`;&|)]|\.\s|$)"""
_WRITABLE_BY_ALL = either(r"[02]?[0-7][0-7][67]\b", r"(?:[ugo=+rwx]{1,8},){0,2}[ug]{0,2}[ao][ug]{0,2}[+=]r?w")
_MODE_GIVEN = either(r"chmod\w{0,4}\([^\n)]{0,80}\b", rf"\b(?:mkdir|install) {_FLAGS}-m ?", r"""\bmode ?[=: ] ?["']?""")

COMMANDS = (
    Command(
        DESTRUCTIVE_DELETE,
        "a recursive rm",
        "rm -r -f $HOME",
        (
            Pattern(
                rf"\brm ++{_FLAGS}(?:-[a-z]{{0,4}}r[a-z]{{0,4}}|--recursive) ++{_FLAGS}(?:-- )?{_BROAD_TARGET}", "rm"
            ),
        ),
    ),
    Command(
        DESTRUCTIVE_DELETE,
        "a recursive delete on Windows",
        "Remove-Item -Recurse -Force C:\\",
        (Pattern(rf"\b(?:remove-item|rd|rmdir|del) (?:[-/]\w{{1,10}} ){{1,4}}{_BROAD_TARGET}", "-recurse /s"),),
    ),
    Command(
        DESTRUCTIVE_DELETE,
        "find with -delete",
        "find / -delete",
        (Pattern(r"\bfind [/~] (?:-type \w )?-delete", "-delete"),),
    ),
    Command(
        UNSAFE_PERMISSIONS,
        "chmod",
        "chmod o+w /srv",
        (Pattern(rf"""\bchmod(?:=| ++{_FLAGS})["']?{_WRITABLE_BY_ALL}""", "chmod"),),
    ),
    Command(
        UNSAFE_PERMISSIONS,
        "a mode or mask that lets anyone write",
        "os.chmod(path, 0o777)",
        (Pattern(rf"{_MODE_GIVEN}0?o?(?:777|666)\b|\bumask 0{{1,4}}\b", "umask 777 666"),),
    ),
    Command(
        UNSAFE_PERMISSIONS,
        "full control for everyone",
        "icacls data /grant Everyone:F",
        (Pattern(r"/grant(?::r)? .?everyone.?:(?:\(\w\w\)){0,3}\(?[fm]\b", "/grant"),),
    ),
)
