"""Adds the figures from Godot to those of tactus-bench-net. scripts/bench calls this."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from figures import print_figures, read_figures, require
from projects import Project


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench net", usage="%(prog)s [--json]")
    parser.add_argument("godot", help=argparse.SUPPRESS)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()

    build: Path = options.build
    figures: dict[str, float] = json.loads(subprocess.check_output([build / "bin/tactus-bench-net", "--json"]))
    if options.godot:
        source = Path(__file__).parent / "net"
        project = Project.stage(Path(options.godot), source, build / "addons/tactus", build / "godot/bench-net")
        output = require(project.run("--script", "res://traffic.gd"), "run in Godot")
        if "ERROR" in output:
            sys.exit(output)
        figures |= read_figures(output)
    else:
        print("There is no Godot, so MultiplayerSynchronizer is left out.", file=sys.stderr)
    print_figures(figures, options.json)


if __name__ == "__main__":
    main()
