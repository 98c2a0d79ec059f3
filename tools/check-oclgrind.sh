#!/usr/bin/env bash
# Runs the kernels on Oclgrind, a simulated OpenCL device that checks every access for its bounds,
# for races and for uninitialized values. It takes a million instructions a second, so this runs one
# instance of each module, and the curves' modules on the tiny curves. The whole takes some minutes.
#
# Usage: check-oclgrind.sh FOLDER [quick], where FOLDER has zkiln and tests/tiny/curves built.
set -euo pipefail

top=$(realpath "$(dirname "$0")/..")
cd "${1:?usage: check-oclgrind.sh FOLDER [quick]}"

patterns=(blake2s 'challenger p3-duplex-koalabear' 'ntt transposition'
    'polynomial koalabear (evaluate|divide|fold)' 'pow from' 'scan le')
[[ ${2:-} == quick ]] || patterns+=('field (koalabear|goldilocks|bn254-fr)'
    'polynomial koalabear (multiply|combine)' 'poseidon over (goldilocks|bn254-fr)'
    'poseidon2 p3-koalabear-16' 'poseidon2 boojum' 'poseidon2 bn254'
    'grind p3-duplex-koalabear' 'merkle p3-koalabear-16$')

[[ ${2:-} == quick ]] || make -s -j"$(nproc)" tests/check >/dev/null

runtime=$(find "$(dirname "$(command -v oclgrind)")"/../lib* -maxdepth 3 -name liboclgrind-rt.so \
    -print -quit)
rm -rf oclgrind
mkdir oclgrind
ln -s "$runtime" oclgrind/libOpenCL.so
"${CC:-cc}" -D_GNU_SOURCE -shared -fPIC -o oclgrind/libOpenCL.so.1 \
    "$top/tests/checkers/oclgrind.c" -Wl,--no-as-needed "$runtime"

export LD_LIBRARY_PATH=$PWD/oclgrind ZKILN_DEVICE=opencl ZKILN_KERNEL_CACHE='' ZKILN_TEST_BARE=1
export OCLGRIND_DATA_RACES=1 OCLGRIND_UNINITIALIZED=1 OCLGRIND_CHECK_API=1 OCLGRIND_MAX_ERRORS=5
export OCLGRIND_GLOBAL_MEM_SIZE=2000000000 OCLGRIND_NUM_THREADS=1
# Oclgrind lacks the intrinsics that LLVM's optimizer and inliner would bring in.
export OCLGRIND_BUILD_OPTIONS='-cl-opt-disable -Dalways_inline=unused -D__builtin_fma=fma'

if ! ./zkiln devices | grep -q '^opencl:0 *Oclgrind'; then
    echo "check-oclgrind: zkiln does not find Oclgrind" >&2
    exit 1
fi

# What Oclgrind finds goes to its log, and leaves the exit status alone.
run() {
    local log output
    log=$(mktemp oclgrind/XXXX.log)
    if output=$(OCLGRIND_LOG=$log "$@" 2>&1) && [[ ! -s $log ]]; then
        echo "clean after $SECONDS s: $*"
    else
        printf 'FAILED: %s\n%s\n%s\n' "$*" "$output" "$(cat "$log")"
        return 1
    fi
}
export -f run

{
    echo env CK_RUN_CASE=samples tests/tiny/curves
    if [[ ${2:-} != quick ]]; then
        echo env CK_RUN_SUITE=sample tests/check
        # The self-test's transforms would take an hour. These need a wide tile, or two passes.
        seq 2048 >oclgrind/numbers
        printf './zkiln ntt --shift 5 --field %s oclgrind/numbers\n' koalabear goldilocks
    fi
    printf "./zkiln selftest '%s'\n" "${patterns[@]}"
} | xargs -L 1 -P "$(nproc)" bash -c 'run "$@"' run
