"""Generated skill files, as odd as people save them."""

from hypothesis import strategies as st

_HEADS = [
    "---\nname: deploy\ndescription: Use it.\n---\n",
    "---\nname: deploy\n# Workflow\ndescription: a: b\n---\n",
    "",
]
_BLOCKS = [
    *("# Deploy", "## Workflow", "## Workflow notes", "## workflow ##", "### Checks", "## Notes", "Notes\n-----"),
    *("- Build.", "1. Ship.", "Some words.", "> A quote.", "| a |\n|---|", "---", "", "  ", "    indented", "ไทย é"),
    *("```sh\n## Workflow\n```", "~~~\n```\n~~~", "- Run:\n  ```\n  make\n  ```", "<!--\n## Notes\n-->", "```"),
]


@st.composite
def _documents(draw):
    text = draw(st.sampled_from(_HEADS)) + "\n".join(draw(st.lists(st.sampled_from(_BLOCKS), max_size=10)))
    text = (text if text.strip() else "Words.") + draw(st.sampled_from(["\n", "", "\n\n"]))
    return draw(st.sampled_from(["", "\ufeff"])) + text.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


DOCUMENTS = _documents()
SECTIONS = st.sampled_from(["Workflow", "notes", "Checks", "Pitfalls", "## Workflow", "Deploy"])
BODIES = st.sampled_from(
    [
        "- NEW",
        "NEW\r\nwords\n",
        "```\n# a\n```\nNEW",
        "NEW\n```\nopen",
        "## Notes\nNEW",
        "# Title\n\nNEW",
        "### Checks\nNEW",
    ]
)
