"""Copies one of this repository's Godot projects to a work folder, and runs or exports it."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

EXPORT_PRESET = """[preset.0]
name="Linux"
platform="Linux"
runnable=true
{resources}
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/release="{template}"
binary_format/embed_pck=false
"""


def memory_checks() -> dict[str, str]:
    """Starts the engine under the sanitizer that TACTUS_PRELOAD names, if it is set.

    The engine's own reads are not checked, so freed memory is filled to make them fail.
    """
    if "TACTUS_PRELOAD" not in os.environ:
        return {}
    options = "verify_asan_link_order=0:detect_leaks=0:max_free_fill_size=4096"
    return {"LD_PRELOAD": os.environ["TACTUS_PRELOAD"], "ASAN_OPTIONS": options}


@dataclass
class Project:
    godot: Path
    folder: Path

    @staticmethod
    def stage(godot: Path, source: Path, addon: Path, folder: Path) -> "Project":
        """The copy has the addon, and lists it, since only the editor would discover it."""
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(source, folder)
        shutil.copytree(addon, folder / "addons" / "tactus")
        (folder / ".godot").mkdir(exist_ok=True)
        extensions = folder / ".godot" / "extension_list.cfg"
        extensions.write_text("res://addons/tactus/tactus.gdextension\n", encoding="utf-8")
        return Project(godot, folder)

    def command(self, *arguments: str) -> list[str]:
        return [str(self.godot), "--path", str(self.folder), *arguments]

    def environment(self) -> dict[str, str]:
        """The engine's settings and caches stay in the folder."""
        home = self.folder / ".godot" / "home"
        places = {name: str(home / name) for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")}
        return os.environ | places | memory_checks()

    def run_command(self, command: list[str], timeout: float = 600) -> subprocess.CompletedProcess[str]:
        """Both streams come back as one."""
        return subprocess.run(
            command,
            env=self.environment(),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            check=False,
        )

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return self.run_command(self.command("--headless", *arguments))

    def export(self, template: Path, scene: str = "") -> tuple[Path, subprocess.CompletedProcess[str]]:
        """Exports one scene or else everything. Returns the game's executable, and how it went."""
        selected = f'export_filter="scenes"\nexport_files=PackedStringArray({json.dumps(scene)})'
        resources = selected if scene else 'export_filter="all_resources"'
        quoted = str(template).replace("\\", "\\\\").replace('"', '\\"')
        presets = self.folder / "export_presets.cfg"
        presets.write_text(EXPORT_PRESET.format(template=quoted, resources=resources), encoding="utf-8")
        game = self.folder.with_name(self.folder.name + "-export") / "game.x86_64"
        shutil.rmtree(game.parent, ignore_errors=True)
        game.parent.mkdir()
        return game, self.run("--export-release", "Linux", str(game))
