"""Puts the C library of each platform in NATIVE_FOLDER/PLATFORM, and zips them with the headers.

Usage: c_zip.py ZIP NATIVE_FOLDER PLATFORM=BUILD_FOLDER...
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path, PurePath

from archive import write_zip
from binaries import Library, library_of, parse_builds
from notices import c_notices

ROOT = Path(__file__).resolve().parents[1]
BUILT_FILES = {"linux": "capi/libtactus.so", "windows": "bin/tactus.dll", "macos": "capi/libtactus.dylib"}


def check_exports(libraries: list[Library], headers: list[Path]) -> None:
    text = "".join(header.read_text(encoding="utf-8") for header in headers)
    declared = set(re.findall(r"\b(tactus_\w+)\(", text))
    for library in libraries:
        if not library.exports:
            sys.exit(f"{library.platform}: the C library exports nothing")
        if others := library.exports - declared:
            sys.exit(f"{library.platform}: the C library exports what no header declares: {sorted(others)}")
        if different := library.exports ^ libraries[0].exports:
            sys.exit(f"{library.platform} and {libraries[0].platform} differ in their exports: {sorted(different)}")


def import_library(library: Library, dll: str) -> bytes:
    """In Microsoft's format, which MinGW's linker reads too."""
    with tempfile.TemporaryDirectory() as folder:
        definitions, output = Path(folder) / "tactus.def", Path(folder) / "tactus.lib"
        definitions.write_text("\n".join([f"LIBRARY {dll}", "EXPORTS", *sorted(library.exports)]), encoding="utf-8")
        subprocess.run(["llvm-dlltool", "-m", "i386:x86-64", "-d", definitions, "-l", output], check=True)
        return output.read_bytes()


def files_of(library: Library, built: Path) -> dict[str, bytes | PurePath]:
    files: dict[str, bytes | PurePath] = {built.name: library.contents}
    if built.suffix == ".dll":
        files["tactus.lib"] = import_library(library, built.name)
    else:
        # A program that links it asks for the name that has the version.
        files[built.resolve().name] = PurePath(built.name)
    return files


def write_folder(folder: Path, files: dict[str, bytes | PurePath]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, contents in files.items():
        if isinstance(contents, PurePath):
            (folder / name).symlink_to(str(contents))
        else:
            (folder / name).write_bytes(contents)


def main(target: Path, native: Path, builds: dict[str, list[Path]]) -> None:
    headers = sorted((ROOT / "include").rglob("*.h"))
    paths = {platform: BUILT_FILES[platform.partition("-")[0]] for platform in builds}
    libraries = [library_of(platform, folders, paths[platform]) for platform, folders in builds.items()]
    check_exports(libraries, headers)

    files: dict[str, bytes | PurePath] = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in headers}
    for library in libraries:
        own_files = files_of(library, builds[library.platform][0] / paths[library.platform])
        write_folder(native / library.platform, own_files)
        files |= {f"lib/{library.platform}/{name}": contents for name, contents in own_files.items()}
        print(f"The C library for {library.platform} needs only {library.needs}.", file=sys.stderr)
    notices = c_notices(list(builds)).encode()
    (native / "THIRD_PARTY_NOTICES.txt").write_bytes(notices)
    files["THIRD_PARTY_NOTICES.txt"] = notices
    files["LICENSE"] = (ROOT / "LICENSE").read_bytes()
    write_zip(target, "tactus", files)


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]), parse_builds(sys.argv[3:]))
