"""Copies one of this repository's Godot projects to a work folder, and runs or exports it."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

EXPORT_PRESET = """[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/release="{template}"
binary_format/embed_pck=false
"""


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
        return os.environ | places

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

    def export(self, template: Path) -> tuple[Path, subprocess.CompletedProcess[str]]:
        """Returns the game's executable, and how the export went."""
        quoted = str(template).replace("\\", "\\\\").replace('"', '\\"')
        presets = self.folder / "export_presets.cfg"
        presets.write_text(EXPORT_PRESET.format(template=quoted), encoding="utf-8")
        game = self.folder.with_name(self.folder.name + "-export") / "game.x86_64"
        shutil.rmtree(game.parent, ignore_errors=True)
        game.parent.mkdir()
        return game, self.run("--export-release", "Linux", str(game))
