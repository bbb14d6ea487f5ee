"""Prints for a person. Everything goes through `inert`, and nothing is read as markup."""

import time
from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from skill_workshop_mcp.text.display import inert

Piece = str | tuple[str, str]
"""Text, or text and its style."""

STATUS_STYLES = {"pending": "yellow", "quarantined": "bold red", "applied": "green", "rejected": "dim"}

console = Console(markup=False, emoji=False, highlight=False)


def text(*pieces: Piece) -> Text:
    return Text.assemble(*(inert(p) if isinstance(p, str) else (inert(p[0]), p[1]) for p in pieces))


def say(*pieces: Piece, indent: int = 0) -> None:
    """Print a paragraph. In a pipe it stays on one line, where `grep` can find it."""
    if console.is_terminal and indent:
        show(Padding.indent(text(*pieces), indent))
    else:
        console.print(text(" " * indent, *pieces), soft_wrap=not console.is_terminal)


def show(renderable: RenderableType) -> None:
    console.print(renderable)


def columns(rows: Iterable[tuple[Piece, ...]]) -> None:
    """Print aligned rows. Only the last column wraps."""
    cells = [[text(piece) for piece in row] for row in rows]
    if not console.is_terminal:
        widths = [max(cell.cell_len for cell in column) for column in zip(*cells, strict=True)]
        for row in cells:
            say("  ".join(cell.plain + " " * (w - cell.cell_len) for cell, w in zip(row, widths, strict=True)).rstrip())
    elif cells:
        grid = Table.grid(padding=(0, 2))
        for _ in cells[0][:-1]:
            grid.add_column(no_wrap=True, max_width=console.width // 3)
        grid.add_column(overflow="fold")
        for row in cells:
            grid.add_row(*row)
        show(grid)


def when(epoch_ms: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(epoch_ms / 1000))
