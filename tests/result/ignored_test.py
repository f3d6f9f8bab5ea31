"""Compiles files that ignore failures. Usage: ignored_test.py CXX_COMPILER EXPECTED_INCLUDE_FOLDER"""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

COMPILER = sys.argv.pop(1)
EXPECTED_INCLUDE = sys.argv.pop(1)
FOLDER = Path(__file__).resolve().parent
INCLUDES = ["-I", FOLDER.parents[1] / "include", "-idirafter", EXPECTED_INCLUDE]


def compile_text(text, language):
    command = [COMPILER, *language, "-fsyntax-only", "-Wpedantic", "-Werror", *INCLUDES, "-"]
    return subprocess.run(command, input=text, env=os.environ | {"LC_ALL": "C"}, capture_output=True, text=True,
                          check=False)


class IgnoringAFailure(unittest.TestCase):
    def check(self, file, *language):
        lines = (FOLDER / file).read_text(encoding="utf-8").splitlines()
        marked = [number for number, line in enumerate(lines, 1) if line.endswith("// ignored")]
        refused = compile_text("\n".join(lines) + "\n", language)
        self.assertNotEqual(refused.returncode, 0)
        reported = re.findall(r"^<stdin>:(\d+):\d+: error: ignoring .*unused-result", refused.stderr, re.MULTILINE)
        self.assertEqual(list(map(int, reported)), marked, refused.stderr)

        control = compile_text("".join(f"{line}\n" for line in lines if not line.endswith("// ignored")), language)
        self.assertEqual(control.returncode, 0, control.stderr)

    def test_a_result_in_cpp(self):
        self.check("ignored.cpp", "-x", "c++", "-std=c++20")

    def test_a_status_in_c(self):
        self.check("ignored.c", "-x", "c", "-std=c99")


if __name__ == "__main__":
    unittest.main()
