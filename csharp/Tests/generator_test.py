"""Tests that the generator follows a change to the headers, and stops at C that it does not know."""

import tempfile
import unittest
from pathlib import Path

from c_headers import HeaderError, read_interface
from generate import Writer


def generate(header):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "tactus").mkdir()
        (Path(folder) / "tactus" / "tactus.h").write_text(header, encoding="utf-8")
        return Writer(read_interface(Path(folder))).file()


class Generator(unittest.TestCase):
    def test_a_function_keeps_its_types_and_its_comment(self):
        code = generate("""
            typedef int64_t tactus_tick;
            /* True if a < b,
             * or else false. */
            TACTUS_API uint32_t tactus_new(const char* const* names, size_t count, tactus_tick* out);""")
        self.assertIn("<summary>True if a &lt; b, or else false.</summary>", code)
        self.assertIn("uint tactus_new(byte** @names, UIntPtr @count, long* @out);", code)

    def test_what_it_does_not_know_is_not_left_out(self):
        for header in ["TACTUS_API bool tactus_new(void);",
                       "TACTUS_API long long tactus_new(void);",
                       "typedef struct s { int32_t bits : 3; } s;",
                       "typedef struct s { float* a, b; } s;",
                       "typedef union u { float a; } u;",
                       "enum { TACTUS_A = 1 << 2 };",
                       "#define TACTUS_HALF 0.5"]:
            with self.subTest(header=header), self.assertRaises(HeaderError):
                generate(header)
