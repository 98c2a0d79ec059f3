#!/usr/bin/env bash
# Runs the kernels on PoCL with the assertions of kernels/common/field/bounds.h. One that fails ends
# the program with a segmentation fault. tests/bounds tells more, where it can reach the fault.
#
# Usage: check-bounds.sh FOLDER, where FOLDER has the test programs built.
set -euo pipefail

top=$(realpath "$(dirname "$0")/..")
cd "${1:?usage: check-bounds.sh FOLDER}"

ZKILN_DEVICE=$(./zkiln devices | awk '/Portable Computing/ { print spec; exit } { spec = $1 }')
if [[ ! $ZKILN_DEVICE ]]; then
    echo "check-bounds: zkiln does not find PoCL" >&2
    exit 1
fi
export ZKILN_DEVICE POCL_EXTRA_BUILD_FLAGS=-DZK_CHECK_BOUNDS XDG_CACHE_HOME=$PWD/checked-kernels
export ZKILN_KERNEL_CACHE='' # its keys know nothing of PoCL's extra flags

tests/bounds
tests/tiny/curves
./zkiln selftest
"$top/tests/vectors.sh" || (($? == 77))
