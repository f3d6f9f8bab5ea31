"""Follows the tutorial in the real editor, tries the editor's tools on its character, and then plays it."""

import argparse
import shutil
import subprocess
from pathlib import Path

from run import MODEL_EXAMPLE, TESTS, change_settings, check_in_editor, run_peers, stage_example
from transcript import require

HERE = Path(__file__).parent
LOOPS = '_subresources={"animations": {"Idle": {"settings/loop_mode": 1}, "Walk": {"settings/loop_mode": 1}}}'


def add_models(options, project):
    work = project.folder / ".godot"
    programs = options.build / "bin"
    subprocess.run([programs / "tactus-sample", work], stdout=subprocess.DEVNULL, check=True)
    shutil.copy(work / "robot.glb", project.folder)
    # What the Advanced Import Settings dialog writes.
    settings = f'[remap]\nimporter="scene"\n\n[params]\n{LOOPS}\n'
    (project.folder / "robot.glb.import").write_text(settings, encoding="utf-8")

    # These are not in the tutorial, so they stay out of its pictures.
    plugin = project.folder / "addons" / "check"
    plugin.mkdir()
    text = (TESTS.parents[1] / "examples" / "hero.character.json").read_text(encoding="utf-8")
    character = work / "hero.character.json"
    character.write_text(text.replace("mannequin", "robot"), encoding="utf-8")
    bake = [programs / "tactus", "bake", character, "-o", plugin / "hero.tactus"]
    subprocess.run(bake, stdout=subprocess.DEVNULL, check=True)
    shutil.copytree(MODEL_EXAMPLE / "beetle", plugin / "beetle")


def edit(project):
    require(project.run("--import"), finishes=False)
    check_in_editor(project, HERE / "editor")


def play(project):
    shutil.copy(HERE / "play.gd", project.folder)
    change_settings(project, "[editor_plugins]", '[autoload]\n\nPlay="*res://play.gd"\n\n[editor_plugins]')
    run_peers(project, [("host", "LISTENING"), ("join", "LISTENING")])


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("godot", type=Path)
    parser.add_argument("build", type=Path)
    options = parser.parse_args(namespace=argparse.Namespace(test="tutorial", words=[]))
    project = stage_example(options, TESTS.parent / "examples" / "tutorial")
    add_models(options, project)
    edit(project)
    play(project)


if __name__ == "__main__":
    main()
