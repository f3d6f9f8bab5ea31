"""Runs the programs as a user would. Usage: cli_test.py FOLDER_WITH_PROGRAMS"""

import base64
import json
import math
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAMS = Path(sys.argv.pop(1)).resolve()
IMP = Path(__file__).resolve().parent.parent / "bedrock" / "imp"
ODD_NAME = 'Turn "x",\\ é\n$(y)'
QUOTED_NAME = json.dumps(ODD_NAME, ensure_ascii=False)
MOVES = """\
0 play base CLIP rate=1 offset=0 loop=loop blend=0
40 rate base 2
50 seek base 12.5 events=false
55 queue base CLIP
56 loop base once
60 pause base
70 resume base
90 stop base
"""


def turning_arm():
    """A 2 m arm that turns a quarter about z in one second."""
    data = struct.pack("<10f", 0, 1, *(0, 0, 0, 1), *(0, 0, math.sqrt(0.5), math.sqrt(0.5)))
    return {
        "asset": {"version": "2.0"},
        "nodes": [
            {"name": "shoulder", "children": [1]},
            {"name": ODD_NAME, "translation": [2, 0, 0]},
        ],
        "skins": [{"joints": [0, 1]}],
        "buffers": [
            {"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
            {"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC4", "byteOffset": 8},
        ],
        "animations": [{
            "name": ODD_NAME,
            "samplers": [{"input": 0, "output": 1}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}],
        }],
    }


class CommandLine(unittest.TestCase):
    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)
        (self.folder / "arm.gltf").write_text(json.dumps(turning_arm()))
        self.baking = self.run_program("tactus", "bake", "arm.gltf", "-o", "arm.tactus")

    def run_program(self, program, *arguments, status=0):
        result = subprocess.run([PROGRAMS / program, *arguments], cwd=self.folder,
                                capture_output=True, text=True, timeout=240, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def json_of(self, *arguments):
        return json.loads(self.run_program("tactus", *arguments, "--json").stdout)

    def error_of(self, *arguments, status=1):
        result = self.run_program("tactus", *arguments, status=status)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def poses(self, ticks, *more):
        return self.json_of("pose", "--tick", ticks, "arm.tactus", "--clip", ODD_NAME, *more)["poses"]

    def test_bake_prints_each_clips_size_and_error(self):
        clip = self.json_of("info", "arm.tactus")["clips"][0]
        *_, ticks, frames, size, error = self.baking.stdout.splitlines()[1].split()
        self.assertEqual((ticks, int(frames), int(size)), ("60", clip["frames"], clip["bytes"]))
        self.assertTrue(0 < float(error) <= 0.25)

    def test_bake_options(self):
        fine = self.json_of("info", "arm.tactus")["clips"][0]
        self.run_program("tactus", "bake", ".", "-o", "b", "--tick-rate", "025", "--tolerance", "5")
        info = self.json_of("info", "b")
        self.assertEqual((info["tick_rate"], info["clips"][0]["ticks"]), (25, 25))
        self.assertLess(info["clips"][0]["frames"], fine["frames"])

    def test_info(self):
        info = self.json_of("info", "arm.tactus")
        self.assertEqual(info["tick_rate"], 60)
        self.assertEqual(info["joints"], ["shoulder", ODD_NAME])
        self.assertEqual(info["parents"], [None, 0])
        self.assertEqual([(c["name"], c["ticks"]) for c in info["clips"]], [(ODD_NAME, 60)])
        self.assertEqual((info["tiles"], info["crowd"]), ([], {"texture_bytes": 0}))
        self.assertIn("  shoulder\n    Turn", self.run_program("tactus", "info", "arm.tactus").stdout)

    def test_info_prints_each_joint_under_its_parent(self):
        self.run_program("tactus-sample", ".")
        info = self.json_of("info", "mannequin.tactus")
        names = info["joints"]
        text = self.run_program("tactus", "info", "mannequin.tactus").stdout
        above, printed = {}, {}
        for line in text.split(" joints\n")[1].split("\n\n")[0].splitlines():
            depth = len(line) - len(line.lstrip())
            above[depth] = line.strip()
            printed[line.strip()] = above.get(depth - 2)
        self.assertEqual(printed, {n: None if p is None else names[p] for n, p in zip(names, info["parents"])})

    def test_molang(self):
        def value(*arguments):
            return self.run_program("tactus", "molang", *arguments).stdout

        self.assertEqual(value("-math.sin(q.anim_time * 360) / 8", "--set", "Q.Anim_Time=0.25"), "-0.125\n")
        self.assertEqual(value("--set", "q.p('a=b')='c,d'", "--set=v.on=true", "v.on + (q.p('a=b') == 'c,d')"), "2\n")
        self.assertEqual(value("for_each(t.x, q.l, {v.s = v.s + t.x;}); return v.s;", "--set", "q.l=[1, -4]"), "-3\n")
        self.assertIn("column 4 of", self.error_of("molang", "-1 2"))
        self.assertIn("NAME=VALUE", self.error_of("molang", "1", "--set", "q.x", status=2))
        self.assertIn("not the name", self.error_of("molang", "1", "--set", "2=3"))
        self.assertIn('no expression has "q.y"', self.run_program("tactus", "molang", "q.x", "--set", "q.y=1").stderr)

    def test_a_geometry_can_find_its_companions(self):
        geometry = next(IMP.rglob("*.geo.json"))
        for inputs, clip in [([geometry], None), ([geometry, "--companions"], "animate")]:
            self.run_program("tactus", "bake", *inputs, "-o", "imp.tactus", "--geometry", "imp")
            self.assertEqual(self.json_of("info", "imp.tactus").get("entity_clip"), clip)
        self.assertIn("one file", self.error_of("bake", geometry, geometry, "--companions", "-o", "imp.tactus"))

    def test_a_bedrock_model_takes_its_queries(self):
        self.run_program("tactus", "bake", IMP, "-o", "imp.tactus", "--geometry", "imp")
        info = self.json_of("info", "imp.tactus")
        self.assertEqual((info["queries"], info["entity_clip"]), (["query.look", "query.speed"], "animate"))
        self.assertIn("variable.mood", info["variables"])
        self.assertEqual(info["state_machines"][0], {"name": "move", "states": ["still", "moving"]})
        self.assertIn("  query.speed\n", self.run_program("tactus", "info", "imp.tactus").stdout)

        pose = self.json_of("pose", "imp.tactus", "--clip", "Walk", "--tick", "24", "--set", "q.speed=15")
        self.assertAlmostEqual(pose["poses"][0]["joints"][0]["position"][1], 1.75, places=4)

        (self.folder / "moves").write_text("0 play base animate\n3 set q.speed 1\n9 machine move move still\n")
        ticks = self.json_of("play", "imp.tactus", "moves", "--until", "9")["ticks"]
        self.assertIn("grunt", ticks[4]["events"])
        self.assertEqual(ticks[9]["controllers"]["move"]["clip"], "move/still")
        self.assertIn("> set q.speed 1",
                      self.run_program("tactus", "play", "imp.tactus", "moves", "--until", "9").stdout)

    def test_pose_plays_a_bedrock_clip_as_a_world_does(self):
        self.run_program("tactus", "bake", IMP, "-o", "imp.tactus", "--geometry", "imp")
        (self.folder / "moves").write_text("0 set q.speed 1\n0 play base animate\n")
        ticks = self.json_of("play", "imp.tactus", "moves", "--until", "90")["ticks"]
        arguments = ["--clip", "animate", "--tick", "90,1,37", "--set", "q.speed=1"]
        poses = self.json_of("pose", "imp.tactus", *arguments)["poses"]
        self.assertEqual([pose["checksum"] for pose in poses], [ticks[at]["checksum"] for at in (90, 1, 37)])
        self.assertIn("too late", self.error_of("pose", "imp.tactus", "--clip", "animate", "--tick", "1e9"))

    def test_pose_follows_the_distance_walked(self):
        model = self.folder / "walker"
        model.mkdir()
        geometry = {"description": {"identifier": "geometry.walker"}, "bones": [{"name": "root"}]}
        (model / "walker.geo.json").write_text(json.dumps({"minecraft:geometry": [geometry]}))
        bones = {"root": {"position": [0, "q.anim_time / q.model_scale", 0]}}
        walk = {"loop": True, "anim_time_update": "q.modified_distance_moved", "bones": bones}
        (model / "walker.animation.json").write_text(json.dumps({"animations": {"walk": walk}}))
        self.run_program("tactus", "bake", model, "-o", "walker.tactus")
        self.assertEqual(self.json_of("info", "walker.tactus")["defaults"], {"query.model_scale": "0.0625"})
        arguments = ["--clip", "walk", "--tick", "30", "--set", "q.modified_distance_moved=3"]
        pose = self.json_of("pose", "walker.tactus", *arguments)["poses"][0]
        self.assertEqual(pose["joints"][0]["position"], [0, 3, 0])

    def test_pose_follows_the_arc_and_holds_past_the_ends(self):
        poses = self.poses("-3,0,12.5, 40,60,1e6")
        self.assertEqual([pose["tick"] for pose in poses], [-3, 0, 12.5, 40, 60, 1e6])
        for pose in poses:
            angle = min(max(pose["tick"], 0), 60) / 60 * math.pi / 2
            c, s = math.cos(angle), math.sin(angle)
            hand = pose["joints"][1]
            self.assertEqual(hand["name"], ODD_NAME)
            self.assertLess(math.dist(hand["position"], [2 * c, 2 * s, 0]), 0.00025)
            self.assertLess(math.dist(hand["basis"], [c, s, 0, -s, c, 0, 0, 0, 1]), 0.0002)
        self.assertEqual(len({pose["checksum"] for pose in poses}), 4)

    def test_pose_gives_the_same_on_the_scalar_path_and_as_text(self):
        pose = self.poses("7.25")[0]
        self.assertEqual(self.poses("7.25", "--simd", "scalar"), [pose])
        text = self.run_program("tactus", "pose", "arm.tactus", "--clip", ODD_NAME, "--tick", "7.25")
        self.assertIn(f"tick 7.25, checksum {pose['checksum']}", text.stdout)

    def play(self, script, until, *, encoding="utf-8"):
        (self.folder / "moves.txt").write_bytes(script.replace("CLIP", QUOTED_NAME).encode(encoding))
        return self.json_of("play", "arm.tactus", "moves.txt", "--until", str(until))["ticks"]

    def test_play_reports_each_tick_after_its_commands(self):
        ticks = self.play(MOVES, 100)
        self.assertEqual([tick["tick"] for tick in ticks], list(range(101)))
        positions = {0: 0, 40: 40, 45: 50, 50: 12.5, 60: 32.5, 70: 32.5, 83: 58.5, 84: 0.25, 89: 5.25}
        for tick, position in positions.items():
            self.assertEqual(ticks[tick]["controllers"], {"base": {"clip": ODD_NAME, "position": position}})
            self.assertEqual(ticks[tick]["checksum"], self.poses(str(position))[0]["checksum"])
        self.assertEqual(ticks[90]["controllers"], {})
        events = [(tick["tick"], tick["events"]) for tick in ticks if tick["events"]]
        self.assertEqual(events, [(50, ["loop"]), (84, ["finish"])])
        self.assertEqual(ticks[1]["state"], ticks[39]["state"])
        self.assertNotEqual(ticks[39]["state"], ticks[40]["state"])

    def test_play_takes_scripts_as_people_save_them(self):
        expected = self.play(MOVES, 95)
        shuffled = "\n".join(reversed(MOVES.replace("50 seek", "50\tSEEK\u00a0").splitlines()))
        self.assertEqual(self.play("# moves\n\n" + shuffled + "  # done", 95), expected)
        for encoding in ["utf-8-sig", "utf-16"]:
            self.assertEqual(self.play(MOVES.replace("\n", "\r\n"), 95, encoding=encoding), expected)

    def test_play_layers_controllers(self):
        script = "0 configure top weight=0.5 mask=shoulder\n0 play top CLIP offset=60 loop=hold"
        self.assertNotIn(self.play(script, 0)[0]["checksum"], [p["checksum"] for p in self.poses("0,60")])

    def test_play_prints_a_timeline(self):
        self.play(MOVES, 0)
        lines = self.run_program("tactus", "play", "arm.tactus", "moves.txt", "--until", "99").stdout.splitlines()
        self.assertEqual([line.split()[0] for line in lines if line[0] != " "],
                         "tick 0 40 50 55 56 60 70 84 90 99".split())
        self.assertRegex("\n".join(lines), r"\n60 .* 32.5, paused +> pause base\n")

    def test_play_names_the_line_that_is_wrong(self):
        for line, cause in [
            ("500 play base turn", 'no clip named "turn"; try'),
            ("5 rate base 1e9", "the rate is 1000000000"),
            ("5 rate base fast", "fast"),
            ("5 jump base", '"jump" is not a command'),
            ("5 stop", "a controller is missing"),
            ("5 stop base now", '"now" is left over'),
            ("5 seek base 1 event=true", 'no option "event"; this command takes events'),
            ("1.5 stop base", "whole number"),
            ("-1 stop base", "whole number"),
            ('5 play base "Turn', "not closed"),
        ]:
            (self.folder / "bad.txt").write_text("0 pause base\n" + line)
            error = self.error_of("play", "arm.tactus", "bad.txt", "--until", "9", "--json")
            self.assertRegex(error, f"bad.txt: line 2: .*{cause}")
        (self.folder / "long.txt").write_text(f"0 queue base {QUOTED_NAME}\n" * 1030)
        self.assertIn("line 1026", self.error_of("play", "arm.tactus", "long.txt", "--until", "9", "--json"))
        (self.folder / "typo.txt").write_text("0 stop bsae")
        warning = self.run_program("tactus", "play", "arm.tactus", "typo.txt", "--until", "9").stderr
        self.assertIn('line 1: controller "bsae" never plays', warning)
        self.assertIn("gone.txt", self.error_of("play", "arm.tactus", "gone.txt", "--until", "9"))
        self.assertIn("not a text file", self.error_of("play", "arm.tactus", "arm.tactus", "--until", "9"))
        self.error_of("play", "arm.tactus", "bad.txt", "--until", "-1", status=2)
        self.error_of("play", "arm.tactus", "bad.txt", status=2)

    def test_root_motion_leaves_the_pose_and_adds_up(self):
        self.run_program("tactus", "bake", "arm.gltf", "-o", "arm.tactus", "--root-motion", "shoulder")
        self.assertLess(math.dist(self.poses("30")[0]["joints"][1]["position"], [2, 0, 0]), 1e-3)
        half_turn = self.play("0 play base CLIP", 120)[120]["motion"]["rotation"]
        self.assertLess(math.dist(half_turn, [0, 0, 1, 0]), 1e-4)
        error = self.error_of("bake", "arm.gltf", "-o", "b", "--root-motion", "hips")
        self.assertIn('arm.gltf: there is no joint named "hips"', error)

    def test_an_unknown_clip_gets_suggestions(self):
        error = self.error_of("pose", "arm.tactus", "--clip", "turn", "--tick", "0")
        self.assertIn('arm.tactus: there is no clip named "turn"; try "Turn', error)

    def test_a_failed_bake_leaves_the_output_alone(self):
        before = (self.folder / "arm.tactus").read_bytes()
        far = turning_arm()
        far["nodes"][0]["translation"] = [1e5, 0, 0]
        (self.folder / "far.gltf").write_text(json.dumps(far))
        (self.folder / "cut.gltf").write_text(json.dumps(far)[:-9])
        for name, cause in [("far.gltf", "does not fit"), ("cut.gltf", "JSON"), ("gone.glb", "No such")]:
            self.assertRegex(self.error_of("bake", name, "-o", "arm.tactus"), f"{name}: .*{cause}")
        self.assertEqual((self.folder / "arm.tactus").read_bytes(), before)
        self.assertEqual(len(list(self.folder.iterdir())), 4)

    def test_a_model_is_never_overwritten(self):
        (self.folder / "model").write_text(json.dumps(turning_arm()))
        self.assertIn("take the place of a model", self.error_of("bake", "model", "-o", "./model"))
        self.assertIn("take the place of a model", self.error_of("bake", "model", "-o", "arm.gltf"))
        external = turning_arm()
        buffer = external["buffers"][0]
        (self.folder / "keys.bin").write_bytes(base64.b64decode(buffer["uri"].split(",")[1]))
        buffer["uri"] = "keys.bin"
        (self.folder / "model").write_text(json.dumps(external))
        self.assertIn("take the place of a model", self.error_of("bake", "model", "-o", "keys.bin"))

    def test_a_damaged_pack_is_refused(self):
        pack = self.folder / "arm.tactus"
        pack.write_bytes(pack.read_bytes()[:-1])
        self.assertIn("arm.tactus: the pack is cut short", self.error_of("info", "arm.tactus"))
        self.assertIn("arm.gltf: this is not a Tactus pack", self.error_of("info", "arm.gltf"))

    def test_wrong_usage_exits_with_2(self):
        bake = ["bake", "arm.gltf", "-o", "x"]
        for arguments in [
            [], ["fry"], ["bake", "arm.gltf"], ["info"], ["pose", "arm.tactus", "--tick", "0"],
            [*bake, "--tick-rate", "0"], [*bake, "--tick-rate", "59.5"], [*bake, "--tolerance", "nan"],
            ["pose", "arm.tactus", "--clip", ODD_NAME, "--tick", "1,x"],
            ["pose", "arm.tactus", "--clip", ODD_NAME, "--tick", ""],
            ["pose", "arm.tactus", "--clip", ODD_NAME, "--tick", "1", "--simd", "mmx"],
        ]:
            with self.subTest(arguments):
                self.assertNotEqual(self.error_of(*arguments, status=2), "")

    def test_help_has_examples(self):
        self.assertIn("Start here", self.run_program("tactus", "--help").stdout)
        for command in ["bake", "info", "pose"]:
            text = self.run_program("tactus", command, "--help").stdout
            self.assertIn(f"Examples:\n  tactus {command} ", text)

    def test_simulate_is_seeded_and_meets_its_targets(self):
        arguments = ["simulate", "arm.tactus", "--entities", "500", "--clients", "2", "--ticks", "300"]
        clean = self.json_of(*arguments, "--loss", "0", "--latency", "50", "--seed", "7")
        self.assertEqual(clean["mismatches"], 0)
        self.assertTrue(0 < clean["bytes_per_change"] <= 8 and 3 <= clean["heal_ticks_p99"] <= 12, clean)
        self.assertEqual(self.json_of(*arguments, "--seed", "7"), clean)
        self.assertNotEqual(self.json_of(*arguments, "--seed", "8"), clean)
        self.assertIn("--loss", self.error_of(*arguments, "--loss", "2", status=2))

    def test_simulate_steers_over_a_narrow_link_and_counts_events(self):
        arguments = ["simulate", "arm.tactus", "--entities", "200", "--clients", "1", "--ticks", "900"]
        wide = self.json_of(*arguments, "--steered", "200")
        narrow = self.json_of(*arguments, "--steered", "200", "--bandwidth", "128")
        self.assertGreater(wide["bytes_per_second"], 20000)
        self.assertLess(narrow["bytes_per_second"], 1.1 * 16000)
        for result in (wide, narrow):
            self.assertGreater(result["events"], 200)
            self.assertEqual([result[name] for name in ("mismatches", "events_lost", "wrong_events")], [0, 0, 0])

    def test_a_client_joins_a_server_and_has_its_poses(self):
        self.run_program("tactus-sample", ".")
        serve = [PROGRAMS / "tactus", "serve", "mannequin.tactus", "--port", "0", "--ticks", "1200", "--json"]
        with subprocess.Popen(
            serve, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
        ) as server:
            try:
                host, port = server.stderr.readline().split()[-1].split(":")
                self.assertEqual(host, "127.0.0.1")
                self.assertIn("different packs", self.error_of("join", "arm.tactus", "--port", port))
                self.assertIn("in use", self.error_of("serve", "arm.tactus", "--port", port))
                join = ["join", "mannequin.tactus", "--port", port, "--ticks", "200", "--delay", "30", "--json"]
                lines = self.run_program("tactus", *join).stdout.splitlines()
            finally:
                server.terminate()
            served = {line["tick"]: line["poses"] for line in map(json.loads, server.stdout)}
        seen = [line for line in map(json.loads, lines) if line["entities"] == 100]
        self.assertGreaterEqual(len({line["poses"] for line in seen}), 3)
        self.assertEqual([line["poses"] for line in seen], [served[line["tick"]] for line in seen])


if __name__ == "__main__":
    unittest.main()
