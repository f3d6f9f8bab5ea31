"""Tests the manual's links, C++ and commands. Usage: docs_test.py FOLDER_WITH_PROGRAMS CXX_COMPILER"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from blocks import FENCE, PAGES, ROOT, all_blocks, loose_blocks

PROGRAMS = Path(sys.argv.pop(1)).resolve()
COMPILER = sys.argv.pop(1)
BEETLE = ROOT / "godot" / "examples" / "beetles" / "beetle"
TESTED_LANGUAGES = {"cpp", "gdscript", "glsl", "sh"}


def prose_of(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def as_function(block):
    body = re.sub(r"^#include.*$", "", block.code, flags=re.MULTILINE)
    includes = "\n".join(re.findall(r"^#include.*$", block.code, re.MULTILINE))
    return f'{includes}\nvoid {block.name}() {{\n#line {block.line} "{block.page.name}"\n{body}}}\n'


def make_samples(folder):
    """Stand-ins for the files that the pages name."""
    subprocess.run([PROGRAMS / "tactus-sample", folder], stdout=subprocess.DEVNULL, check=True)
    for name in ["Fox.glb", "hero.glb"]:
        shutil.copy(folder / "mannequin.glb", folder / name)
    shutil.copy(ROOT / "examples" / "hero.character.json", folder)
    shutil.copytree(BEETLE, folder / "robot")
    for place in [folder, folder / "world", folder / "assets" / "minecraft" / "textures"]:
        place.mkdir(parents=True, exist_ok=True)
        shutil.copy(BEETLE / "beetle.png", place / "fire.png")
    description = {"animation": {"width": 8, "height": 8}}
    (place / "fire.png.mcmeta").write_text(json.dumps(description), encoding="utf-8")
    nodes = {"nodes": {"sample:fire": {"tiles": ["fire.png"]}}}
    (folder / "world" / "nodes.json").write_text(json.dumps(nodes), encoding="utf-8")


class Manual(unittest.TestCase):
    def run_well(self, command, **options):
        result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!https:)([^)]+)\)", prose_of(page)):
                with self.subTest(page=page.name, link=link):
                    file, _, anchor = link.partition("#")
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_in(target))

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertTrue(f"(docs/{page.name})" in prose_of(PAGES[0]), page.name)

    def test_each_block_is_tested_or_quoted_from_its_file(self):
        for block in all_blocks():
            with self.subTest(block=block.name):
                if block.quoted_file:
                    self.assertIn(block.code, (ROOT / block.quoted_file).read_text(encoding="utf-8"))
                elif block.language:
                    self.assertIn(block.language, TESTED_LANGUAGES)

    def test_cpp_compiles(self):
        source = '#include "context.hpp"\n' + "".join(map(as_function, loose_blocks("cpp")))
        includes = ["-I", ROOT / "include", "-I", Path(__file__).parent]
        options = ["-std=c++20", "-fsyntax-only", "-Werror=unused-result"]
        self.run_well([COMPILER, *options, *includes, "-x", "c++", "-"], input=source)

    def test_tactus_commands_run(self):
        environment = os.environ | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
        with tempfile.TemporaryDirectory() as folder:
            make_samples(Path(folder))
            for block in loose_blocks("sh"):
                commands = [line for line in block.code.splitlines() if line.startswith(("tactus ", "echo "))]
                with self.subTest(block=block.name):
                    self.run_well(["bash", "-ec", "\n".join(commands)], cwd=folder, env=environment)

    def test_other_commands_name_files_that_exist(self):
        for block in loose_blocks("sh"):
            with self.subTest(block=block.name):
                self.run_well(["bash", "-n"], input=block.code)
                for path in re.findall(r"(?<![\w/])(?:examples|godot|luanti|scripts|tests)/[\w./-]+", block.code):
                    self.assertTrue((ROOT / path).exists(), path)


if __name__ == "__main__":
    unittest.main()
