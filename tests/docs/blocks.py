"""Finds the manual's pages and their blocks of code."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    page: Path
    line: int
    language: str
    quoted_file: str
    code: str

    @property
    def name(self):
        return re.sub(r"\W", "_", f"{self.page.stem}_{self.line}")


def all_blocks():
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for match in FENCE.finditer(text):
            yield Block(page, text.count("\n", 0, match.start()) + 2, *match.groups())


def loose_blocks(language):
    """Those that are not quoted from a file."""
    found = [block for block in all_blocks() if block.language == language and not block.quoted_file]
    assert found, f"The manual has no {language}."
    return found
