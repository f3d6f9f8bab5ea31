"""Bakes and plays character files. Usage: character_test.py FOLDER_WITH_PROGRAMS"""

import codecs
import copy
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAMS = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).resolve().parents[2]
HERO = json.loads((ROOT / "examples" / "hero.character.json").read_text(encoding="utf-8"))
SCHEMA = json.loads((ROOT / "docs" / "character.schema.json").read_text(encoding="utf-8"))
TYPES = {"object": dict, "array": list, "string": str, "boolean": bool, "number": (int, float), "integer": int}


def is_valid(value, schema):
    """By the few keywords that the schema uses."""
    if "oneOf" in schema:
        return sum(is_valid(value, choice) for choice in schema["oneOf"]) == 1
    if "type" not in schema:
        return value in schema.get("enum", [schema.get("const")])
    if not isinstance(value, TYPES[schema["type"]]):
        return False
    if isinstance(value, dict):
        fields = schema["properties"]
        return (set(schema.get("required", [])) <= set(value) <= set(fields)
                and all(is_valid(value[name], fields[name]) for name in value))
    if isinstance(value, list):
        return (schema.get("minItems", 0) <= len(value) <= schema.get("maxItems", len(value))
                and all(is_valid(item, schema["items"]) for item in value))
    return "minimum" not in schema or value >= schema["minimum"]


def changed(path, value):
    """The hero with one field replaced or, given None, removed."""
    hero = parent = copy.deepcopy(HERO)
    for key in path[:-1]:
        parent = parent[key]
    if value is None:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return hero


class CharacterFiles(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = Path(temporary.name)
        subprocess.run([PROGRAMS / "tactus-sample", cls.folder], stdout=subprocess.DEVNULL, check=True)

    def tactus(self, *arguments, status=0):
        result = subprocess.run([PROGRAMS / "tactus", *arguments], cwd=self.folder,
                                capture_output=True, text=True, timeout=240, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr if status else result.stdout

    def bake(self, hero, status=0):
        data = hero if isinstance(hero, bytes) else json.dumps(hero).encode()
        (self.folder / "hero.character.json").write_bytes(data)
        return self.tactus("bake", "hero.character.json", "-o", "hero.tactus", "--tolerance", "20", status=status)

    def test_the_schema_in_the_manual_is_the_programs(self):
        self.assertEqual(json.loads(self.tactus("schema")), SCHEMA)
        self.assertTrue(is_valid(HERO, SCHEMA))

    def test_info_shows_the_graph_and_play_drives_it(self):
        self.bake(HERO)
        info = self.tactus("info", "hero.tactus")
        self.assertIn("greet (one_shot, mask upper body) takes fire, abort, fade_out", info)
        self.assertIn("        at 1.5: Walk (clip)", info)
        self.assertIn("head (sphere)", info)
        self.assertIn("aim.target", info)
        moves = "0 play base hero\n0 set speed 2.75\n9 request greet fire\n60 set flip 1\n"
        (self.folder / "moves.txt").write_text(moves)
        ticks = json.loads(self.tactus("play", "hero.tactus", "moves.txt", "--until", "140", "--json"))["ticks"]
        shown = [{node["clip"]: node["weight"] for node in tick["controllers"]["base"]["nodes"]} for tick in ticks]
        self.assertEqual(shown[13], {"Walk": 0.5, "Run": 0.5, "Wave": 0.5})
        self.assertEqual(shown[100], {"Backflip": 1})
        self.assertEqual(shown[140], {"Walk": 0.5, "Run": 0.5})

    def test_a_file_from_windows_gives_the_same_pack(self):
        self.bake(HERO)
        clean = (self.folder / "hero.tactus").read_bytes()
        text = json.dumps(changed(["model"], ".\\mannequin.glb"), indent="\t").replace("\n", "\r\n")
        for data in [codecs.BOM_UTF8 + text.encode(), text.encode("utf-16")]:
            self.bake(data)
            self.assertEqual((self.folder / "hero.tactus").read_bytes(), clean)

    def test_a_condition_with_a_value_and_no_test_means_equality(self):
        path = ["graph", "nodes", 1, "states", 0, "transitions", 0, "conditions"]
        self.bake(changed(path, [{"parameter": "speed", "value": 2}]))
        (self.folder / "moves.txt").write_text("0 play base hero\n5 set speed 2\n")
        timeline = self.tactus("play", "hero.tactus", "moves.txt", "--until", "9")
        self.assertRegex(timeline, r"\n6 .*exit ground\n.*enter air")

    def test_the_schema_and_the_bake_refuse_the_same_fields_and_the_bake_says_where(self):
        for path, value, message in [
            (["model"], None, "model"),
            (["graph", "nodes", 2, "fade_inn"], 1, "graph.nodes[2].fade_inn is not a field"),
            (["graph", "nodes", 2, "fade_in"], -1, "graph.nodes[2].fade_in must be from 0"),
            (["graph", "nodes", 0, "type"], "blendspace", 'graph.nodes[0].type is "blendspace", but must be one of'),
            (["graph", "nodes", 0, "points", 1, "position"], "1", "graph.nodes[0].points[1].position"),
            (["hit_shapes", 0, "center"], [0, 1], "hit_shapes[0].center"),
        ]:
            with self.subTest(path=path):
                self.assertFalse(is_valid(changed(path, value), SCHEMA))
                self.assertRegex(self.bake(changed(path, value), status=1), r"hero\.character\.json")
                self.assertIn(message, self.bake(changed(path, value), status=1))

    def test_a_name_that_leads_nowhere_is_an_error_and_keeps_the_old_pack(self):
        (self.folder / "hero.tactus").write_text("old")
        for path, value, message in [
            (["model"], "knight.glb", "knight.glb"),
            (["clips", 1, "name"], "Sprint", 'clips[1]: the model has no clip named "Sprint"'),
            (["graph", "nodes", 2, "shot"], "Bow", 'node "greet": there is no node or clip named "Bow"'),
            (["graph", "nodes", 0, "points", 0, "input"], "legs", 'cycle: "legs" -> "gait" -> "legs"'),
            (["masks", 0, "branches"], ["torso"], 'mask "upper body": the rig has no joint named "torso"'),
            (["clips", 1, "name"], "Walk", 'clips[1]: "Walk" is listed twice'),
            (["hit_shapes", 0, "radius"], -1, "hit shape 0: its size is negative"),
        ]:
            with self.subTest(path=path):
                self.assertIn(message, self.bake(changed(path, value), status=1))
        self.assertIn("model is given twice", self.bake(b'{"model": "a", "model": "mannequin.glb"}', status=1))
        self.assertIn("line 2", self.bake(b'{\n"model" "mannequin.glb"}', status=1))
        self.assertEqual((self.folder / "hero.tactus").read_text(), "old")


if __name__ == "__main__":
    unittest.main()
