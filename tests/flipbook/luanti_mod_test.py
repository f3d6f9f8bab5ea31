"""Runs the export mod on a real Luanti server, and bakes what it writes. Usage: luanti_mod_test.py TACTUS"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from pictures import write_strip

TACTUS = Path(sys.argv.pop(1)).resolve()
MOD = Path(__file__).parents[2] / "luanti" / "tactus_export"
SKIPPED = 77

# Debian's wrapper on PATH would pass the system's own settings.
SERVER = shutil.which("minetestserver", path="/usr/lib/minetest") or shutil.which("luantiserver")

AWKWARD_NODE = """
minetest.register_node("odd:thing", {
    drawtype = "nodebox",
    use_texture_alpha = "blend",
    tiles = {
        {name = "odd.png^[brighten", color = {1, a = 2}, on_odd = print,
         animation = {type = "sheet_2d", frames_w = 1, frames_h = 3, frame_length = 0.25}},
        [3] = {name = "odd.png", animation = {type = "vertical_frames", length = 0 / 0}},
    },
})
"""


def free_port() -> int:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def export(home: Path) -> Path:
    world = home / "world"
    shutil.copytree(MOD, world / "worldmods" / MOD.name)
    write_strip(world / "worldmods" / "odd" / "textures" / "odd.png", 3)
    (world / "worldmods" / "odd" / "init.lua").write_text(AWKWARD_NODE, encoding="utf-8")
    (world / "world.mt").write_text("gameid = minetest\n", encoding="utf-8")
    config = home / "export.conf"
    shutil.copy(MOD / "export.conf", config)
    command = [str(SERVER), "--world", str(world), "--config", str(config), "--port", str(free_port()), "--logfile", ""]
    subprocess.run(command, env=os.environ | {"HOME": str(home)}, timeout=120, check=True)
    return world / "nodes.json"


class ExportMod(unittest.TestCase):
    def test_minetest_game_is_exported_and_baked(self) -> None:
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        nodes = export(home)
        pack = home / "game.tactus"
        subprocess.run([TACTUS, "bake", nodes, "--strict", "-o", pack], stdout=subprocess.DEVNULL, check=True)
        info = json.loads(subprocess.check_output([TACTUS, "info", pack, "--json"]))
        tiles: dict[str, Any] = {tile["name"]: (tile["frames"], tile["frame_ms"], tile["path"])
                                 for tile in info["tiles"]}
        self.assertGreater(len(tiles), 250)
        self.assertEqual(tiles["default_torch_on_floor_animated.png"], (16, 206, "single_image"))
        self.assertEqual(tiles["default_lava_source_animated.png"], (8, 375, "untouched"))
        self.assertEqual(tiles["tnt_top_burning_animated.png"], (4, 250, "array"))
        self.assertEqual(tiles["default_stone.png^default_mineral_coal.png"], (1, 0, "array"))
        self.assertEqual(tiles["odd.png^[brighten"], (3, 250, "single_image"))


if __name__ == "__main__":
    if SERVER is None:
        print("Skipped: there is no Luanti server; Debian's is minetest-server.")
        sys.exit(SKIPPED)
    unittest.main()
