"""Collects the notices of the libraries that are compiled into a package, from their Debian packages."""

import sys
from pathlib import Path

INTRODUCTION = """This package's libraries contain the code below. Ship this file with a game that uses them.

They also contain parts of GCC's libstdc++ and libgcc, under the GCC Runtime Library Exception, or
on macOS of LLVM's libc++, under the LLVM Exceptions. The Godot addon has parts of Boost, under the
Boost Software License. None of those asks for a notice in compiled code. Debian's
copyright files cover whole source packages, so they name other licences too, for tools, tests and
packaging that are not in the libraries.
"""


def read(file: Path) -> str:
    if not file.is_file():
        sys.exit(f"{file}: it is missing, and the package must carry this notice")
    return file.read_text(encoding="utf-8")


def copyright_of(package: str) -> str:
    return read(Path("/usr/share/doc") / package / "copyright")


def first_comment(header: Path) -> str:
    text = read(header).split("\n\n")[0]
    if "Copyright" not in text:
        sys.exit(f"{header}: it does not begin with a notice")
    return text + "\n"


def joined(notices: dict[str, str], platforms: list[str]) -> str:
    """Adds what every library contains."""
    apache = read(Path("/usr/share/common-licenses/Apache-2.0"))
    notices = notices | {
        "Highway": copyright_of("libhwy-dev") + apache,
        "JSON for Modern C++": copyright_of("nlohmann-json3-dev"),
        "tl::expected": copyright_of("libexpected-dev"),
        "xxHash": copyright_of("libxxhash-dev"),
    }
    if "windows-x86_64" in platforms:
        notices["The MinGW-w64 runtime and winpthreads, in the DLL only"] = copyright_of("mingw-w64-common")
    rule = "=" * 80
    return INTRODUCTION + "".join(f"\n{rule}\n{name}\n{rule}\n\n{text}" for name, text in notices.items())


def c_notices(platforms: list[str]) -> str:
    return joined({}, platforms)


def addon_notices(build: Path, platforms: list[str]) -> str:
    return joined({
        "Godot's extension interface": first_comment(build / "godot/generated/gdextension_interface.h"),
        "stb": copyright_of("libstb-dev"),
    }, platforms)
