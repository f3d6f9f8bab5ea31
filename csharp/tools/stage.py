"""Lays out the native libraries of the NuGet package, with their notices.

Usage: stage.py OUTPUT_FOLDER PLATFORM=FOLDER_WITH_ITS_LIBRARY...
"""

import shutil
import sys
from pathlib import Path

from notices import c_notices

# By the names of scripts/package: the file, and .NET's names for the platform. The one for macOS is universal.
PLATFORMS = {
    "linux-x86_64": ("libtactus.so", ["linux-x64"]),
    "linux-arm64": ("libtactus.so", ["linux-arm64"]),
    "windows-x86_64": ("tactus.dll", ["win-x64"]),
    "macos": ("libtactus.dylib", ["osx-arm64", "osx-x64"]),
}


def main(output: Path, folders: dict[str, Path]) -> None:
    if unknown := folders.keys() - PLATFORMS.keys():
        sys.exit(f"stage.py: a package cannot have a library for {', '.join(unknown)}")
    shutil.rmtree(output, ignore_errors=True)
    for name, folder in folders.items():
        file, runtimes = PLATFORMS[name]
        for runtime in runtimes:
            native = output / "runtimes" / runtime / "native"
            native.mkdir(parents=True)
            shutil.copyfile(folder / file, native / file)
    (output / "THIRD_PARTY_NOTICES.txt").write_text(c_notices(list(folders)), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    pairs = (argument.partition("=") for argument in sys.argv[2:])
    main(Path(sys.argv[1]), {name: Path(folder) for name, _, folder in pairs})
