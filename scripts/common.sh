# shellcheck shell=bash
# Sourced by the other scripts. It leaves the working directory alone, so that paths given to them
# mean what the user meant.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034
ozz_root=${OZZ_ROOT:+$(realpath "$OZZ_ROOT")}

runtime_packages=(g++ cmake ninja-build libhwy-dev libxxhash-dev libexpected-dev)
tool_packages=("${runtime_packages[@]}" libtinygltf-dev nlohmann-json3-dev libcli11-dev libstb-dev
  libenet-dev libmeshoptimizer-dev libpugixml-dev libspng-dev libboost-dev libdraco-dev)
test_packages=("${tool_packages[@]}" libgtest-dev librapidcheck-dev libbenchmark-dev python3
  assimp-testmodels)
# shellcheck disable=SC2034
lint_packages=("${test_packages[@]}" clang-format clang-tidy-22 flake8 lua-check mypy shellcheck)

is_debian() {
  grep -qsE '^ID=debian$' /etc/os-release
}

# Installs the Debian packages that are missing. Elsewhere it lists them, and lets the build try.
need() {
  local package missing=() as_root=()
  for package in $(printf '%s\n' "$@" | sort -u); do
    if [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  if ! is_debian; then
    echo "This needs your system's equivalents of these Debian packages: ${missing[*]}" >&2
    return 0
  fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# download_debian SUITE FOLDER APT_ARGUMENT...
# Runs apt-get on another release of Debian, with all its state in FOLDER. The packages arrive in
# FOLDER/cache/archives.
download_debian() {
  local suite=$1 apt=$2 mirror
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' |
    awk '$1 ~ /debian\/?$/ && $2 !~ /security/ && !seen++ {print $1}')
  mkdir -p "$apt"/{lists/partial,cache/archives/partial,parts}
  : >"$apt/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" \
    >"$apt/sources.list"
  local options=(-qq -oAPT::Sandbox::User="$(id -un)" -oDir::Etc::sourcelist="$apt/sources.list"
    -oDir::Etc::sourceparts="$apt/parts" -oDir::State::Lists="$apt/lists"
    -oDir::State::status="$apt/status" -oDir::Cache="$apt/cache")
  apt-get "${options[@]}" update >&2 &&
    (cd "$apt/cache/archives" && apt-get "${options[@]}" "${@:3}" >&2)
}

# need_npm FOLDER NAME@VERSION... installs packages into a folder of the build, unless it has the last.
need_npm() {
  local folder=$root/build/$1 last=${*: -1}
  [[ ! -d $folder/node_modules/${last%@*} ]] || return 0
  command -v npm >/dev/null || need nodejs npm
  npm install --prefix "$folder" --silent --ignore-scripts --no-audit --no-fund "${@:2}" >&2
}

# need_conda PROGRAM PACKAGE=VERSION puts a program that Debian lacks on PATH. Unless it is there
# already, it comes from conda-forge, and is installed for this user.
need_conda() {
  local program=$1 package=$2 prefix=${XDG_CACHE_HOME:-$HOME/.cache}/tactus/$1
  ! command -v "$program" >/dev/null || return 0
  # Some packages, such as .NET's, keep the program in lib/.
  PATH=$PATH:$prefix/bin:$prefix/lib/$program
  ! command -v "$program" >/dev/null || return 0

  if ! command -v micromamba >/dev/null; then
    echo "This needs $program. Put it on PATH, or install micromamba, which gets $package from conda-forge." >&2
    return 1
  fi
  echo "Installing $package in $prefix" >&2
  micromamba create -y --quiet -p "$prefix" -c conda-forge "$package" >&2
}

need_zig() {
  need_conda zig zig=0.15.2
}

# The JavaScript Molang evaluators that the tests and the benchmark compare with.
need_molang_peers() {
  need_npm npm molangjs@1.7.1 molang@2.0.1
}

is_godot_4() {
  [[ $("$1" --headless --version 2>/dev/null | tail -n 1) == 4.* ]]
}

# Sets godot to $GODOT, a Godot 4 on PATH, or else Debian's, which it installs for this user. With
# none it is empty, and the addon is left out. GODOT=none asks for that.
find_godot() {
  local candidate
  godot='' godot_template=${GODOT_TEMPLATE:-}
  [[ ${GODOT:-} != none ]] || return 0
  for candidate in ${GODOT:+"$GODOT"} godot4 godot; do
    if command -v "$candidate" >/dev/null && is_godot_4 "$candidate"; then
      godot=$(realpath -s "$(command -v "$candidate")")
      break
    elif [[ $candidate == "${GODOT:-}" ]]; then
      echo "GODOT is $GODOT, which is not Godot 4. Looking for another." >&2
    fi
  done
  if [[ -z $godot ]] && is_debian && [[ $(uname -m) == x86_64 ]]; then
    need debian-archive-keyring
    godot=$("$root/scripts/install-godot") || godot=''
  fi
  if [[ -z $godot ]]; then
    echo "There is no Godot 4, so the addon is left out. Set GODOT to an editor to build it." >&2
    return 0
  fi
  need python3
  for candidate in "$godot-template-release" "${godot%/bin/*}/root/usr/bin/godot-template-release"; do
    [[ -n $godot_template || ! -x $candidate ]] || godot_template=$candidate
  done
}

# configure PRESET [CMAKE_OPTION...]
configure() {
  cmake -S "$root" --log-level=WARNING --preset "$@" >/dev/null
}

# configure_everything PRESET [CMAKE_OPTION...] sets up a build with the addon and the tests.
configure_everything() {
  find_godot
  configure "$1" -DTACTUS_BUILD_TESTS=ON -DTACTUS_GODOT="$godot" \
    -DTACTUS_GODOT_TEMPLATE="$godot_template" "${@:2}"
}

# build PRESET [TARGET...]. Standard output is kept for results.
build() {
  cmake --build "$root/build/$1" --target "${2:-all}" "${@:3}" >&2
}
