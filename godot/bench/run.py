"""Exports the benchmark project, runs it and prints its figures. scripts/bench calls this."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from figures import print_figures, read_figures, require
from projects import Project


def find_character(build: Path, name: str = "Knight") -> Path:
    if data := os.environ.get("TACTUS_TEST_DATA"):
        return Path(data) / "gltf" / f"{name}.glb"
    print(f"TACTUS_TEST_DATA is not set, so the sample character stands in for {name}.", file=sys.stderr)
    folder = build / "godot" / "sample"
    folder.mkdir(exist_ok=True)
    subprocess.run([build / "bin" / "tactus-sample", folder], stdout=subprocess.DEVNULL, check=True)
    return folder / "mannequin.glb"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench godot", usage="%(prog)s [--json]")
    for name in ("godot", "template", "build"):
        parser.add_argument(name, type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()

    build: Path = options.build
    source = Path(__file__).parent / "project"
    project = Project.stage(options.godot, source, build / "addons/tactus", build / "godot/bench")
    shutil.copy(find_character(build), project.folder / "character.glb")
    require(project.run("--import"), "import")
    game, exported = project.export(options.template)
    require(exported, "export")
    output = require(project.run_command([str(game), "--headless"], timeout=900), "run")
    print_figures(read_figures(output), options.json)


if __name__ == "__main__":
    main()
