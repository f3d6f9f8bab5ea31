"""Puts the manual's GDScript and shaders in a project."""

import shutil
import sys
import textwrap
from pathlib import Path

HERE = Path(__file__).parent
sys.path.append(str(HERE.parents[2] / "tests" / "docs"))

from blocks import loose_blocks  # noqa: E402

STRICT = "unsafe_method_access=2\ngdscript/warnings/unsafe_property_access=2"


def as_script(code):
    if not code.startswith("func "):
        code = "func block():\n" + textwrap.indent(code, "\t")
    return f'extends "res://context.gd"\n\n{code}'


def write_blocks(folder):
    for script in HERE.glob("*.gd"):
        shutil.copy(script, folder)
    blocks = folder / "blocks"
    blocks.mkdir()
    for block in loose_blocks("gdscript"):
        (blocks / f"{block.name}.gd").write_text(as_script(block.code), encoding="utf-8")
    for block in loose_blocks("glsl"):
        (blocks / f"{block.name}.gdshader").write_text(block.code, encoding="utf-8")
