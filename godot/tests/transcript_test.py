"""The judge of the other tests must be able to fail them."""

import unittest

from transcript import faults_in


class TranscriptTest(unittest.TestCase):
    def test_a_quiet_run_passes(self):
        self.assertEqual(faults_in("Godot Engine\nTEST a\nFINISHED\n"), [])

    def test_an_announced_error_passes_once(self):
        once = "TEST a\nEXPECT no such node\nERROR: Player: no such node\n"
        self.assertEqual(faults_in(once + "FINISHED"), [])
        self.assertEqual(len(faults_in(once + "ERROR: Player: no such node\nFINISHED")), 1)

    def test_each_kind_of_fault_is_found(self):
        for fault in [
            "SCRIPT ERROR: Invalid call",
            "\x1b[1;31mERROR:\x1b[0m in color",
            "WARNING: something",
            "FAIL line 3: 1, and not 2",
            "EXPECT what never comes",
        ]:
            self.assertEqual(len(faults_in(f"TEST a\n{fault}\nFINISHED")), 1, fault)

    def test_a_leak_at_exit_and_an_early_end_are_faults(self):
        self.assertEqual(len(faults_in("FINISHED\nWARNING: ObjectDB instances leaked")), 1)
        self.assertEqual(faults_in("TEST a\n"), ["a: it never finished"])


if __name__ == "__main__":
    unittest.main()
