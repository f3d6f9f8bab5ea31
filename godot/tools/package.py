"""Zips the addon with the library of each build folder, in the Asset Library's layout.

Usage: package.py ZIP BUILD_FOLDER...
"""

import re
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from notices import third_party_notices

ROOT = Path(__file__).resolve().parents[2]
ADDON = ROOT / "godot" / "addon"
C_LIBRARY = re.compile(r"libc\.so\.6|libm\.so\.6|ld-linux-[\w-]+\.so\.\d")
SYSTEM_DLL = re.compile(r"(kernel32|msvcrt|api-ms-win-crt-[\w-]+)\.dll", re.IGNORECASE)


@dataclass
class Library:
    name: str
    contents: bytes
    needs: str


def run_tool(build: Path, tool: str, *arguments: str | Path) -> str:
    """Runs the READELF, OBJDUMP or STRIP that goes with the build's compiler."""
    cache = (build / "CMakeCache.txt").read_text(encoding="utf-8")
    program = re.findall(rf"^CMAKE_{tool}:\w+=(.*)$", cache, re.MULTILINE)[0]
    return subprocess.check_output([program, *arguments], text=True)


def require_only(file: Path, needed: list[str], allowed: re.Pattern[str]) -> None:
    if not needed:
        sys.exit(f"{file}: cannot tell which libraries it needs")
    if others := [name for name in needed if not allowed.fullmatch(name)]:
        sys.exit(f"{file}: it needs {', '.join(others)}, which a player may not have")


def check_linux(build: Path, file: Path) -> str:
    report = run_tool(build, "READELF", "--dynamic", "--version-info", file)
    require_only(file, re.findall(r"\(NEEDED\).*\[(.*)\]", report), C_LIBRARY)
    major, minor = max((int(a), int(b)) for a, b in re.findall(r"GLIBC_(\d+)\.(\d+)", report))
    return f"glibc {major}.{minor} or later"


def check_windows(build: Path, file: Path) -> str:
    needed = re.findall(r"DLL Name: (\S+)", run_tool(build, "OBJDUMP", "--private-headers", file))
    require_only(file, needed, SYSTEM_DLL)
    return " and ".join(needed)


def library_of(build: Path) -> Library:
    files = list((build / "addons" / "tactus" / "bin").glob("libtactus.*"))
    if len(files) != 1:
        sys.exit(f"{build}: it should have one library in addons/tactus/bin, and has {len(files)}")
    file = files[0]
    check = check_windows if file.suffix == ".dll" else check_linux
    needs = check(build, file)
    with tempfile.TemporaryDirectory() as folder:
        stripped = Path(folder) / file.name
        run_tool(build, "STRIP", "--strip-unneeded", "-o", stripped, file)
        return Library(file.name, stripped.read_bytes(), needs)


def extension_file(libraries: list[Library]) -> str:
    """Lists only these libraries, so that Godot says plainly when a platform has none."""
    text = (ADDON / "tactus.gdextension").read_text(encoding="utf-8")
    entries = {name: line for line, name in re.findall(r'^(.*/bin/(.*)"\n)', text, re.MULTILINE)}
    for library in libraries:
        if entries.pop(library.name, None) is None:
            sys.exit(f"{library.name}: tactus.gdextension does not list it")
    for line in entries.values():
        text = text.replace(line, "")
    return text


def readme(libraries: list[Library]) -> str:
    rows = "".join(f"| `bin/{library.name}` | {library.needs} |\n" for library in libraries)
    return (ADDON / "README.md").read_text(encoding="utf-8") + "\n| Library | Needs |\n|---|---|\n" + rows


def write_zip(target: Path, files: dict[str, bytes]) -> None:
    """The same files give the same bytes, since the entries have no dates."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(target.name + ".tmp")
    with zipfile.ZipFile(draft, "w") as archive:
        for name, contents in sorted(files.items()):
            entry = zipfile.ZipInfo("addons/tactus/" + name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    draft.replace(target)


def main(target: Path, builds: list[Path]) -> None:
    libraries = [library_of(build) for build in builds]
    has_dll = any(library.name.endswith(".dll") for library in libraries)
    files = {file.relative_to(ADDON).as_posix(): file.read_bytes() for file in ADDON.rglob("*") if file.is_file()}
    files["LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files["README.md"] = readme(libraries).encode()
    files["THIRD_PARTY_NOTICES.txt"] = third_party_notices(builds[0], has_dll).encode()
    files["tactus.gdextension"] = extension_file(libraries).encode()
    for library in libraries:
        files["bin/" + library.name] = library.contents
        print(f"{library.name} needs only {library.needs}.", file=sys.stderr)
    write_zip(target, files)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), [Path(build) for build in sys.argv[2:]])
