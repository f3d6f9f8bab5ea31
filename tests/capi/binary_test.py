"""Checks the C libraries as a binding meets them. Usage: binary_test.py LIBTACTUS LIBTACTUS_BAKE"""

import ctypes
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from declarations import HEADERS, ROOT, constants_in, functions_in, structs_in

RUNTIME, BAKER = (Path(path) for path in sys.argv[1:3])
PACK = ROOT / "tests" / "determinism" / "mannequin-v1.tactus"
RELEASES = sorted((ROOT / "tests" / "compatibility").glob("c-v*"))
BAD_ARGUMENT = 1


def run(*command):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    assert result.returncode == 0, result.stdout
    return result.stdout


def build_and_run(source, include, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "program"
        run("cc", "-std=c99", "-Wall", "-Wextra", "-Werror", f"-I{include}", "-o", program, source, RUNTIME,
            f"-Wl,-rpath,{RUNTIME.parent}")
        return run(program, *arguments)


def values_of(expressions, include):
    with tempfile.NamedTemporaryFile("w", suffix=".c") as source:
        lines = "".join(f'printf("%lld\\n", (long long)({expression}));' for expression in expressions)
        source.write(f"#include <stdio.h>\n#include <tactus/tactus.h>\nint main(void) {{ {lines} }}")
        source.flush()
        return dict(zip(expressions, build_and_run(source.name, include).split()))


class ReleasedPrograms(unittest.TestCase):
    def test_they_run_whether_or_not_they_are_built_again(self):
        self.assertTrue(RELEASES)
        for release in RELEASES:
            for include in (release, ROOT / "include"):
                self.assertIn("The poses agree, and the ray hits.", build_and_run(release / "duel.c", include, PACK))

    def test_their_functions_constants_and_fields_are_as_they_were(self):
        now = functions_in(HEADERS)
        for release in RELEASES:
            headers = sorted(release.rglob("*.h"))
            for name, signature in functions_in(headers).items():
                self.assertEqual(now.get(name), signature, name)
            expressions = constants_in(headers)
            for name, fields in structs_in(headers).items():
                expressions += [f"offsetof({name}, {field})" for field in fields]
                expressions += [f"sizeof((({name}*)0)->{field})" for field in fields]
                # The library owns an event, so that can grow with no size.
                if "struct_size" not in fields and name != "tactus_event":
                    expressions.append(f"sizeof({name})")
            self.assertGreater(len(expressions), 200)
            self.assertEqual(values_of(expressions, ROOT / "include"), values_of(expressions, release))


class Headers(unittest.TestCase):
    def test_each_stands_alone_in_c99(self):
        run("cc", "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", f"-I{ROOT / 'include'}",
            *HEADERS)

    def test_no_struct_that_can_grow_has_padding_for_a_new_field_to_hide_in(self):
        warnings = run("cc", "-Wpadded", "-fsyntax-only", f"-I{ROOT / 'include'}", ROOT / "include/tactus/c/bake.h")
        self.assertEqual(warnings, "")

    def test_the_libraries_export_what_is_declared(self):
        exported = [line.split()[-1] for line in run("nm", "-D", "--defined-only", "-A", RUNTIME, BAKER).splitlines()]
        self.assertCountEqual(exported, functions_in(HEADERS))

    def test_each_function_has_a_test(self):
        tests = "".join(path.read_text() for path in (ROOT / "tests").glob("*/c_*.[ch]pp"))
        words = set(tests.translate(str.maketrans("(),{};", " " * 6)).split())
        # Only the baking library calls it, which each of that library's errors shows.
        self.assertEqual(set(functions_in(HEADERS)) - words, {"tactus_set_last_error"})


class WrongArguments(unittest.TestCase):
    """Whatever else is wrong with a call, it must return."""

    @classmethod
    def setUpClass(cls):
        # It finds the runtime's functions too.
        cls.library = ctypes.CDLL(str(BAKER))

    def create(self, function, *arguments):
        handle = ctypes.c_void_p()
        self.assertEqual(getattr(self.library, function)(*arguments, ctypes.byref(handle)), 0, function)
        return handle

    def make_handles(self):
        wide = ctypes.c_int64
        data = PACK.read_bytes()
        pack = self.create("tactus_pack_from_bytes", data, wide(len(data)))
        library = self.create("tactus_library_create", b"hero", (wide * 2)(pack.value), wide(1), None, wide(0))
        world = self.create("tactus_world_create", 60, wide(8))
        self.create("tactus_world_spawn", world, library)
        terms = (wide * 7)(60)
        return {
            "tactus_pack": pack, "tactus_library": library, "tactus_world": world,
            "tactus_clip": self.create("tactus_pack_find_clip", pack, b"Walk"),
            "tactus_sample": self.create("tactus_sample_create"),
            "tactus_pose": self.create("tactus_pose_create", library),
            "tactus_joint_mask": self.create("tactus_joint_mask_create", library, wide(0)),
            "tactus_detail": self.create("tactus_detail_create", None, wide(0)),
            "tactus_molang": self.create("tactus_molang_create", None, wide(0), None, wide(0)),
            "tactus_hit_shapes": self.create("tactus_hit_shapes_create", library, None, wide(0)),
            "tactus_hit_scene": self.create("tactus_hit_scene_create", world, wide(8)),
            "tactus_server": self.create("tactus_server_create", terms),
            "tactus_client": self.create("tactus_client_create", terms, wide(0)),
            "tactus_tile_set": self.create("tactus_tile_set_create", pack),
            "tactus_tile_clock": self.create("tactus_tile_clock_create", wide(0)),
            "tactus_flipbook": self.create("tactus_flipbook_create", (wide * 1)(50), wide(1), None),
            "tactus_frame_watch": self.create("tactus_frame_watch_create"),
            "tactus_model": self.create("tactus_model_create"),
            "tactus_source_tiles": self.create("tactus_source_tiles_create"),
            "tactus_crowd": None, "tactus_sync_test": None, "tactus_model_folder": None,
        }

    def arguments_for(self, types, handles):
        """Real handles, and zeros for the rest."""
        arguments = []
        for kind in types:
            pointee = kind.removeprefix("const ").removesuffix("*")
            if kind.endswith("*"):
                arguments.append(handles.get(pointee, ctypes.create_string_buffer(1024)))
            elif kind in ("float", "double"):
                arguments.append(ctypes.c_double())
            else:
                arguments += [ctypes.c_int64()] * (2 if kind == "tactus_tile_time" else 1)
        return arguments

    def test_a_null_in_any_place_is_survived_and_a_null_handle_is_named(self):
        handles = self.make_handles()
        for name, (returned, types) in functions_in(HEADERS).items():
            if returned != "tactus_status":
                continue
            for place in range(len(self.arguments_for(types, handles))):
                arguments = self.arguments_for(types, handles)
                arguments[place] = None
                status = getattr(self.library, name)(*arguments)
                if place == 0 and types[0].removeprefix("const ").removesuffix("*") in handles:
                    self.assertEqual(status, BAD_ARGUMENT, name)

    def test_freeing_null_does_nothing(self):
        names = [name for name in functions_in(HEADERS) if name.endswith("_free")]
        self.assertGreater(len(names), 15)
        for name in names:
            getattr(self.library, name)(None)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
