"""Checks that scripts/lint-extensions finds each kind of extension, and lets standard code pass."""

import subprocess
import tempfile
import unittest
from pathlib import Path

LINT = Path(__file__).resolve().parents[2] / "scripts" / "lint-extensions"


def passes(name: str, code: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / name
        file.parent.mkdir(parents=True)
        file.write_text(code + "\n", encoding="utf-8")
        return subprocess.run([LINT, folder], capture_output=True, check=False).returncode == 0


class ExtensionsTest(unittest.TestCase):
    def test_an_extension_passes_only_in_its_header(self) -> None:
        for code in ("__int128 a;", "__builtin_trap();", "[[nodiscard, gnu::cold]] int f();", "#pragma GCC unroll 4",
                     "__declspec(noinline) int f();", 'asm("");', "#include <immintrin.h>", "#ifdef _MSC_VER"):
            with self.subTest(code):
                self.assertFalse(passes("src/compiler.hpp", code))
                self.assertTrue(passes("include/tactus/math/compiler.hpp", code))

    def test_standard_code_passes(self) -> None:
        self.assertTrue(passes("src/a.hpp", "#pragma once\n#ifdef __cplusplus\n[[nodiscard]] std::size_t f();"))


if __name__ == "__main__":
    unittest.main()
