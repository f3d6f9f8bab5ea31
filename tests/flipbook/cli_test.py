"""Bakes and asks about tiles as a user would. Usage: cli_test.py TACTUS"""

import base64
import json
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from pictures import write_strip

TACTUS = Path(sys.argv.pop(1)).resolve()


def animated(name: str, length: float) -> dict[str, Any]:
    return {"tiles": [{"name": name, "animation": {"type": "vertical_frames", "length": length}}]}


class Tiles(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def tactus(self, *arguments: str, status: int = 0, **variables: str) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            [TACTUS, *arguments], cwd=self.folder, env=os.environ | variables, capture_output=True, text=True
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def bake(self, *arguments: str) -> dict[str, tuple[int, Any]]:
        self.tactus("bake", *arguments, "-o", "t.tactus")
        tiles = json.loads(self.tactus("info", "t.tactus", "--json").stdout)["tiles"]
        return {tile["name"]: (tile["frames"], tile["frame_ms"]) for tile in tiles}

    def frames(self, tile: str, times: str, *options: str, **variables: str) -> list[int]:
        result = self.tactus("frame", "t.tactus", "--tile", tile, "--ms", times, *options, status=0, **variables)
        return [int(line) for line in result.stdout.splitlines()]

    def test_a_strip_plays_on_both_clocks(self) -> None:
        name = 'torch "é" $(x).png'
        write_strip(self.folder / name, 16)
        self.assertEqual(self.bake(name, "--frame-ms", "206", "--phase-ms", f"{name}=412"), {name: (16, 206)})
        self.assertEqual(self.frames(name, "0,205.9,206,60000"), [2, 2, 3, 5])
        self.assertEqual(self.frames(name, "0,207,59999,60000", "--clock", "luanti"), [0, 1, 3, 0])
        self.assertEqual(self.frames(name, "0,999", TACTUS_NO_TILE_ANIMATION="1"), [0, 0])
        unknown = self.tactus("frame", "t.tactus", "--tile", "Torch", "--ms", "0", status=1)
        self.assertIn("t.tactus: there is no tile named \"Torch\"; try", unknown.stderr)
        self.tactus("frame", "t.tactus", "--tile", name, "--ms", "-1", status=2)
        self.tactus("bake", name, "--frame-size", "4", "--frame-ms", "5", "-o", "t.tactus", status=2)

    def test_a_folder_gives_every_format_and_no_companion(self) -> None:
        for name in ("java/a.png", "java/a_s.png", "java/lone_n.png", "pack/textures/b.png", "tiled/c.png"):
            write_strip(self.folder / name, 3)
        for name in ("a", "a_s", "lone_n"):
            self.write(f"java/{name}.png.mcmeta", '{"animation": {"frames": [0, {"index": 2, "time": 3}]}}')
        self.write("java/pack.mcmeta", '{"pack": {}}')
        self.write("pack/textures/flipbook_textures.json", '[{"flipbook_texture": "textures/b"}]')
        self.write(
            "tiled/c.tsx",
            '<tileset tilewidth="4" tileheight="6"><image source="c.png"/><tile id="1"><animation>'
            '<frame tileid="0" duration="30"/><frame tileid="1" duration="40"/></animation></tile></tileset>',
        )
        expected = {
            "a.png": (2, [50, 150]),
            "lone_n.png": (2, [50, 150]),
            "b.png": (3, 50),
            "c.png#0": (1, 0),
            "c.png#1": (2, [30, 40]),
        }
        self.assertEqual(self.bake("."), expected)
        self.assertEqual(self.bake("java/a.png", "java/a_s.png"), {"a.png": (2, [50, 150])})

    def test_a_sheet_is_cut_by_options(self) -> None:
        write_strip(self.folder / "a.png", 3)
        self.assertEqual(self.bake("a.png", "--frame-ms", "9", "--columns", "2", "--rows", "6"), {"a.png": (12, 9)})
        self.assertEqual(self.bake("a.png", "--frame-ms", "9", "--frame-size", "2x4", "--frames", "5"),
                         {"a.png": (5, 9)})
        self.tactus("bake", "a.png", "--frame-ms", "9", "--phase-ms", "a.png=1,2", "-o", "t.tactus", status=2)

    def test_text_may_be_saved_in_any_usual_way(self) -> None:
        write_strip(self.folder / "é a.png", 2)
        frames = [{"frame": {"x": 0, "y": y, "w": 4, "h": 4}, "duration": 100} for y in (0, 4)]
        sheet = json.dumps({"frames": frames, "meta": {"image": "é a.png"}}, indent=1, ensure_ascii=False)
        files = {
            "é a.png.mcmeta": '// Slow.\n{"animation": {\n"frametime": 2}}\n',
            "sheet.json": "/* By hand. */\n" + sheet,
            "set.tsx": '<!-- One tile. -->\n<tileset tilewidth="4" tileheight="8">\n'
                       '<image source="é a.png"/></tileset>',
        }
        for name, text in files.items():
            for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
                (self.folder / name).write_text("\ufeff" + text, encoding=encoding, newline="\r\n")
                expected = (1, 0) if name == "set.tsx" else (2, 100)
                self.assertEqual(self.bake(name), {"é a.png": expected}, (name, encoding))

    def test_letter_case_does_not_hide_a_file(self) -> None:
        for name in ("java/LAVA.PNG", "java/lava_s.png", "pack/Textures/Blocks/Fire.PNG"):
            write_strip(self.folder / name, 3)
        for name in ("java/LAVA.PNG.MCMETA", "java/lava_s.png.mcmeta"):
            self.write(name, '{"animation": {}}')
        self.write("pack/Textures/Flipbook_Textures.JSON", '[{"flipbook_texture": "textures/blocks/fire"}]')
        self.assertEqual(self.bake("java/LAVA.PNG"), {"LAVA.PNG": (3, 50)})
        self.assertEqual(self.bake("java", "pack"), {"LAVA.PNG": (3, 50), "fire.png": (3, 50)})

    def test_a_map_gives_the_tilesets_that_it_holds_or_names(self) -> None:
        for name in ("maps/own.png", "sets/art/xml.png", "sets/art/tsj.png", "sets/art/json.png"):
            write_strip(self.folder / name, 1)
        size = {"tilewidth": 4, "tileheight": 4}
        self.write("sets/a.tsx", '<tileset tilewidth="4" tileheight="4"><image source="art/xml.png"/></tileset>')
        self.write("sets/b.tsj", json.dumps(size | {"image": "art/tsj.png"}))
        self.write("sets/c.json", json.dumps(size | {"image": "art\\json.png"}))
        sources = ["../sets/a.tsx", "..\\Sets\\B.tsj", "../sets/c.json", ":/automap-tiles.tsx"]
        tilesets = [{"source": source} for source in sources] + [size | {"image": "own.png"}]
        for name in ("maps/m.tmj", "maps/m.json"):
            self.write(name, json.dumps(size | {"layers": [], "tilesets": tilesets}))
        named = "".join(f'<tileset source="{source}"/>' for source in sources)
        own = '<tileset tilewidth="4" tileheight="4"><image source="own.png"/></tileset>'
        self.write("maps/m.tmx", f"<map>{named}{own}</map>")
        self.write("web/page.tsx", "export const page = <tileset/>;")
        expected = {name: (1, 0) for name in ("xml.png", "tsj.png", "json.png", "own.png")}
        for name in ("maps/m.tmj", "maps/m.json", "maps/m.tmx", "maps", "."):
            self.assertEqual(self.bake(name, "--strict"), expected, name)

    def test_a_bad_tileset_spares_the_rest_of_its_map(self) -> None:
        write_strip(self.folder / "a.png", 1)
        self.write("moved.tsx", '<tileset tilewidth="4" tileheight="4"><image source="a.png"/></tileset>')
        self.write("sets/bad.tsx", "<tileset")
        sources = ("gone.tsx", "sets/bad.tsx", "m.tmx", "C:/art/moved.tsx")
        self.write("m.tmx", "<map>" + "".join(f'<tileset source="{source}"/>' for source in sources) + "</map>")
        self.assertEqual(self.bake("m.tmx"), {"a.png": (1, 0)})
        messages = self.tactus("bake", "m.tmx", "-o", "t.tactus").stderr
        self.assertIn('m.tmx: its tileset "gone.tsx" is missing', messages)
        self.assertIn("sets/bad.tsx: its XML is not valid", messages)
        self.assertIn("m.tmx: it is not a Tiled tileset", messages)
        self.assertIn('"C:/art/moved.tsx" is missing, so the one beside the map is used', messages)

    def test_a_tileset_may_hold_its_image_and_animate_by_properties(self) -> None:
        write_strip(self.folder / "gone.png", 2)
        data = base64.encodebytes((self.folder / "gone.png").read_bytes()).decode()
        values = {"frame0": 1, "delay0": 5, "frame1": 0, "delay1": 7}
        properties = "".join(f'<property name="animation-{key}" value="{value}"/>' for key, value in values.items())
        self.write(
            "a.tsx",
            f'<tileset name="lake" tilewidth="4" tileheight="4"><image><data encoding="base64">{data}</data></image>'
            f'<tile id="0"><properties>{properties}</properties></tile></tileset>',
        )
        self.assertEqual(self.bake("a.tsx", "--strict"), {"lake#0": (2, [50, 70]), "lake#1": (1, 0)})

    def test_a_warning_fails_only_a_strict_bake(self) -> None:
        write_strip(self.folder / "a.png", 2)
        self.write("a_n.png", "damaged")
        errors = self.tactus("bake", "a.png", "--frame-ms", "5", "--strict", "-o", "t.tactus", status=1).stderr
        self.assertIn('warning: a.png: tile "a.png": a companion is left out: the image "a_n.png"', errors)
        self.assertFalse((self.folder / "t.tactus").exists())
        self.assertEqual(self.bake("a.png", "--frame-ms", "5"), {"a.png": (2, 5)})

    def test_a_game_has_textures_of_its_own_and_in_its_names(self) -> None:
        self.write("game/game.conf", "title = Game")
        write_strip(self.folder / "game/textures/both.png", 4)
        write_strip(self.folder / "game/mods/pack/m/textures/both.png", 2)
        write_strip(self.folder / "inline.png", 5)
        inline = "[png:" + base64.b64encode((self.folder / "inline.png").read_bytes()).decode()
        nodes = {"a": animated("both.png", 1), "b": animated(inline + "^[brighten", 1)}
        self.write("world/nodes.json", json.dumps({"mods": {"m": "../game/mods/pack/m"}, "nodes": nodes}))
        self.assertEqual(self.bake("world"), {"both.png": (4, 250), "[png": (5, 200)})

    def test_a_tga_is_read(self) -> None:
        header = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 1, 2, 24, 0)
        (self.folder / "a.tga").write_bytes(header + bytes(range(6)))
        self.assertEqual(self.bake("a.tga", "--frame-ms", "7"), {"a.tga": (2, 7)})

    def test_one_bad_tile_does_not_lose_a_game(self) -> None:
        write_strip(self.folder / "mods/m/textures/deep/good.png", 4)
        write_strip(self.folder / "game/damaged.png", 4)
        damaged = bytearray((self.folder / "game/damaged.png").read_bytes())
        damaged[70] ^= 1
        (self.folder / "game/damaged.png").write_bytes(damaged)
        nodes = {name: animated(f"{name}.png", 1) for name in ("good", "damaged", "gone")}
        self.write("game/nodes.json", json.dumps({"mods": {"m": "../mods/m"}, "nodes": nodes}))
        self.assertEqual(self.bake("game"), {"good.png": (4, 250)})

        before = (self.folder / "t.tactus").read_bytes()
        errors = self.tactus("bake", "game/nodes.json", "--strict", "-o", "t.tactus", status=1).stderr
        self.assertIn('tile "damaged.png": the image "damaged.png": it is a damaged PNG', errors)
        self.assertIn('tile "gone.png": the image "gone.png" is missing', errors)
        self.assertEqual((self.folder / "t.tactus").read_bytes(), before)

    def test_an_input_with_no_good_tile_fails_and_spares_the_output(self) -> None:
        write_strip(self.folder / "a.png", 2)
        self.write("t.tactus", "precious")
        cases = {
            "a.png.mcmeta": ('{"animation": {"frametime": 0}}', 'tile "a.png"'),
            "b.png.mcmeta": ('{"animation": {', "not valid"),
            "c.tsx": ("<tileset", "not valid"),
            "d.tmx": ("", "XML is not valid"),
            "nodes.json": ('{"nodes": {}}', "no tiles"),
        }
        for name, (text, cause) in cases.items():
            self.write(name, text)
            errors = self.tactus("bake", name, "-o", "t.tactus", status=1).stderr
            self.assertIn(name, errors)
            self.assertIn(cause, errors)
        self.assertEqual((self.folder / "t.tactus").read_text(encoding="utf-8"), "precious")
        refusal = self.tactus("bake", "a.png", "--frame-ms", "5", "-o", "a.png", status=1)
        self.assertIn("take the place of a source", refusal.stderr)


if __name__ == "__main__":
    unittest.main()
