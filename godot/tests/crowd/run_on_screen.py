"""Draws crowds under Xvfb, with one renderer or in the editor. CTest calls this."""

import argparse
import os
import sys
from pathlib import Path

from run import TESTS, change_settings, check_in_editor, on_screen, require, stage, stage_example

RENDERERS = {"forward_plus": "Forward+", "mobile": "Forward Mobile", "gl_compatibility": "Compatibility"}


def draw(options):
    renderer = options.words[0]
    project = stage(options, TESTS / "project")
    small_shadows = "lights_and_shadows/directional_shadow/size=512"
    change_settings(project, "[debug]", f"[rendering]\n\n{small_shadows}\n\n[debug]")
    os.environ["TACTUS_PROGRAMS"] = str(options.build / "bin")
    window = ["--rendering-method", renderer, "--resolution", "64x64", "--disable-render-loop"]
    words = options.words[1:]
    for suite in ["crowd_drawing"] if words else ["crowd_drawing", "crowd_textures"]:
        output = require(on_screen(project, *window, "--script", "res://run_suite.gd", "--", suite, *words))
        if f" - {RENDERERS[renderer]} - " not in output:
            sys.exit(f"{output}\nThe engine fell back to another renderer.")
    print(f"The pictures are in {project.folder / '.godot'}")


def edit(options):
    """The example runs with what the editor has baked and saved."""
    project = stage_example(options, TESTS.parent / "examples" / "crowd")
    check_in_editor(project, TESTS / "crowd" / "editor")
    require(on_screen(project, "--script", "res://addons/check/play.gd"))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("godot", type=Path)
    parser.add_argument("build", type=Path)
    parser.add_argument("words", nargs="+", help="editor; or a renderer, and a word in its tests' names")
    options = parser.parse_args()
    options.build = options.build.resolve()
    options.test = "crowd"

    # Mesa would spend most of the time optimising shaders that run on a few pixels.
    os.environ["GALLIVM_PERF"] = "nopt"
    (edit if options.words[0] == "editor" else draw)(options)


if __name__ == "__main__":
    main()
