# Installs what is missing and builds. Sourced with $root set; runs on the bash 3.2 of macOS.

release=$root/build/release
venv=$root/build/venv
conda_prefix=$root/build/conda

# Once the conda environment exists, everything comes from it.
use_conda() {
  [[ -x $conda_prefix/bin/c++ ]] || return 0
  export PATH=$conda_prefix/bin:$PATH CXX=$conda_prefix/bin/c++ CMAKE_PREFIX_PATH=$conda_prefix
  export PKG_CONFIG_PATH=$conda_prefix/lib/pkgconfig
  export LDFLAGS="-L$conda_prefix/lib -Wl,-rpath,$conda_prefix/lib"
}
use_conda

say() { echo "dev: $*" >&2; }
has() { command -v "$1" >/dev/null; }
cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# Runs a step from the root, apart from the caller's stdin and stdout, and one at a time: both ends
# of a pipe may be ./dev. Failure is exit 2, as for any other trouble.
set_up() {
  mkdir -p "$root/build"
  set +e
  (
    set -e
    cd "$root"
    if has flock; then flock 9; else perl -e 'open(my $f, ">&=9"); flock($f, 2)'; fi
    "$@"
  ) 9>"$root/build/.lock" </dev/null >&2
  local status=$?
  set -e
  [[ $status == 0 ]] || exit 2
  use_conda
}

# packages MANAGER GROUP: the names in .ci/packages.txt.
packages() {
  awk -v manager="$1" -v group="$2" '
    BEGIN { column = manager == "apt" ? 2 : manager == "brew" ? 3 : 4 }
    $1 == group && $column != "-" { printf "%s ", $column }' "$root/.ci/packages.txt"
}

missing_from_apt() {
  local name
  for name in $(packages apt "$1"); do
    dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null | grep -x installed >/dev/null ||
      printf '%s ' "$name"
  done
}

can_be_root() {
  [[ $(id -u) == 0 ]] || { has sudo && { sudo -n true 2>/dev/null || { [[ -t 2 ]] && sudo -v; }; }; }
}

as_root() {
  if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

conda_client() {
  local client
  for client in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    if has "$client"; then echo "$client" && return; fi
  done
  return 1
}

# The compiler and the libraries always come along, so that all of them match.
install_from_conda() {
  local names verb=install
  names="$(packages conda build)$([[ $1 == build ]] || packages conda "$1")"
  [[ -d $conda_prefix/conda-meta ]] || verb=create
  say "installing from conda-forge into $conda_prefix: $names"
  "$(conda_client)" $verb --yes --quiet --prefix "$conda_prefix" --override-channels \
    --channel conda-forge $names
  use_conda
}

# install GROUP: by the first means that this machine allows.
install() {
  local names=""
  if [[ -d $conda_prefix/conda-meta ]]; then
    install_from_conda "$1"
    return
  fi
  if has apt-get; then
    names=$(missing_from_apt "$1")
    [[ -n $names ]] || return 0
    if can_be_root; then
      say "installing with apt: $names"
      as_root apt-get update -qq || say "some package lists could not be updated"
      as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $names
      return
    fi
  elif has brew; then
    say "installing with Homebrew: $(packages brew "$1")"
    brew install --quiet $(packages brew "$1")
    return
  fi
  if conda_client >/dev/null; then
    install_from_conda "$1"
    return
  fi
  say "some packages are missing, and cannot be installed from here. Install them with one of:"
  echo "  sudo apt-get install ${names:-$(packages apt "$1")}"
  echo "  brew install $(packages brew "$1")"
  echo "or put micromamba, mamba or conda on PATH, which needs no root, and run this again."
  return 1
}

# Whatever CMake finds will do, wherever it came from.
configure() {
  [[ ! -f $release/build.ninja ]] || return 0
  say "configuring $release"
  cmake --preset release >/dev/null 2>&1 && return
  install build
  rm -rf "$release/CMakeCache.txt" "$release/CMakeFiles"
  cmake --preset release --log-level=WARNING >/dev/null
}

# Silent when there is nothing to do.
build() {
  local log=$root/build/.log
  if [[ -t 2 && ! -x $release/bitmaze ]]; then
    cmake --build "$release" --parallel "$(cores)" --target "$@"
    return
  fi
  [[ -x $release/bitmaze && $1 == bitmaze_cli ]] || say "building; the first time takes a few minutes"
  cmake --build "$release" --parallel "$(cores)" --target "$@" -- -k 0 >"$log" 2>&1 ||
    { cat "$log" && false; }
}

python_is_usable() {
  python3 - 2>/dev/null <<'PYTHON'
import ensurepip, os, sys, sysconfig
header = os.path.join(sysconfig.get_path("include"), "Python.h")
sys.exit(sys.version_info < (3, 10) or not os.path.exists(header))
PYTHON
}

# install_python GROUP: a dependency group of pyproject.toml, into the checkout's own environment.
install_python() {
  local stamp=$venv/.$1
  cmp -s pyproject.toml "$stamp" && return
  if [[ ! -f $venv/.ready ]]; then
    python_is_usable || install python
    python3 -m venv "$venv"
    "$venv/bin/python" -m pip install --quiet --upgrade 'pip>=25.1'
    touch "$venv/.ready"
  fi
  say "installing the Python packages of the group '$1' into $venv"
  "$venv/bin/python" -m pip install --quiet --no-compile --group "$1"
  cp pyproject.toml "$stamp"
}

build_program() {
  configure
  build bitmaze_cli
}

# The module shares the program's build.
configure_python() {
  configure
  install_python test
  grep -qx BITMAZE_PYTHON:BOOL=ON "$release/CMakeCache.txt" ||
    cmake --preset release -DBITMAZE_PYTHON=ON -DPython_EXECUTABLE="$venv/bin/python" >/dev/null
}

build_everything() {
  configure_python
  build all
}

build_race() {
  configure
  has python3 || install python
  build bitmaze_cli race_baseline
}

build_comparison() {
  configure_python
  install_python compare
  if ! grep -q compare_native "$release/build.ninja"; then
    install compare
    cmake --preset release >/dev/null
  fi
  build bitmaze_python compare_native
}

# auditwheel copies the shared libraries into the wheel.
build_wheel() {
  configure
  install_python wheel
  rm -rf build/wheel/*.whl
  "$venv/bin/python" -m pip wheel --no-deps --wheel-dir build/wheel .
  PATH=$venv/bin:$PATH auditwheel repair --strip --wheel-dir dist build/wheel/*.whl
}

install_linters() {
  configure_python
  { has clang-tidy && has clang-format; } || install lint
  # clang-tidy reads bench/compare too.
  echo '#include <boost/version.hpp>' | "${CXX:-c++}" -E -x c++ - >/dev/null 2>&1 || install compare
  install_python lint
}
