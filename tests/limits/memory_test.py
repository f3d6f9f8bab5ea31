"""Runs each command with too little memory. Usage: memory_test.py TACTUS

A run must give just what it gives with plenty, or else the one message and nothing more.
"""

import json
import resource
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

from forged_files import animated_gltf, drawn_gltf, png

TACTUS = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).resolve().parents[2]
MANNEQUIN = ROOT / "tests" / "determinism" / "mannequin-v1.tactus"
TILES = ROOT / "tests" / "compatibility" / "v1" / "tiles.tactus"
MESSAGE = "tactus: there is not enough memory\n"
PLENTY = 256 << 20
PAGE = 4096
CAPS_IN_A_SWEEP = 12


@dataclass
class Outcome:
    status: int
    output: str
    errors: str
    files: dict


def run(folder, cap, *arguments):
    def apply_cap():
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))

    (folder / "out").mkdir()
    (folder / "out" / "a.tactus").write_text("old")
    result = subprocess.run([TACTUS, *arguments], cwd=folder, preexec_fn=apply_cap, capture_output=True, text=True,
                            check=False)
    files = {file.name: file.read_bytes() for file in (folder / "out").iterdir()}
    shutil.rmtree(folder / "out")
    errors = [line for line in result.stderr.splitlines(True) if not line.startswith(("Baking: ", "Serving on "))]
    return Outcome(result.returncode, result.stdout, "".join(errors), files)


def least_cap(is_enough, low, high, precision):
    while high - low > precision:
        middle = (low + high) // 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return high


class OutOfMemory(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))

        # With less, the system's loader fails before any of the program has run.
        def starts(cap):
            outcome = run(cls.folder, cap, "--version")
            return outcome.status == 0 or outcome.errors == MESSAGE

        cls.floor = least_cap(starts, 4 << 20, PLENTY, PAGE) + 16 * PAGE

    def write(self, file, contents):
        (self.folder / file).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return file

    def sweep(self, *arguments):
        """Tries caps from the least that starts the program to the least that it succeeds with."""
        whole = run(self.folder, PLENTY, *arguments)
        refused = Outcome(1, "", MESSAGE, {"a.tactus": b"old"})
        self.assertNotEqual(whole.errors, MESSAGE)

        def is_enough(cap):
            outcome = run(self.folder, cap, *arguments)
            self.assertTrue(outcome in (whole, refused),
                            f"with {cap} bytes: status {outcome.status}, {outcome.errors[:300]!r}, "
                            f"{len(outcome.output)} bytes of output, files {list(outcome.files)}")
            return outcome == whole

        high = self.floor + (1 << 20)
        while not is_enough(high):
            high += high - self.floor
        enough = least_cap(is_enough, self.floor, high, 16 * PAGE)
        results = [is_enough(cap) for cap in range(self.floor, enough, (enough - self.floor) // CAPS_IN_A_SWEEP)]
        self.assertIn(False, results)
        return whole

    def succeeds(self, *arguments):
        whole = self.sweep(*arguments)
        self.assertEqual(whole.status, 0, whole.errors)
        return whole

    def bakes(self, file, contents, *more):
        self.succeeds("bake", self.write(file, contents), *more, "-o", "out/a.tactus")

    def test_starting(self):
        self.succeeds("--help")
        near_floor = [run(self.folder, self.floor + step * 8 * PAGE, "--version") for step in range(-8, 8)]
        self.assertNotIn("bad_alloc", "".join(outcome.errors for outcome in near_floor))

    def test_baking_gltf(self):
        self.bakes("a.gltf", animated_gltf(range(3), joints=300, extras=[[0]] * 4000))
        self.bakes("b.gltf", drawn_gltf(1, 300), "--crowd=vertex", "--crowd-frame-rate=4")

    def test_baking_bedrock(self):
        self.succeeds("bake", ROOT / "tests" / "bedrock" / "imp", "-o", "out/a.tactus")

    def test_baking_pictures(self):
        self.bakes("a.png", png(16384, 8))
        self.bakes("a.tga", struct.pack("<3B9x2H2B", 0, 0, 2, 384, 384, 32, 0) + bytes(4 * 384 * 384))

    def test_no_tile_is_left_out(self):
        self.write("b.png", png(256, 512))
        nodes = {"small": {"tiles": ["[fill:1x1:red"]}, "large": {"tiles": ["b.png"]}}
        self.bakes("nodes.json", json.dumps({"nodes": nodes}))

    def test_baking_xml(self):
        self.write("c.png", png(4, 4))
        self.bakes("c.tsx", '<tileset name="c" tilewidth="4" tileheight="4"><image source="c.png"/>'
                   + "<a/>" * 30000 + "</tileset>")

    def test_reading_packs(self):
        self.succeeds("info", MANNEQUIN)
        tile = json.loads(self.succeeds("info", TILES, "--json").output)["tiles"][0]["name"]
        self.succeeds("frame", TILES, "--tile", tile, "--ms", "0,100")

    def test_posing_and_playing(self):
        self.succeeds("pose", MANNEQUIN, "--clip=Walk", "--json", "--tick", ",".join(map(str, range(40))))
        script = self.write("script", "0 play base Walk\n" + "50 queue base Run\n" * 200)
        self.succeeds("play", MANNEQUIN, script, "--until=100", "--json")
        self.succeeds("play", MANNEQUIN, script, "--until=100")

    def test_long_output_is_streamed_whole(self):
        script = self.write("script", f"0 play {'c' * 4000} Walk")
        outcome = run(self.folder, self.floor + (24 << 20), "play", MANNEQUIN, script, "--until=8000", "--json")
        self.assertGreater(len(outcome.output), 24 << 20, outcome.errors)
        self.assertEqual(len(json.loads(outcome.output)["ticks"]), 8001)

    def test_molang_that_needs_a_deep_stack(self):
        self.succeeds("molang", "math.abs(" * 120 + "v.x" + "+v.x" * 800 + ")" * 120)

    def test_networks(self):
        self.succeeds("simulate", MANNEQUIN, "--entities=20", "--clients=1", "--ticks=2")
        self.succeeds("serve", MANNEQUIN, "--host=localhost", "--port=0", "--entities=20", "--ticks=1")

    def test_joining(self):
        # A port of our own, on which nothing answers.
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            whole = self.sweep("join", MANNEQUIN, f"--port={silent.getsockname()[1]}", "--ticks=1")
        self.assertIn("no server has answered", whole.errors)


if __name__ == "__main__":
    unittest.main()
