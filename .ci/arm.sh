# Cross-builds the tests for aarch64 and runs them under qemu. For Debian and Ubuntu hosts.
# Sourced after setup.sh.

arm=$root/build/arm

# Unpacks the arm64 libraries into a folder of their own: some cannot be installed beside the
# host's. apt keeps its lists there too, so the host's set-up stays as it is.
fetch_arm_libraries() {
  [[ ! -f $arm/sysroot/.ready ]] || return 0
  local apt=$arm/apt name names=()
  mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$arm/sysroot"
  touch "$apt/status"
  for name in $(packages apt build); do
    [[ $name != *-dev ]] || names+=("$name")
  done
  local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
    -o Dir::State::Lists="$apt/lists" -o Dir::State::Status="$apt/status" -o Dir::Cache="$apt")
  say "downloading the arm64 builds of: ${names[*]}"
  apt-get "${options[@]}" update
  apt-get "${options[@]}" install -y --download-only --no-install-recommends "${names[@]}"
  for name in "$apt"/archives/*.deb; do dpkg -x "$name" "$arm/sysroot"; done
  # Links to absolute paths would lead to the host's files.
  find "$arm/sysroot" -type l -lname '/*' | while read -r name; do
    ln -sfn "$arm/sysroot$(readlink "$name")" "$name"
  done
  touch "$arm/sysroot/.ready"
}

build_for_arm() {
  has apt-get || { say "the Arm tests need apt" && false; }
  configure
  install arm
  fetch_arm_libraries
  cmake --preset arm --log-level=WARNING >/dev/null
  cmake --build "$arm" --parallel "$(cores)" --target "$@"
}

test_on_arm() {
  [[ $# != 0 ]] || set -- engine_kernels_test
  set_up build_for_arm "$@"
  local cpu program status=0
  # NEON alone; then SVE at 256 and 512 bits.
  for cpu in cortex-a72 max,sve256=on max,sve512=on; do
    for program in "$@"; do
      echo "== $program on $cpu"
      qemu-aarch64 -L "$arm/sysroot" -cpu "$cpu" "$arm/tests/$program" --gtest_brief=1 || status=1
    done
  done
  return $status
}
