"""Runs a test of tiles that needs the engine. Usage: run.py GODOT BUILD TEST [RENDERER [WORD]]"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from projects import Project
from transcript import SKIPPED, require

HERE = Path(__file__).parent
GODOT_FOLDER = HERE.parents[1]


def on_screen(project: Project, renderer: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    if not shutil.which("xvfb-run"):
        print("Skipped: there is no xvfb-run.")
        sys.exit(SKIPPED)
    engine = project.command("--audio-driver", "Dummy", "--rendering-method", renderer, *arguments)
    # Compiling shaders in software takes minutes on a busy machine.
    result = project.run_command(["xvfb-run", "--auto-servernum", *engine], timeout=900)
    banner = {"forward_plus": "- Forward+ -", "mobile": "Mobile -", "gl_compatibility": "- Compatibility -"}
    if banner[renderer] not in result.stdout:
        sys.exit(f"{result.stdout}\nThe engine did not start with the {renderer} renderer.")
    return result


def add_suites(project: Project) -> None:
    shutil.copytree(HERE.parent / "project" / "support", project.folder / "support", dirs_exist_ok=True)
    shutil.copy(HERE.parent / "project" / "run_suite.gd", project.folder)
    for folder in ("suites", "support"):
        shutil.copytree(HERE / folder, project.folder / folder, dirs_exist_ok=True)


def main(godot: str, build_folder: str, test: str, renderer: str = "", *words: str) -> None:
    build = Path(build_folder).resolve()
    source = GODOT_FOLDER / "examples" / "voxels" if test == "wall" else HERE.parent / "project"
    folder = build / "godot" / "tests" / f"tiles-{test}-{renderer}".rstrip("-")
    project = Project.stage(Path(godot), source, build / "addons" / "tactus", folder)
    add_suites(project)
    os.environ["TACTUS_PROGRAMS"] = str(build / "bin")
    # Mesa would take longer to optimise the shaders than to run them.
    os.environ["GALLIVM_PERF"] = "nopt"
    suite = ["--script", "res://run_suite.gd", "--", test, *words]
    if test == "wall":
        settings = folder / "project.godot"
        text = settings.read_text(encoding="utf-8")
        # The example must run with its own strict settings, but the suite's base class has no types.
        require(project.run("--quit-after", "2"), finishes=False)
        settings.write_text(text.replace("untyped_declaration=2", "untyped_declaration=0"), encoding="utf-8")
        require(on_screen(project, renderer, *suite))
        print(f"The screenshots are in {folder / '.godot'}")
    elif renderer:
        require(on_screen(project, renderer, "--resolution", "64x64", *suite))
    else:
        require(project.run(*suite))


if __name__ == "__main__":
    main(*sys.argv[1:])
