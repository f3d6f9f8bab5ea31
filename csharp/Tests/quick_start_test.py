"""Follows the C# quick start in a new folder, and plays against the C++ server over loopback UDP.

PACKAGES names the folder with the package, and UDP_SERVER the server.
"""

import os
import re
import select
import socket
import subprocess
import tempfile
import threading
import time
import unittest
import zipfile
from contextlib import contextmanager
from pathlib import Path

from blocks import ROOT, all_blocks

PACK = ROOT / "tests" / "determinism" / "mannequin-v1.tactus"
PACKAGES = Path(os.environ["PACKAGES"])
BLOCKS = [block for block in all_blocks() if block.page.name == "csharp.md"]
TIMEOUT = 120


def block_with(text):
    [code] = [block.code for block in BLOCKS if text in block.code]
    return code


@contextmanager
def running_server():
    with subprocess.Popen([os.environ["UDP_SERVER"], PACK, "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, int(server.stdout.readline().rpartition(":")[2])
        finally:
            server.kill()


def relay_with_wrong_checksums(front, server_port):
    """Passes datagrams both ways until the client says goodbye, but flips a bit of each checksum."""
    deadline = time.monotonic() + TIMEOUT
    server, client = ("127.0.0.1", server_port), None
    while select.select([front], [], [], max(deadline - time.monotonic(), 0))[0] and time.monotonic() < deadline:
        datagram, sender = front.recvfrom(2048)
        if sender == server:
            front.sendto(datagram[:-1] + bytes([datagram[-1] ^ 1]) if datagram[0] == 1 else datagram, client)
        elif datagram:
            client = sender
            front.sendto(datagram, server)
        else:
            return


class QuickStart(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.project = folder / "hero"

        # With a cache of its own, it cannot get an older package of the same version. It has no other sources.
        environment = os.environ | {"packages": str(PACKAGES), "NUGET_PACKAGES": str(folder / "cache")}
        (folder / "nuget.config").write_bytes((ROOT / "csharp" / "nuget.config").read_bytes())

        def run(commands, where):
            done = subprocess.run(["bash", "-ec", commands], cwd=where, env=environment, timeout=TIMEOUT,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
            assert done.returncode == 0, done.stdout

        run(block_with("dotnet new"), folder)
        (cls.project / "Program.cs").write_text(block_with("using Tactus;"), encoding="utf-8")
        run("dotnet build -warnaserror -maxCpuCount:1", cls.project)

    def run_client(self, port):
        # The native library must come from the package.
        environment = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
        [program] = self.project.glob("bin/*/*/hero.dll")
        return subprocess.run(["dotnet", program, PACK, str(port)], env=environment, timeout=TIMEOUT,
                              capture_output=True, text=True, check=False)

    def test_it_predicts_and_has_the_servers_checksums(self):
        with running_server() as (server, port):
            client = self.run_client(port)
            self.assertEqual(client.returncode, 0, client.stdout + client.stderr)
            report = server.communicate(timeout=TIMEOUT)[0]
        self.assertIn("Checksums: 100 equal, 0 different.", client.stdout)
        self.assertIn("loop of Walk", client.stdout)
        self.assertRegex(client.stdout, r"The head is 1\.\d\d m up")
        commands, inputs = map(int, re.findall(r"\d+", report))
        self.assertEqual(commands, 1)
        self.assertGreater(inputs, 10)

    def test_it_notices_other_checksums(self):
        with running_server() as (_, port), socket.socket(type=socket.SOCK_DGRAM) as front:
            front.bind(("127.0.0.1", 0))
            threading.Thread(target=relay_with_wrong_checksums, args=(front, port), daemon=True).start()
            client = self.run_client(front.getsockname()[1])
        self.assertEqual(client.returncode, 1, client.stderr)
        self.assertIn("Checksums: 0 equal, 100 different.", client.stdout)

    def test_the_package_has_both_assemblies_their_help_and_its_notices(self):
        [package] = PACKAGES.glob("*.nupkg")
        with zipfile.ZipFile(package) as archive:
            for framework in ["net8.0", "netstandard2.1"]:
                self.assertIn(f"lib/{framework}/Tactus.Managed.dll", archive.namelist())
                self.assertIn(b"Any bytes are safe", archive.read(f"lib/{framework}/Tactus.Managed.xml"))
            self.assertEqual(archive.read("LICENSE"), (ROOT / "LICENSE").read_bytes())
            for library in [b"Highway", b"JSON for Modern C++", b"xxHash"]:
                self.assertIn(library, archive.read("THIRD_PARTY_NOTICES.txt"))
