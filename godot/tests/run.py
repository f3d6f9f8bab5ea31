"""Runs one of the tests that need the engine. CTest calls this; see CMakeLists.txt."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from projects import Project
from transcript import faults_in

TESTS = Path(__file__).parent
EXAMPLE = TESTS.parent / "examples" / "fighter"
SKIPPED = 77


def require(result, finishes=True):
    output = result.stdout if finishes else result.stdout + "\nFINISHED"
    faults = faults_in(output)
    if result.returncode != 0:
        faults.append(f"exit status {result.returncode}")
    if faults:
        sys.exit("\n".join([result.stdout, "Faults:", *faults]))
    print(*[line for line in output.splitlines() if line.startswith(("TEST", "SKIP"))], sep="\n")
    return output


def stage(options, source):
    folder = options.build / "godot" / "tests" / "-".join([options.test, *options.words[:1]])
    return Project.stage(options.godot, source, options.build / "addons" / "tactus", folder)


def run_suite(options):
    project = stage(options, TESTS / "project")
    os.environ["TACTUS_PROGRAMS"] = str(options.build / "bin")
    require(project.run("--script", "res://run_suite.gd", "--", *options.words))


def main():
    tests = {"suite": run_suite}
    parser = argparse.ArgumentParser()
    parser.add_argument("godot", type=Path)
    parser.add_argument("build", type=Path)
    parser.add_argument("test", choices=tests)
    parser.add_argument("words", nargs="*", help="a suite, and a word in the names of its tests")
    parser.add_argument("--template", default="")
    options = parser.parse_args()
    options.build = options.build.resolve()
    tests[options.test](options)


if __name__ == "__main__":
    main()
