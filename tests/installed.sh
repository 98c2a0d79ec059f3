#!/usr/bin/env bash
# Installs the build in a scratch folder, and uses it from there as a user does. Start it in the
# build folder.
#
# Usage: installed.sh [PART [PAGE...]]
#
# A part is a file of installed/, and by default all run. `docs` takes the pages to try.
set -euo pipefail
export LC_ALL=C

top=$(realpath "$(dirname "$0")/..")
build=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
exec </dev/null

fail() {
    echo "FAILED: $*"
    exit 1
}

configured() {
    sed -n "s/^$1 = *//p" "$build/Makefile"
}

has_backend() {
    grep -q "define ZK_WITH_${1^^} " "$build/config.h"
}

# shellcheck source=/dev/null
source "$top/tests/mpirun-env.sh"

pages=()
for page in "${@:2}"; do
    pages+=("$(realpath "$page")")
done

stage=$scratch/stage
MAKEFLAGS='' make -s install DESTDIR="$stage" >"$scratch/log" 2>&1 || fail "$(cat "$scratch/log")"
pc_file=$(find "$stage" -name zkiln.pc)
sed -i "s|^\([a-z_]*\)=/|\1=$stage/|" "$(dirname "$pc_file")"/*.pc
PKG_CONFIG_PATH=$(dirname "$pc_file")
LD_LIBRARY_PATH=$(pkg-config --variable=libdir "$pc_file")${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
PATH=$(dirname "$(find "$stage" -type f -name zkiln)"):$PATH
CC=$(configured CC) NVCC=$(configured NVCC)
export PKG_CONFIG_PATH LD_LIBRARY_PATH CC NVCC
# shellcheck disable=SC2034
read -ra cflags < <(pkg-config --cflags zkiln)
# shellcheck disable=SC2034
read -ra libs < <(pkg-config --libs zkiln)

for part in ${1:-files kernels docs}; do
    mkdir "$scratch/$part"
    cd "$scratch/$part"
    # shellcheck source=/dev/null
    source "$top/tests/installed/$part.sh"
    echo "$part: passed"
done
