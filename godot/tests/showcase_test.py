"""Runs the showcase's scripted duel, which makes its own checks, and then reads its report. CTest calls this."""

import shutil
import subprocess
import sys
from pathlib import Path

import showcase
from transcript import SKIPPED, require

BEETLE = Path(__file__).parents[1] / "examples" / "beetles" / "beetle"


def tour(godot, build, *arguments):
    folder = Path(build) / "godot" / "tests" / "showcase"
    small = ["--tour", "--resolution=640x360"]
    command = [sys.executable, "-B", showcase.__file__, *small, godot, build, folder, *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", check=False)


def figures_of(result):
    output = require(result, finishes=False)
    print(output)
    return {line[:12].strip(": "): line[12:].split() for line in output.splitlines()}


def check_duel(godot, build):
    figures = figures_of(tour(godot, build, "--crowd=300", "--hits=12"))
    assert int(figures["Hits"][0]) >= 12 and int(figures["Rewinding"][0]) > 0
    assert figures["Verdict"] == ["Checksums", "agree"] and figures["Cut link"][0] == "Differing"
    assert figures["Checksums"] == ["agree"] and figures["Crowd"][0] == "300"
    assert "Backflip," in figures["Clips"] and figures["Hit shapes"][0] == "16"
    assert 70 < float(figures["Latency"][0]) < 90 and 4 < float(figures["Loss"][0].rstrip("%")) < 18
    assert 0 < int(figures["Bytes/s"][0]) < 20_000
    # A blank picture would be a fraction of this.
    assert Path(" ".join(figures["Screenshot"])).stat().st_size > 50_000


def check_own_models(godot, build):
    # Its clips are Molang, and most have no length.
    assert "animation.beetle.fly," in figures_of(tour(godot, build, BEETLE, "--crowd=20", "--hits=0"))["Clips"]

    refused = tour(godot, build, __file__)
    assert refused.returncode == 1 and "showcase_test.py: " in refused.stdout, refused.stdout


def main():
    if not shutil.which("Xvfb"):
        print("Skipped: there is no Xvfb.")
        sys.exit(SKIPPED)
    check_duel(*sys.argv[1:])
    check_own_models(*sys.argv[1:])


if __name__ == "__main__":
    main()
