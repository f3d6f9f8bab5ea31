"""Zips this build's addon, and uses the zip in an empty project.

Usage: package_test.py GODOT BUILD_FOLDER [ZIP]. Given a zip, it tries that one.
"""

import platform
import re
import shutil
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

from projects import Project

sys.path += [str(Path(__file__).parents[1]), str(Path(__file__).parents[3] / "packaging")]
import addon_zip  # noqa: E402
import binaries  # noqa: E402
from transcript import faults_in  # noqa: E402

GODOT, BUILD, *GIVEN_ZIP = [Path(argument).absolute() for argument in sys.argv[1:]]
PLATFORM = "linux-" + platform.machine().replace("aarch64", "arm64")
SETTINGS = """config_version=5

[editor_plugins]

enabled=PackedStringArray("res://addons/tactus/plugin.cfg")
"""


class PackageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        temporary = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        archive = GIVEN_ZIP[0] if GIVEN_ZIP else temporary / "addon.zip"
        if not GIVEN_ZIP:
            addon_zip.main(archive, {PLATFORM: [BUILD]})
        cls.folder = temporary / "mon jeu à moi"
        cls.addon = cls.folder / "addons" / "tactus"
        with zipfile.ZipFile(archive) as opened:
            cls.names = opened.namelist()
            opened.extractall(cls.folder)

    def test_everything_is_in_the_addons_folder(self):
        self.assertEqual([name for name in self.names if not name.startswith("addons/tactus/")], [])

    def test_it_lists_exactly_the_libraries_that_it_has(self):
        extension = (self.addon / "tactus.gdextension").read_text(encoding="utf-8")
        listed = re.findall(r'"res://(.*/bin/.*)"', extension)
        self.assertCountEqual(listed, [name for name in self.names if "/bin/" in name])

    def test_it_carries_the_notices(self):
        self.assertIn("MIT", (self.addon / "LICENSE").read_text(encoding="utf-8"))
        self.assertRegex((self.addon / "README.md").read_text(encoding="utf-8"), r"glibc 2\.\d+")
        notices = (self.addon / "THIRD_PARTY_NOTICES.txt").read_text(encoding="utf-8")
        for words in ("Godot Engine contributors", "Yann Collet", "Niels Lohmann", "END OF TERMS"):
            self.assertIn(words, notices)

    def test_a_need_for_another_library_is_refused(self):
        any_cpp_program = Path("/usr/bin/apt-get")
        with self.assertRaisesRegex(SystemExit, r"needs .*libstdc\+\+"):
            binaries.linux_library(PLATFORM, BUILD, any_cpp_program)

    def test_a_library_for_another_processor_is_refused(self):
        other = "linux-arm64" if PLATFORM == "linux-x86_64" else "linux-x86_64"
        with self.assertRaisesRegex(SystemExit, f"is not for {other}"):
            binaries.linux_library(other, BUILD, next((BUILD / "addons/tactus/bin").glob("*.so")))

    def test_it_works_in_an_empty_project(self):
        (self.folder / "project.godot").write_text(SETTINGS, encoding="utf-8")
        shutil.copy(Path(__file__).with_name("check.gd"), self.folder)
        shutil.copytree(addon_zip.ROOT / "godot/examples/beetles/beetle", self.folder / "beetle")
        project = Project(GODOT, self.folder)

        # A first --import aborts as it exits, which is the engine's fault 111048.
        opened = project.run("--import").stdout.partition("handle_crash")[0]
        self.assertEqual(faults_in(opened + "\nFINISHED"), [], opened)
        played = project.run("--script", "res://check.gd")
        self.assertEqual((faults_in(played.stdout), played.returncode), ([], 0), played.stdout)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
