"""Runs both halves of the crowd benchmark, and prints their figures. scripts/bench calls this."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from figures import print_figures, read_figures, require
from projects import Project
from run import find_character


def offer_software_drivers(template: Path) -> None:
    """Those that scripts/install-godot unpacks beside the template, for a machine with no others."""
    prefix = template.parent.parent
    for driver in prefix.glob("share/vulkan/icd.d/lvp_icd*.json"):
        os.environ.setdefault("VK_ADD_DRIVER_FILES", str(driver))
    for folder in prefix.glob("lib/*/dri"):
        os.environ.setdefault("LIBGL_DRIVERS_PATH", str(folder))


def draw(options: argparse.Namespace, character: Path) -> dict[str, float]:
    build: Path = options.build
    source = Path(__file__).parent / "crowd"
    project = Project.stage(Path(options.godot), source, build / "addons/tactus", build / "godot/bench-crowd")
    shutil.copy(character, project.folder / "character.glb")
    require(project.run("--import"), "import")
    game, exported = project.export(Path(options.template))
    require(exported, "export")

    # With a fixed rate, every frame has one tick, however long it takes.
    command = [str(game), "--audio-driver", "Dummy", "--fixed-fps", "60", "--rendering-method", options.renderer]
    if "DISPLAY" not in os.environ and "WAYLAND_DISPLAY" not in os.environ:
        command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24", *command]
    offer_software_drivers(Path(options.template))
    output = require(project.run_command(command, timeout=3600), "run")
    figures = read_figures(output)
    adapter = output.split("ADAPTER ")[1].splitlines()[0]
    label = " This is software rendering, which says little about a GPU." * int(figures["software_rendering"])
    print(f"Drawn with {options.renderer} on {adapter}.{label}", file=sys.stderr)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench crowd", usage="%(prog)s [--json] [--renderer NAME]")
    for name in ("godot", "template"):
        parser.add_argument(name, help=argparse.SUPPRESS)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--renderer", choices=["forward_plus", "mobile", "gl_compatibility"], default="forward_plus")
    options = parser.parse_args()

    character = find_character(options.build, "Fox")
    program = [options.build / "bin" / "tactus-bench-crowd", character]
    figures = json.loads(require(subprocess.run(program, stdout=subprocess.PIPE, text=True, check=False), "culling"))
    if options.godot and options.template:
        figures |= draw(options, character)
    else:
        print("There is no Godot 4 with its release template, so nothing is drawn.", file=sys.stderr)
    print_figures(figures, options.json)


if __name__ == "__main__":
    main()
