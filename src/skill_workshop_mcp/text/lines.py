"""Lines, as Markdown and editors count them."""

import io

BOM = "\ufeff"


def decode(content: bytes) -> str:
    """Return text to search, scan or show. A byte that is not UTF-8 spoils only its own character."""
    return content.decode(errors="replace").removeprefix(BOM)


def split_lines(text: str) -> list[str]:
    """Split at CR, LF and CRLF alone, and keep the endings."""
    return io.StringIO(text, newline="").readlines()


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def split_bom(text: str) -> tuple[str, str]:
    return (BOM, text[1:]) if text.startswith(BOM) else ("", text)


def newline_of(text: str) -> str:
    """Return the line ending that most lines have."""
    both = text.count("\r\n")
    counts = {"\n": text.count("\n") - both, "\r\n": both, "\r": text.count("\r") - both}
    return max(counts, key=counts.__getitem__)
