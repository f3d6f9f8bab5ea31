"""Takes a shared library from a build folder, and checks its architectures, imports and exports."""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

C_LIBRARY = re.compile(r"libc\.so\.6|libm\.so\.6|ld-linux-[\w-]+\.so\.\d")
SYSTEM_DLL = re.compile(r"(kernel32|msvcrt|api-ms-win-crt-[\w-]+)\.dll", re.IGNORECASE)
LIB_SYSTEM = re.compile(r"/usr/lib/libSystem\.B\.dylib")
MACHINES = {"linux-x86_64": "X86-64", "linux-arm64": "AArch64", "windows-x86_64": "pei-x86-64"}
MACOS_ARCHITECTURES = {"arm64", "x86_64"}

# zig's linker cannot hide its own two symbols, or the weak ones that a library marks as visible:
# libc++'s operators new and delete, and the type information of an exception of Boost's.
ZIG_EXPORTS = re.compile(r"__mh_dylib_header|___dso_handle|__Z(nw|na|dl|da|T[IS]N5boost)\w+ \[weak_def\]")


@dataclass
class Library:
    platform: str
    contents: bytes
    needs: str
    exports: set[str]


def run_tool(build: Path, tool: str, *arguments: str | Path) -> str:
    """Runs the READELF, OBJDUMP or the like that goes with the build's compiler."""
    cache = (build / "CMakeCache.txt").read_text(encoding="utf-8")
    program = re.findall(rf"^CMAKE_{tool}:\w+=(.*)$", cache, re.MULTILINE)[0]
    return subprocess.check_output([program, *arguments], text=True)


def require(condition: bool, file: Path, fault: str) -> None:
    if not condition:
        sys.exit(f"{file}: {fault}")


def require_only(file: Path, needed: list[str], allowed: re.Pattern[str]) -> None:
    require(bool(needed), file, "cannot tell which libraries it needs")
    others = [name for name in needed if not allowed.fullmatch(name)]
    require(not others, file, f"it needs {', '.join(others)}, which a player may not have")


def stripped(build: Path, file: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / file.name
        run_tool(build, "STRIP", "--strip-unneeded", "-o", copy, file)
        return copy.read_bytes()


def linux_library(platform: str, build: Path, file: Path) -> Library:
    report = run_tool(build, "READELF", "--file-header", "--dynamic", "--version-info", file)
    require(MACHINES[platform] in report, file, f"it is not for {platform}")
    require_only(file, re.findall(r"\(NEEDED\).*\[(.*)\]", report), C_LIBRARY)
    major, minor = max((int(a), int(b)) for a, b in re.findall(r"GLIBC_(\d+)\.(\d+)", report))
    exports = run_tool(build, "NM", "--dynamic", "--defined-only", "--just-symbols", file).split()
    return Library(platform, stripped(build, file), f"glibc {major}.{minor} or later", set(exports))


def windows_library(platform: str, build: Path, file: Path) -> Library:
    report = run_tool(build, "OBJDUMP", "--private-headers", file)
    require(MACHINES[platform] in report, file, f"it is not for {platform}")
    needed = re.findall(r"DLL Name: (\S+)", report)
    require_only(file, needed, SYSTEM_DLL)
    table = report.partition("[Ordinal/Name Pointer] Table")[2].partition("\n\n")[0]
    exports = re.findall(r"(\S+)$", table, re.MULTILINE)
    return Library(platform, stripped(build, file), " and ".join(needed), set(exports))


def check_macos_slice(build: Path, file: Path, architecture: str) -> tuple[str, set[str]]:
    """Returns the oldest macOS that it runs on, and its exports."""
    def report(option: str) -> str:
        return run_tool(build, "OBJDUMP", "--macho", f"--arch={architecture}", option, file)

    commands = report("--private-headers")
    own_name, *needed = re.findall(r"^\t(\S+) \(compatibility", report("--dylibs-used"), re.MULTILINE)
    require(own_name.startswith("@rpath/"), file, f"its install name is {own_name}")
    require_only(file, needed, LIB_SYSTEM)
    require(architecture != "arm64" or "LC_CODE_SIGNATURE" in commands, file, "macOS would not load it unsigned")
    symbols = re.findall(r"^0x\w+ +(.*)$", report("--exports-trie"), re.MULTILINE)
    exports = {symbol.removeprefix("_") for symbol in symbols if not ZIG_EXPORTS.fullmatch(symbol)}
    return re.findall(r"minos (\S+)", commands)[0], exports


def macos_library(build: Path, slices: list[Path]) -> Library:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / slices[0].name
        run_tool(build, "LIPO", "-create", *slices, "-output", file)
        found = run_tool(build, "LIPO", "-archs", file).split()
        require(set(found) == MACOS_ARCHITECTURES, file, f"it has only {' and '.join(found)}")
        first, second = [check_macos_slice(build, file, architecture) for architecture in found]
        require(first == second, file, "its architectures differ in their exports or their oldest macOS")
        oldest, exports = first
        return Library("macos", file.read_bytes(), f"macOS {oldest} or later", exports)


def library_of(platform: str, builds: list[Path], path: str) -> Library:
    """`path` is within each build folder. macOS has a folder for each architecture, and the others one."""
    if platform == "macos":
        return macos_library(builds[0], [build / path for build in builds])
    read = windows_library if platform.startswith("windows") else linux_library
    return read(platform, builds[0], builds[0] / path)


def parse_builds(arguments: list[str]) -> dict[str, list[Path]]:
    """From PLATFORM=BUILD_FOLDER."""
    builds: dict[str, list[Path]] = {}
    for argument in arguments:
        platform, _, folder = argument.partition("=")
        builds.setdefault(platform, []).append(Path(folder))
    return builds
