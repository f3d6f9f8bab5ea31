"""Bakes a model, and runs godot/showcase with it as a server and its clients. scripts/demo calls this."""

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


def import_project(project: Project) -> None:
    """The editor makes scenes of the fighter's models, as it would on opening the project."""
    result = project.run("--import")
    if result.returncode != 0:
        sys.exit(f"{result.stdout}\nGodot could not import the showcase.")


def start_server(processes: ExitStack, project: Project, windows: int, pace: list[str]) -> list[list[str]]:
    """Returns the arguments for each window's client."""
    command = project.command("--headless", "--no-header", *pace)
    server = processes.enter_context(running(command, env=project.environment(), stdout=subprocess.PIPE))
    assert server.stdout
    # After a script's error the engine runs on, and says nothing.
    watchdog = threading.Timer(START_SECONDS, server.terminate)
    processes.callback(watchdog.cancel)
    watchdog.start()
    clients = []
    for line in server.stdout:
        if line.startswith("LISTENING "):
            clients.append(line.split()[1:])
        if len(clients) == windows:
            watchdog.cancel()
            return clients
    sys.exit("The server did not start.")


def start_client(
    processes: ExitStack, project: Project, engine_options: list[str], arguments: list[str], display: str = ""
) -> "subprocess.Popen[str]":
    command = project.command("--no-header", "--audio-driver", "Dummy", *engine_options, "--", *arguments)
    environment = project.environment() | ({"DISPLAY": display} if display else {})
    return processes.enter_context(running(command, env=environment))


def play(project: Project, windows: int) -> int:
    """It ends when the first window is closed."""
    with ExitStack() as processes:
        clients = []
        for side, arguments in enumerate(start_server(processes, project, windows, [])):
            beside = ["--resolution", "944x531", "--position", f"{8 + 960 * side},100"] if windows > 1 else []
            clients.append(start_client(processes, project, beside, arguments))
        clients[0].wait()
    return clients[0].returncode


def tour(project: Project, resolution: str) -> int:
    """Both ends take one tick a frame, as fast as they can."""
    pace = ["--fixed-fps", "60"]
    with ExitStack() as processes:
        display = start_screen(processes, resolution)
        [arguments] = start_server(processes, project, 1, pace)
        window = ["--display-driver", "x11", "--resolution", resolution, "--position", "0,0"]
        client = start_client(processes, project, pace + window, arguments, display)
        try:
            client.wait(TOUR_SECONDS)
        except subprocess.TimeoutExpired:
            sys.exit(f"The client had not finished after {TOUR_SECONDS} s.")
    return client.returncode


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("godot", type=Path)
    parser.add_argument("build", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("model", type=Path, nargs="?")
    parser.add_argument("--crowd", type=int, default=0, help="its size; by default, what suits the graphics adapter")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--two-windows", action="store_true", help="a second window takes the bot's place")
    mode.add_argument("--tour", action="store_true", help="play a scripted duel under Xvfb, and exit")
    parser.add_argument("--hits", type=int, default=20, help="how many a tour lands; 0 leaves out its duel")
    parser.add_argument("--resolution", default="1600x900", help="of a tour's screenshot")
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
    run_program(build / "bin" / "tactus-sample", output)
    for name in ("fighter.glb", "sword.glb"):
        shutil.copy(output / name, project.folder / "fighter")
    windows = 2 if arguments.two_windows else 1
    model = find_model(arguments.model or output / "robot.glb")
    options = {
        "joints": bake(build, model, project.folder / "model.tactus"),
        "model": os.path.abspath(model),
        "is_gltf": not is_bedrock(model),
        "is_sample": arguments.model is None,
        "crowd": arguments.crowd,
        "windows": windows,
        "is_tour": arguments.tour,
        "hits": arguments.hits,
        "screenshot": str(output / "showcase.png"),
    }
    (project.folder / "options.json").write_text(json.dumps(options), encoding="utf-8")
    import_project(project)
    status = tour(project, arguments.resolution) if arguments.tour else play(project, windows)
    return 0 if status == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
