"""Zips the addon with its library for each platform, in the Asset Library's layout.

Usage: addon_zip.py ZIP PLATFORM=BUILD_FOLDER...
"""

import re
import sys
from pathlib import Path, PurePath

from archive import write_zip
from binaries import Library, library_of, parse_builds
from notices import addon_notices

ROOT = Path(__file__).resolve().parents[1]
ADDON = ROOT / "godot" / "addon"
FILE_NAMES = {
    "linux-x86_64": "libtactus.linux.x86_64.so",
    "linux-arm64": "libtactus.linux.arm64.so",
    "windows-x86_64": "libtactus.windows.x86_64.dll",
    "macos": "libtactus.macos.dylib",
}


def extension_file(libraries: dict[str, Library]) -> str:
    """Lists only these libraries, so that Godot says plainly when a platform has none."""
    text = (ADDON / "tactus.gdextension").read_text(encoding="utf-8")
    entries = {name: line for line, name in re.findall(r'^(.*/bin/(.*)"\n)', text, re.MULTILINE)}
    for name in libraries:
        if entries.pop(name, None) is None:
            sys.exit(f"{name}: tactus.gdextension does not list it")
    for line in entries.values():
        text = text.replace(line, "")
    return text


def readme(libraries: dict[str, Library]) -> str:
    rows = "".join(f"| `bin/{name}` | {library.needs} |\n" for name, library in libraries.items())
    return (ADDON / "README.md").read_text(encoding="utf-8") + "\n| Library | Needs |\n|---|---|\n" + rows


def main(target: Path, builds: dict[str, list[Path]]) -> None:
    files: dict[str, bytes | PurePath] = {
        file.relative_to(ADDON).as_posix(): file.read_bytes() for file in ADDON.rglob("*") if file.is_file()}
    libraries = {}
    for platform, folders in builds.items():
        name = FILE_NAMES[platform]
        library = libraries[name] = library_of(platform, folders, f"addons/tactus/bin/{name}")
        if library.exports != {"tactus_godot_init"}:
            sys.exit(f"{name}: it should export only tactus_godot_init, and exports {sorted(library.exports)}")
        files["bin/" + name] = library.contents
        print(f"{name} needs only {library.needs}.", file=sys.stderr)
    any_build = next(iter(builds.values()))[0]
    files["LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files["README.md"] = readme(libraries).encode()
    files["THIRD_PARTY_NOTICES.txt"] = addon_notices(any_build, list(builds)).encode()
    files["tactus.gdextension"] = extension_file(libraries).encode()
    write_zip(target, "addons/tactus", files)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), parse_builds(sys.argv[2:]))
