#!/usr/bin/env bash
# Checks and times everything on the GPUs of this machine. `./dev bundle` installs it as run.sh,
# beside the programs that it needs.
#
# Usage: run.sh FOLDER [PATTERN]
#
# The tests of all devices run side by side, and then each benchmark runs alone. FOLDER receives
# the logs and the benchmarks' JSON. PATTERN selects the rows, as for `zkiln bench`.
set -uo pipefail

out=$(realpath "${1:?usage: run.sh FOLDER [PATTERN]}")
mkdir -p "$out"
cd "$(dirname "$0")" || exit

# A container often has NVIDIA's OpenCL driver, but not the file that names it to the loader.
if ! grep -qs nvidia "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}"/*.icd; then
    OCL_ICD_VENDORS=$(mktemp -d)
    export OCL_ICD_VENDORS
    trap 'rm -r "$OCL_ICD_VENDORS"' EXIT
    echo libnvidia-opencl.so.1 >"$OCL_ICD_VENDORS/nvidia.icd"
fi
export ZKILN_VECTORS=$PWD/vectors

./zkiln devices
mapfile -t gpus < <(./zkiln devices | awk '/\(gpu,/ { print $1 }')
((${#gpus[@]} > 0)) || {
    echo "run.sh: there is no GPU" >&2
    exit 1
}

# An OpenCL driver takes seconds over each module. This fills its cache from many cores at once.
export CUDA_CACHE_MAXSIZE=4000000000
for gpu in "${gpus[@]}"; do
    [[ $gpu == opencl* ]] || continue
    for pattern in '^field' 'msm.*'{377,381,254}' g'{1,2} '377 g1 in the subgroup' \
        'poseidon '{nep,icicle-bw,icicle-bn,icicle-gr} 'sp1-|pow' 'p3-'; do
        ./zkiln selftest --device "$gpu" "$pattern" &>/dev/null &
    done
done
wait

run_test() {
    local log status=0
    log=$(ZKILN_DEVICE=$1 "${@:2}" 2>&1) || status=$?
    printf '== %s: %s\n%s\n' "$1" "${*:2}" "$log" >>"$out/tests.log"
    echo "$1: ${*:2}: status $status after $SECONDS s: $(tail -n 1 <<<"$log")"
    return "$status"
}

: >"$out/tests.log"
tests=()
for gpu in "${gpus[@]}"; do
    for command in ./check './vectors.sh ./replay' ./cli.sh './zkiln selftest'; do
        read -ra words <<<"$command"
        run_test "$gpu" "${words[@]}" &
        tests+=($!)
    done
done
status=0
for test in "${tests[@]}"; do
    wait "$test" || status=1
done

for gpu in "${gpus[@]}"; do
    ./zkiln bench --device "$gpu" --json "${@:2}" | tee "$out/bench-${gpu/:/-}.json" || status=1
done
exit "$status"
