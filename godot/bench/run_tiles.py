"""Exports the benchmark of tiles, runs it in a window and prints its figures. scripts/bench calls this."""

import argparse
import os
import sys
from pathlib import Path

from figures import print_figures, read_figures, require
from projects import Project


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench tiles")
    for name in ("godot", "template", "build"):
        parser.add_argument(name, type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--renderer", choices=["forward_plus", "mobile", "gl_compatibility"],
                        default="gl_compatibility")
    parser.add_argument("--size", metavar="WxH", help="of the picture: 1600x900, or 320x180 in software")
    options = parser.parse_args()

    build: Path = options.build
    source = Path(__file__).parent / "tiles"
    project = Project.stage(options.godot, source, build / "addons/tactus", build / "godot/bench-tiles")
    require(project.run("--import"), "import")
    game, exported = project.export(options.template)
    require(exported, "export")

    screen = [] if os.environ.get("DISPLAY") else ["xvfb-run", "--auto-servernum"]
    engine = [str(game), "--audio-driver", "Dummy", "--rendering-method", options.renderer]
    size = ["--", options.size] if options.size else []
    output = require(project.run_command(screen + engine + size, timeout=1800), "run")
    print(*[line for line in output.splitlines() if "Using Device" in line], file=sys.stderr)
    print_figures(read_figures(output), options.json)


if __name__ == "__main__":
    main()
