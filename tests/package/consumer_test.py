"""Builds the examples outside the tree, in each way that a user can take Tactus, and runs them.

Usage: consumer_test.py BUILD_FOLDER installed|subdirectory|fetched|vcpkg|conan
"""

import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import mock_managers

ROOT = Path(__file__).resolve().parents[2]
PACK = ROOT / "tests" / "determinism" / "mannequin-v1.tactus"
QUICK = ["-DCMAKE_UNITY_BUILD=ON"]
if shutil.which("clang++"):
    # It builds the unoptimised runtime much faster than GCC.
    QUICK.append("-DCMAKE_CXX_COMPILER=clang++")
RUNTIME_ALONE = ["-DTACTUS_BUILD_TOOLS=OFF", *QUICK]
SKIPPED = 77


def run(*command):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{command}:\n{result.stdout}")
    return result.stdout


def expect(output, part):
    if part not in output:
        sys.exit(f"{output}\nIt lacks: {part}")


def build_and_run(folder, example, program, *options):
    source = shutil.copytree(ROOT / "examples" / example, folder / example)
    run("cmake", "-G", "Ninja", "-S", source, "-B", source / "build", *options)
    run("cmake", "--build", source / "build", "--target", program, "--parallel", str(os.cpu_count()))
    return run(source / "build" / program, PACK)


def check_walker(folder, *options):
    expect(build_and_run(folder, "cpp", "walker", *options), "Run has a share of 0.625")


def check_installed(build, folder):
    run("cmake", "--install", build, "--prefix", folder / "first")
    prefix = (folder / "first").rename(folder / "moved here")
    expect(run(prefix / "bin" / "tactus", "info", PACK), "18 joints")
    check_walker(folder, f"-DCMAKE_PREFIX_PATH={prefix}")
    strict = "-DCMAKE_C_FLAGS=-std=c99 -Wall -Wextra -Wpedantic -Werror"
    duel = build_and_run(folder, "c", "duel", f"-DCMAKE_PREFIX_PATH={prefix}", strict)
    expect(duel, "client, tick 61: loop\nThe poses agree, and the ray hits.")
    run(build / "bin" / "tactus-sample", folder)
    run("cmake", "--build", folder / "c" / "build", "--target", "troop")
    expect(run(folder / "c" / "build" / "troop", folder / "mannequin.glb"), "1.6 m up.\nThe last soldier blends 2")
    # As a binding would: by its path, with nothing else loaded.
    ctypes.CDLL(str(next(prefix.rglob("libtactus_bake.so"))))


def check_fetched(folder):
    if not shutil.which("git") or not (ROOT / ".git").exists():
        print("Skipped: this is not a git checkout.")
        sys.exit(SKIPPED)
    commit = run("git", "-C", ROOT, "rev-parse", "HEAD").strip()
    check_walker(folder, f"-DTACTUS_GIT_URL={ROOT.as_uri()}", f"-DTACTUS_GIT_TAG={commit}", *RUNTIME_ALONE)


def check_manager(manager, folder):
    """Builds and installs everything on a mock of the manager's packages. The example needs them too."""
    if not (mock_managers.SYSTEM_LIBRARIES / "libdraco.so").exists():
        print("Skipped: the mocks are made of Debian's libraries.")
        sys.exit(SKIPPED)
    options = [*mock_managers.cmake_options(manager, folder), *QUICK]
    build, prefix = folder / "build", folder / "installed"
    run("cmake", "-G", "Ninja", "-S", ROOT, "-B", build, "-DTACTUS_BUILD_TESTS=OFF", *options)
    run("cmake", "--build", build)
    run(build / "bin" / "tactus-sample", folder)
    run(build / "bin" / "tactus", "bake", folder / "robot.glb", "-o", folder / "robot.tactus")
    run("cmake", "--install", build, "--prefix", prefix)
    check_walker(folder, f"-Dtactus_ROOT={prefix}", *options)


def main(build, way):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if way == "installed":
            check_installed(Path(build), folder)
        elif way == "subdirectory":
            # With the importers it is slow to build, but configuring shows whether the parent can link it.
            run("cmake", "-G", "Ninja", "-S", ROOT / "examples/cpp", "-B", folder / "whole", f"-DTACTUS_FOLDER={ROOT}")
            check_walker(folder, f"-DTACTUS_FOLDER={ROOT}", *RUNTIME_ALONE)
        elif way == "fetched":
            check_fetched(folder)
        else:
            check_manager(way, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
