"""Lays out Debian's libraries as vcpkg and Conan would, with their names for packages and targets."""

import sysconfig
from dataclasses import dataclass
from pathlib import Path

SYSTEM_HEADERS = Path("/usr/include")
SYSTEM_LIBRARIES = Path("/usr/lib") / (sysconfig.get_config_var("MULTIARCH") or "")


@dataclass
class Dependency:
    """A package is "NAME TARGET", or empty where the manager has only headers."""
    headers: list[str]
    library: str
    vcpkg: str
    conan: str = ""


DEPENDENCIES = [
    Dependency(["boost/locale/encoding_utf.hpp"], "", "Boost Boost::headers"),
    Dependency(["CLI/CLI.hpp"], "", "CLI11 CLI11::CLI11"),
    Dependency(["draco/draco_features.h"], "draco", "draco draco::draco"),
    Dependency(["enet/enet.h"], "enet", "unofficial-enet unofficial::enet::enet", "enet enet::enet"),
    Dependency(["hwy/highway.h"], "hwy", "hwy hwy::hwy", "highway highway::highway"),
    Dependency(["meshoptimizer.h"], "meshoptimizer", "meshoptimizer meshoptimizer::meshoptimizer"),
    Dependency(["nlohmann/json.hpp"], "", "nlohmann_json nlohmann_json::nlohmann_json"),
    Dependency(["pugixml.hpp", "pugiconfig.hpp"], "pugixml", "pugixml pugixml::pugixml"),
    Dependency(["spng.h"], "spng", "SPNG spng::spng", "SPNG spng::spng_static"),
    Dependency(["stb/stb_image.h", "stb/stb_image_write.h"], "", "", "stb stb::stb"),
    Dependency(["tiny_gltf.h"], "", "", "TinyGLTF TinyGLTF::TinyGLTF"),
    Dependency(["tl/expected.hpp"], "", "tl-expected tl::expected"),
    Dependency(["xxhash.h"], "xxhash", "xxHash xxHash::xxhash"),
]


def write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def add_files(dependency: Dependency, prefix: Path) -> Path | None:
    """Returns the library, under a name that only its package knows."""
    (prefix / "include").mkdir(parents=True, exist_ok=True)
    for header in map(Path, dependency.headers):
        # Only Debian has a folder for stb's.
        top = header if header.parts[0] == "stb" else Path(header.parts[0])
        (prefix / "include" / top.name).symlink_to(SYSTEM_HEADERS / top)
    if not dependency.library:
        return None
    library = prefix / "lib" / f"libmock_{dependency.library}.so"
    library.parent.mkdir(exist_ok=True)
    library.symlink_to(SYSTEM_LIBRARIES / f"lib{dependency.library}.so")
    return library


def add_package(folder: Path, name: str, lines: list[str]) -> None:
    write(folder / f"{name}Config.cmake", "\n".join(lines) + "\n")
    write(folder / f"{name}ConfigVersion.cmake", "set(PACKAGE_VERSION 99)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n")


def imported_target(target: str, prefix: Path, library: Path | None) -> list[str]:
    return [
        f"if(TARGET {target})\n  return()\nendif()",
        f"add_library({target} {'SHARED' if library else 'INTERFACE'} IMPORTED)",
        f"target_include_directories({target} INTERFACE {prefix}/include)",
        f"set_target_properties({target} PROPERTIES IMPORTED_LOCATION {library})" if library else "",
    ]


def make_vcpkg(prefix: Path) -> Path:
    """One tree has every header, and each package is in share/."""
    for dependency in DEPENDENCIES:
        library = add_files(dependency, prefix)
        if dependency.vcpkg:
            name, target = dependency.vcpkg.split()
            add_package(prefix / "share" / name, name, imported_target(target, prefix, library))
    return prefix


def make_conan(root: Path) -> Path:
    """Each has a tree of its own. One folder has the packages, whose targets only link others."""
    for dependency in DEPENDENCIES:
        name, target = (dependency.conan or dependency.vcpkg).split()
        component = f"CONAN_LIB::{name}"
        lines = imported_target(component, root / name, add_files(dependency, root / name))
        lines += [f"add_library({target} INTERFACE IMPORTED)", f"target_link_libraries({target} INTERFACE {component})"]
        if name == "TinyGLTF":
            lines += ["find_package(nlohmann_json REQUIRED)",
                      f"target_link_libraries({target} INTERFACE nlohmann_json::nlohmann_json)"]
        add_package(root / "generators", name, lines)
    return root / "generators"


def cmake_options(manager: str, folder: Path) -> list[str]:
    """With these, neither CMake nor the compiler can fall back on Debian's own copies."""
    prefix = {"vcpkg": make_vcpkg, "conan": make_conan}[manager](folder / manager)
    for dependency in DEPENDENCIES:
        if not dependency.headers[0].startswith("stb/"):
            write(folder / "refusals" / dependency.headers[0], '#error "This is not the package\'s header."\n')
    return [f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_IGNORE_PREFIX_PATH=/;/usr;/usr/local",
            f"-DCMAKE_CXX_FLAGS=-isystem {folder / 'refusals'}"]
