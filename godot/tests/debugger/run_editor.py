"""Has the editor run a server and a client under the Tactus debugger. With --pictures it does so on a screen."""

import argparse
import os
import shutil
import socket
from pathlib import Path

from run import TESTS, enable_check_plugin, free_port, on_screen
from projects import Project
from transcript import require

# What Debug, Customize Run Instances saves.
INSTANCES = """[debug_options]

multiple_instances_enabled=true
run_instance_count=2
run_instances_config=Array[Dictionary]([
{"arguments": "--headless -- host", "features": "", "override_args": false, "override_features": false},
{"arguments": "--headless -- join", "features": "", "override_args": false, "override_features": false}])
"""


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("godot", type=Path)
    parser.add_argument("build", type=Path)
    parser.add_argument("--pictures", action="store_true")
    options = parser.parse_args()
    build = options.build.resolve()
    folder = build / "godot" / "tests" / "debugger"
    project = Project.stage(options.godot, Path(__file__).parent, build / "addons" / "tactus", folder)
    shutil.copytree(TESTS / "project" / "support", folder / "support")
    shutil.move(folder / "check", folder / "addons")
    enable_check_plugin(project)
    (folder / ".godot" / "editor").mkdir()
    (folder / ".godot" / "editor" / "project_metadata.cfg").write_text(INSTANCES, encoding="utf-8")

    os.environ["TACTUS_PORT"] = free_port()
    editor = ["--editor", "--debug-server", f"tcp://127.0.0.1:{free_port(socket.SOCK_STREAM)}"]
    if options.pictures:
        require(on_screen(project, *editor, "--resolution", "1400x900", "--position", "0,0"))
        print(f"The screenshots are in {folder / '.godot'}")
    else:
        require(project.run(*editor))


if __name__ == "__main__":
    main()
