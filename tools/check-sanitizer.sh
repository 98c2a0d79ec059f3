#!/usr/bin/env bash
# Builds the host code with a sanitizer in FOLDER, and tests it on the first OpenCL device.
# `address` includes UndefinedBehaviorSanitizer, LeakSanitizer and the assertions of bounds.
#
# Usage: check-sanitizer.sh address|thread FOLDER [quick]
set -euo pipefail

top=$(realpath "$(dirname "$0")/..")
case ${1:-} in
address)
    flags='-fsanitize=address,undefined -fno-sanitize-recover=all -DZK_CHECK_BOUNDS'
    suites=(device memory stream thread)
    ;;
thread)
    flags=-fsanitize=thread
    suites=(thread)
    ;;
*)
    echo 'usage: check-sanitizer.sh address|thread FOLDER [quick]' >&2
    exit 2
    ;;
esac

# Without optimization no access is dropped, and the build takes a third of the time.
mkdir -p "$2"
cd "$2"
[[ -f Makefile ]] ||
    "$top/configure" --quiet --disable-shared --without-cuda CFLAGS="-O0 -g1 -w $flags" >/dev/null
make -s -j"$(nproc)" tests/check >/dev/null

export ZKILN_DEVICE=opencl UBSAN_OPTIONS=print_stacktrace=1
# GCC 12 can misread the thread-local storage of a loaded driver, and crash in its search for leaks.
export ASAN_OPTIONS=intercept_tls_get_addr=0
export LSAN_OPTIONS=suppressions=$top/tests/checkers/leaks.supp:print_suppressions=0
export TSAN_OPTIONS=halt_on_error=1:ignore_noninstrumented_modules=1

# The test backend's lock would hide races.
[[ $1 == address ]] || export ZKILN_TEST_BARE=1

if [[ ${3:-} != quick && $1 == address ]]; then
    make -s -j"$(nproc)" zkiln tests/replay >/dev/null
    tests/check
    "$top/tests/cli.sh"
    "$top/tests/vectors.sh" || (($? == 77))
    exit
fi
[[ ${3:-} == quick ]] || suites+=(device stream option driver load)
for suite in "${suites[@]}"; do
    CK_RUN_SUITE=$suite tests/check
done
