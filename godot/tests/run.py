"""Runs one of the tests that need the engine. CTest calls this; see CMakeLists.txt."""

import argparse
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

from docs import manual
from projects import Project
from transcript import SKIPPED, faults_in, require

TESTS = Path(__file__).parent
EXAMPLE = TESTS.parent / "examples" / "fighter"
NETWORK_EXAMPLE = TESTS.parent / "examples" / "parade"
MODEL_EXAMPLE = TESTS.parent / "examples" / "beetles"
FIRST_EXAMPLE = TESTS.parent / "examples" / "first"


def stage(options, source):
    folder = options.build / "godot" / "tests" / "-".join([options.test, *options.words])
    return Project.stage(options.godot, source, options.build / "addons" / "tactus", folder)


def run_suite(options):
    project = stage(options, TESTS / "project")
    os.environ["TACTUS_PROGRAMS"] = str(options.build / "bin")
    # On a busy machine, physics frames would come in bunches, which look like jitter.
    rates = {"attachments": 60, "lag_compensation": 97, "steering": 60, "sync": 60, "trees": 60}
    rate = 60 if options.words[0].startswith("debugger/") else rates.get(options.words[0])
    pace = ["--fixed-fps", str(rate)] if rate else []
    require(project.run(*pace, "--script", "res://run_suite.gd", "--", *options.words))


def skip(reason):
    print(f"Skipped: {reason}.")
    sys.exit(SKIPPED)


def change_settings(project, old, new):
    file = project.folder / "project.godot"
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def enable_check_plugin(project):
    change_settings(project, 'plugin.cfg")', 'plugin.cfg", "res://addons/check/plugin.cfg")')


def stage_example(options, example=EXAMPLE):
    """The tests that join it have no types."""
    project = stage(options, example)
    change_settings(project, "untyped_declaration=2", "untyped_declaration=0")
    return project


def stage_checked_example(options, example=EXAMPLE, check="example"):
    project = stage_example(options, example)
    shutil.copytree(TESTS / "project" / "support", project.folder / "support")
    shutil.copy(TESTS / check / "check.gd", project.folder)
    change_settings(project, "[debug]", '[autoload]\n\nCheck="*res://check.gd"\n\n[debug]')
    require(project.run("--import"), finishes=False)
    return project


def on_screen(project, *arguments):
    if not shutil.which("xvfb-run"):
        skip("there is no xvfb-run")
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24"]
    return project.run_command(screen + project.command("--audio-driver", "Dummy", *arguments))


def run_example(options):
    project = stage_checked_example(options)
    os.environ["TACTUS_SCREENSHOT"] = str(project.folder / ".godot" / "fight.png")
    require(on_screen(project))


def run_export(options):
    if not options.template:
        skip("there is no release template; set GODOT_TEMPLATE")
    project = stage_checked_example(options)

    # A pack file must get into the export too.
    sample = [options.build / "bin" / "tactus-sample", project.folder / ".godot"]
    subprocess.run(sample, stdout=subprocess.DEVNULL, check=True)
    shutil.copy(project.folder / ".godot" / "mannequin.tactus", project.folder)
    os.environ["TACTUS_PACK"] = "res://mannequin.tactus"

    game, exported = project.export(Path(options.template))
    require(exported, finishes=False)
    outputs = [require(project.run()), require(project.run_command([str(game), "--headless"]))]
    checksums = {output.split("CHECKSUM ")[1].split()[0] for output in outputs}
    if len(checksums) != 1:
        sys.exit(f"The export had another fight: {checksums}")


def run_export_of_one_scene(options):
    """Its scene names a pack and a library, and only those name the textures and the sound."""
    if not options.template:
        skip("there is no release template; set GODOT_TEMPLATE")
    project = stage(options, TESTS / "export")
    shutil.copytree(TESTS / "project" / "support", project.folder / "support")
    for step in ("media", "scene"):
        require(project.run("--script", "res://make.gd", "--", step))
        require(project.run("--import"), finishes=False)
    change_settings(project, "[application]", '[application]\n\nrun/main_scene="res://main.tscn"')
    game, exported = project.export(Path(options.template), "res://main.tscn")
    require(exported, finishes=False)
    require(project.run_command([str(game), "--headless"]))


def free_port(kind=socket.SOCK_DGRAM):
    with socket.socket(socket.AF_INET, kind) as probe:
        probe.bind(("127.0.0.1", 0))
        return str(probe.getsockname()[1])


def poses_in(output):
    return dict(line.split()[1:] for line in output.splitlines() if line.startswith("POSE "))


class Peer:
    def __init__(self, project, log, *arguments):
        self.log = project.folder / ".godot" / log
        with self.log.open("wb") as out:
            command = project.command("--headless", "--", *arguments)
            self.process = subprocess.Popen(command, env=project.environment(), stdout=out, stderr=out)

    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, sign):
        deadline = time.monotonic() + 60
        while sign not in self.output():
            if time.monotonic() > deadline:
                sys.exit(f"{self.output()}\nIt never said {sign}.")
            time.sleep(0.1)

    def result(self):
        status = self.process.wait(timeout=120)
        return subprocess.CompletedProcess([], status, self.output())


def run_peers(project, roles):
    """Starts each role once the one before has printed its sign, and returns what each printed."""
    port = free_port()
    peers = []
    try:
        for role, sign in roles:
            peers.append(Peer(project, f"peer{len(peers)}.log", role, port))
            peers[-1].wait_for(sign)
        return [require(peer.result()) for peer in peers]
    finally:
        for peer in peers:
            peer.process.kill()


def run_network(options):
    """A server and two clients, of which the second joins late."""
    project = stage_checked_example(options, NETWORK_EXAMPLE, "network")
    outputs = run_peers(project, [("host", "LISTENING"), ("join", "SETTLED"), ("join", "SETTLED")])
    server, early, late = map(poses_in, outputs)
    if min(map(int, late)) < min(map(int, early)) + 30:
        sys.exit("The second client did not join late.")
    for client in (early, late):
        # On a busy machine, a change may come later than the clients' delay.
        agreed = sum(server.get(tick) == pose for tick, pose in client.items())
        print(f"A client showed the server's scene on {agreed} of {len(client)} ticks.")
        if len(set(client.values())) < 100 or agreed < 0.8 * len(client):
            sys.exit("That is too few.")


def check_in_editor(project, plugin):
    """Opens the real editor, with a plugin that works it."""
    shutil.copytree(plugin, project.folder / "addons" / "check", dirs_exist_ok=True)
    shutil.copytree(TESTS / "project" / "support", project.folder / "support")
    (project.folder / "support" / ".gdignore").touch()
    enable_check_plugin(project)
    require(on_screen(project, "--editor", "--resolution", "1400x900", "--position", "0,0"))
    print(f"The screenshots are in {project.folder / '.godot'}")


def run_editor(options):
    project = stage_example(options)
    require(project.run("--import"), finishes=False)
    check_in_editor(project, TESTS / "editor")


def check_models_without_an_open_editor(options):
    """A build server imports or exports a project in which only a model's animations have changed."""
    project = stage_example(options, MODEL_EXAMPLE)
    require(project.run("--import"), finishes=False)
    shutil.copy(TESTS / "models" / "has_animation.gd", project.folder)
    check = ["--script", "res://has_animation.gd", "--"]
    animations = project.folder / "beetle" / "extra.json"
    animations.write_text('{"animations": {"yawn": {}}}', encoding="utf-8")
    require(project.run("--import"), finishes=False)
    require(project.run(*check, "yawn"))
    if options.template:
        animations.write_text('{"animations": {"stretch": {}}}', encoding="utf-8")
        game, exported = project.export(Path(options.template))
        require(exported, finishes=False)
        require(project.run("--main-pack", str(game.with_suffix(".pck")), *check, "stretch"))


def run_models(options):
    check_models_without_an_open_editor(options)
    project = stage_checked_example(options, MODEL_EXAMPLE, "models")
    require(on_screen(project))
    shutil.copytree(TESTS / "models" / "watch", project.folder / "addons" / "check")
    enable_check_plugin(project)
    require(project.run("--editor"))


def run_quick_start(options):
    project = stage(options, FIRST_EXAMPLE)
    require(project.run("--quit-after", "5"), finishes=False)
    output = require(stage_checked_example(options, FIRST_EXAMPLE, "first").run("--fixed-fps", "60"))
    page = (TESTS.parents[1] / "docs" / "godot-quick-start.md").read_text(encoding="utf-8")
    landings = [line for line in output.splitlines() if line.startswith("Landed")]
    if len(landings) != 2 or not all(f"`{line}`" in page for line in landings):
        sys.exit(f"The page promises something else than {landings}.")


def check_manual(options):
    project = stage(options, FIRST_EXAMPLE)
    change_settings(project, "untyped_declaration=2", manual.STRICT)
    manual.write_blocks(project.folder)
    require(on_screen(project, "--script", "res://load_all.gd"))

    (project.folder / "blocks" / "wrong.gd").write_text(manual.as_script("player.fly()"), encoding="utf-8")
    if not any("fly" in fault for fault in faults_in(project.run("--script", "res://load_all.gd").stdout)):
        sys.exit("A method that does not exist got through.")


def check_types(options):
    project = stage(options, EXAMPLE)
    strict = 'exclude_addons=false\ngdscript/warnings/directory_rules={}\ngdscript/warnings/untyped'
    change_settings(project, "untyped", strict)
    for script in [TESTS / "types" / "load_all.gd", *TESTS.parent.glob("bench/*/*.gd")]:
        shutil.copy(script, project.folder)
    shutil.copy(TESTS.parent / "examples" / "crowd" / "main.gd", project.folder / "crowd.gd")
    shutil.copy(NETWORK_EXAMPLE / "dancer.tscn", project.folder)
    shutil.copy(NETWORK_EXAMPLE / "main.gd", project.folder / "parade.gd")
    shutil.copy(MODEL_EXAMPLE / "main.gd", project.folder / "beetles.gd")
    require(project.run("--import"), finishes=False)
    require(project.run("--script", "res://load_all.gd"))

    (project.folder / "addons" / "tactus" / "loose.gd").write_text("var loose = 1\n", encoding="utf-8")
    if not faults_in(project.run("--script", "res://load_all.gd").stdout):
        sys.exit("A variable with no type got through.")


def main():
    tests = {
        "suite": run_suite,
        "example": run_example,
        "export": run_export,
        "export_selected": run_export_of_one_scene,
        "network": run_network,
        "editor": run_editor,
        "models": run_models,
        "quick_start": run_quick_start,
        "manual": check_manual,
        "types": check_types,
    }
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
