#!/usr/bin/env bash
# Runs every CUDA kernel under NVIDIA's compute-sanitizer: memcheck for accesses out of bounds and
# leaks, racecheck for races in shared memory, and initcheck for reads of unwritten memory.
#
# Usage: check-cuda.sh ZKILN FOLDER [PATTERN...]
#
# ZKILN is the program, and FOLDER receives a log of each run. Each PATTERN picks self-tests for
# one process of each tool. ZKILN_DEVICE names the card. A run that outlasts ZKILN_CHECK_SECONDS
# fails with status 124. Exits 77 if the tools cannot run here.
set -uo pipefail

zkiln=${1:?usage: check-cuda.sh ZKILN FOLDER [PATTERN...]}
out=${2:?usage: check-cuda.sh ZKILN FOLDER [PATTERN...]}
patterns=("${@:3}")
((${#patterns[@]} > 0)) || patterns=('^[a-l]' '^msm.* g1' '^msm.* g2' '^(m[^s]|n)' '^[o-z]')
device=${ZKILN_DEVICE:-cuda}
limit=${ZKILN_CHECK_SECONDS:-120} # a kernel with a fault can take much longer to report it all
PATH=$PATH:/usr/local/cuda/bin

if ! command -v compute-sanitizer >/dev/null || ! "$zkiln" devices | grep -q '^cuda'; then
    echo "check-cuda: skipped, for lack of compute-sanitizer or a CUDA device"
    exit 77
fi
mkdir -p "$out"

# run TOOL INDEX [FLAG...]
run() {
    local log=$out/$1-$2.log verdict=clean
    timeout "$limit" compute-sanitizer --tool "$1" --error-exitcode 1 --print-limit 20 "${@:3}" \
        "$zkiln" selftest --device "$device" "${patterns[$2]}" >"$log" 2>&1 ||
        verdict="FAILED with status $?"
    echo "$1 '${patterns[$2]}': $verdict after $SECONDS s: $(grep -h ' passed, ' "$log")"
    [[ $verdict == clean ]] && return
    grep -v '^ok ' "$log" | head -n 12
    return 1
}

runs=()
for index in "${!patterns[@]}"; do
    run memcheck "$index" --leak-check full --padding 256 &
    runs+=($!)
    run racecheck "$index" &
    runs+=($!)
    run initcheck "$index" &
    runs+=($!)
done
status=0
for each in "${runs[@]}"; do
    wait "$each" || status=1
done
exit "$status"
