"""Bakes a model, and runs godot/showcase with it as a server and a client. scripts/demo calls this."""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from projects import Project

GODOT_FOLDER = Path(__file__).resolve().parent.parent
START_SECONDS = 120
TOUR_SECONDS = 600


def borrow_examples(folder: Path) -> None:
    """The showcase's creature and tiles are theirs."""
    examples = GODOT_FOLDER / "examples"
    shutil.copytree(examples / "beetles" / "beetle", folder / "beetle")
    (folder / "voxels").mkdir()
    for script in ("mesher.gd", "sample_game.gd"):
        shutil.copy(examples / "voxels" / script, folder / "voxels")


def run_program(*command: str | Path) -> str:
    """If it fails, it has said why."""
    result = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", errors="replace", check=False)
    if result.returncode != 0:
        sys.exit(1)
    return result.stdout


def find_model(path: Path) -> Path:
    """A folder stands for the first model in it."""
    if not path.is_dir():
        return path
    files = sorted(file for file in path.rglob("*") if file.is_file())
    for ending in (".glb", ".gltf", ".geo.json", ".bbmodel"):
        for file in files:
            if file.name.lower().endswith(ending):
                return file
    sys.exit(f"{path}: there is no .glb, .gltf, .geo.json or .bbmodel file in this folder")


def is_bedrock(model: Path) -> bool:
    return model.suffix.lower() in (".json", ".bbmodel")


def bake(build: Path, model: Path, pack: Path) -> list[str]:
    """Returns the pack's joints."""
    tactus = build / "bin" / "tactus"
    companions = ["--companions"] if is_bedrock(model) else []
    run_program(tactus, "bake", "--crowd", "bone", "-o", pack, *companions, "--", model)
    info = json.loads(run_program(tactus, "info", pack, "--json"))
    if not info["clips"]:
        sys.exit(f"{model}: it has no animations to show")
    return list(info["joints"])


@contextmanager
def running(command: list[str], **options: Any) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def start_screen(processes: ExitStack, resolution: str) -> str:
    """Returns the name of a display that nobody sees."""
    if not shutil.which("Xvfb"):
        sys.exit("There is no display, and no Xvfb to stand in for one.")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{resolution}x24"]
    screen = processes.enter_context(running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
    assert screen.stdout
    return ":" + (screen.stdout.readline().strip() or sys.exit("Xvfb did not start."))


def start_server(processes: ExitStack, project: Project) -> list[str]:
    """Returns its ports."""
    command = project.command("--headless", "--no-header")
    server = processes.enter_context(running(command, env=project.environment(), stdout=subprocess.PIPE))
    assert server.stdout
    # After a script's error the engine runs on, and says nothing.
    watchdog = threading.Timer(START_SECONDS, server.terminate)
    processes.callback(watchdog.cancel)
    watchdog.start()
    for line in server.stdout:
        if line.startswith("LISTENING "):
            watchdog.cancel()
            return line.split()[1:]
    sys.exit("The server did not start.")


def play(project: Project, is_tour: bool, resolution: str) -> int:
    with ExitStack() as processes:
        environment = project.environment()
        window = []
        if is_tour:
            environment["DISPLAY"] = start_screen(processes, resolution)
            window = ["--display-driver", "x11", "--resolution", resolution, "--position", "0,0"]
        ports = start_server(processes, project)
        command = project.command("--no-header", "--audio-driver", "Dummy", *window, "--", *ports)
        client = processes.enter_context(running(command, env=environment))
        try:
            client.wait(TOUR_SECONDS if is_tour else None)
        except subprocess.TimeoutExpired:
            sys.exit(f"The client had not finished after {TOUR_SECONDS} s.")
    return client.returncode


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("godot", type=Path)
    parser.add_argument("build", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("model", type=Path, nargs="?")
    parser.add_argument("--crowd", type=int, default=10_000)
    parser.add_argument("--tour", action="store_true", help="work the controls under Xvfb, and exit")
    parser.add_argument("--ticks", type=int, default=300, help="how long a tour watches the usual link")
    parser.add_argument("--resolution", default="1600x900", help="of a tour's screenshot")
    parser.add_argument("--end-cut", action="store_true", help="end a tour with the link cut, so that it fails")
    return parser.parse_args()


def main() -> int:
    # Leaving by an exception ends the other processes too.
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda caught, _frame: sys.exit(128 + caught))
    arguments = read_arguments()
    build, output = arguments.build.resolve(), arguments.output.resolve()
    addon = build / "addons" / "tactus"
    project = Project.stage(arguments.godot, GODOT_FOLDER / "showcase", addon, output / "project")
    borrow_examples(project.folder)
    screenshot = output / "showcase.png"
    if arguments.model is None:
        run_program(build / "bin" / "tactus-sample", output)
    model = find_model(arguments.model or output / "robot.glb")
    options = {
        "joints": bake(build, model, project.folder / "model.tactus"),
        "model": os.path.abspath(model),
        "is_gltf": not is_bedrock(model),
        "is_sample": arguments.model is None,
        "crowd": arguments.crowd,
        "ticks": arguments.ticks,
        "ends_cut": arguments.end_cut,
        "screenshot": str(screenshot) if arguments.tour else "",
    }
    (project.folder / "options.json").write_text(json.dumps(options), encoding="utf-8")
    return 0 if play(project, arguments.tour, arguments.resolution) == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
