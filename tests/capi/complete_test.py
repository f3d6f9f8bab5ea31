"""Fails when a public C++ function, field or kind of thing has no C form.

Clang reads all the public headers together with the C interface's sources, and says what those use.
Whatever they leave alone must be listed in only_in_cpp.txt, with the reason.
"""

import fnmatch
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from declarations import ROOT

PUBLIC = ROOT / "include" / "tactus"
# The JSON reader is the C form of what a definition holds.
SOURCES = [*sorted((ROOT / "capi").rglob("*.cpp")), ROOT / "src/import/character/definition.cpp",
           ROOT / "src/import/character/file_reader.cpp", ROOT / "src/playback/character/character.cpp"]
FUNCTIONS = ("FunctionDecl", "CXXMethodDecl")


class Node:
    def __init__(self, text, file):
        self.kind, _, self.text = text.partition(" ")
        self.address = self.text.split(" ")[0]
        self.file = file
        self.children = []

    def name(self):
        """The last word before its type."""
        return re.sub(r" definition$", "", self.text.split(" '")[0]).split(" ")[-1]

    def values(self):
        return [child for child in self.children if child.kind == "EnumConstantDecl"]

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()


def parse(dump):
    """Clang draws a tree, and names a file only where that changes."""
    root = Node("root", "")
    path, file = [root], ""
    for line in dump.splitlines():
        text = line.lstrip("|`- ")
        if not text or text.startswith("Dumping "):
            continue
        file = [file, *re.findall(r"(/[^<>:,']+):\d+:\d+", text.split(" '")[0])][-1]
        del path[(len(line) - len(text)) // 2 + 1:]
        path[-1].children.append(Node(text, file))
        path.append(path[-1].children[-1])
    return root


def public_members(scope, prefix):
    """Each public function, field and last value of an enum in a namespace or a class, by its full name."""
    is_public = " class " not in scope.text
    for node in scope.children:
        if node.kind == "AccessSpecDecl":
            is_public = node.text.endswith("public")
        elif not is_public or " implicit " in node.text or not node.file.startswith(str(PUBLIC)):
            continue
        elif node.kind in ("NamespaceDecl", "CXXRecordDecl") and node.name() != "detail":
            yield from public_members(node, f"{prefix}{node.name()}::")
        elif node.kind == "EnumDecl":
            # C's constants are tied to the last value, so a new one shows up here.
            yield f"{prefix}{node.name()}::{node.values()[-1].name()}", node.values()[-1]
        elif node.kind == "FieldDecl" or (node.kind in FUNCTIONS and " operator" not in node.text):
            yield prefix + node.name(), node


def used_addresses(root, fields_by_struct):
    """What the sources name, and the fields that their braces give values to."""
    used = set()
    for node in root.walk():
        if node.file.startswith(str(PUBLIC)):
            continue
        if node.kind in ("MemberExpr", "DeclRefExpr"):
            used.update(re.findall(r"0x[0-9a-f]+", node.text))
        elif node.kind == "InitListExpr":
            struct = node.text.split("'")[-2].removeprefix("const ").removeprefix("tactus::")
            fields = fields_by_struct.get(struct, [])
            for field, value in zip(reversed(fields), reversed(node.children)):
                if not is_left_out(value):
                    used.add(field)
    return used


def is_left_out(value):
    if value.kind == "InitListExpr":
        return all(map(is_left_out, value.children))
    if value.kind in ("CXXBindTemporaryExpr", "ExprWithCleanups"):
        return is_left_out(value.children[0])
    is_default_made = value.kind == "CXXConstructExpr" and not value.children
    return is_default_made or value.kind in ("CXXDefaultInitExpr", "ImplicitValueInitExpr")


def names_with_no_c_form(more_code=""):
    includes = "".join(f'#include "{file}"\n' for file in [*sorted(PUBLIC.rglob("*.hpp")), *SOURCES])
    # The filter takes "tactus" and "anonymous", and leaves out most of the standard library.
    command = ["clang++", "-std=c++20", "-w", "-fsyntax-only", "-fno-color-diagnostics", '-DTACTUS_VERSION=""',
               "-Xclang", "-ast-dump", "-Xclang", "-ast-dump-filter=us", "-xc++", "-",
               *(f"-I{ROOT / folder}" for folder in ("include", "capi", "src"))]
    root = parse(subprocess.check_output(command, input=includes + more_code, text=True))
    members = [member for scope in root.children if scope.name() == "tactus" for member in public_members(scope, "")]
    fields_by_struct = {}
    for name, node in members:
        if node.kind == "FieldDecl":
            fields_by_struct.setdefault(name.rpartition("::")[0], []).append(node.address)
    used = used_addresses(root, fields_by_struct)
    return sorted({name for name, node in members if node.address not in used})


def excuses():
    lines = (Path(__file__).parent / "only_in_cpp.txt").read_text().splitlines()
    return [pattern for line in lines if not line.startswith("#") for pattern in line.split()]


class Completeness(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        # These stand for what a later change might add, to show that the check can fail.
        addition = "namespace tactus { struct New { int field; void call(); enum class Kind { old, added }; }; }"
        cls.missing = names_with_no_c_form(f'#line 1 "{PUBLIC}/new.hpp"\n{addition}')

    def test_all_that_is_public_has_a_c_form(self):
        patterns = excuses()
        unexplained = [name for name in self.missing if not any(fnmatch.fnmatchcase(name, each) for each in patterns)]
        self.assertEqual(unexplained, ["New::Kind::added", "New::call", "New::field"])

    def test_each_excuse_is_still_needed(self):
        self.assertEqual([pattern for pattern in excuses() if not fnmatch.filter(self.missing, pattern)], [])


if __name__ == "__main__":
    if not shutil.which("clang++"):
        print("Skipped: clang++ is not installed.")
        sys.exit(77)
    unittest.main()
