# shellcheck shell=bash
# need_packages <Debian package>...
# On Debian and Ubuntu, installs those that are missing and says so. Elsewhere, names them.
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This needs your system's equivalents of these Debian packages: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing what is missing: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# The compiler, CMake and Boost. Ubuntu 22.04's default g++ is too old, so there it takes g++-12.
need_build_tools() {
  need_packages g++ cmake ninja-build libboost-dev "$@"
  if [[ -z ${CXX:-} ]] && command -v apt-get >/dev/null && (($(g++ -dumpversion | cut -d. -f1) < 12)); then
    need_packages g++-12
    export CXX=g++-12
  fi
}

cross_packages=(gcc-arm-none-eabi libstdc++-arm-none-eabi-newlib libnewlib-arm-none-eabi qemu-system-arm)
riscv_packages=(gcc-riscv64-unknown-elf qemu-system-misc)
avr_packages=(gcc-avr avr-libc simavr arduino-builder arduino-core-avr)
aarch64_packages=(g++-aarch64-linux-gnu qemu-user)

# A test can take the compiler a gigabyte, so this allows no more jobs than that leaves room for.
parallel_jobs() {
  local cores gigabytes
  cores=$(getconf _NPROCESSORS_ONLN)
  gigabytes=$(awk '/MemTotal/ { print int($2 / 1500000) + 1 }' /proc/meminfo 2>/dev/null || echo "$cores")
  echo $((cores < gigabytes ? cores : gigabytes))
}
