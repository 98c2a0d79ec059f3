#!/usr/bin/env bash
# Checks and times everything on the GPUs of this machine. `./dev bundle` installs it as run.sh,
# beside the programs that it needs.
#
# Usage: run.sh FOLDER [PART...]
#
# The parts are `tests`, `faults`, `soak`, `sanitizer`, `bench` and `interfaces`, and by default all
# run. FOLDER receives the logs and the timings. ZKILN_ROWS selects rows, as the pattern of
# `zkiln bench` does.
set -uo pipefail

out=$(realpath "${1:?usage: run.sh FOLDER [PART...]}")
parts=("${@:2}")
((${#parts[@]} > 0)) || parts=(tests faults soak sanitizer bench interfaces)
mkdir -p "$out"
cd "$(dirname "$0")" || exit

# A container often has NVIDIA's OpenCL driver, but not the file that names it to the loader.
if ! grep -qs nvidia "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}"/*.icd; then
    OCL_ICD_VENDORS=$(mktemp -d)
    export OCL_ICD_VENDORS
    trap 'rm -r "$OCL_ICD_VENDORS"' EXIT
    cp /etc/OpenCL/vendors/*.icd "$OCL_ICD_VENDORS" 2>/dev/null
    echo libnvidia-opencl.so.1 >"$OCL_ICD_VENDORS/nvidia.icd"
fi
export ZKILN_VECTORS=$PWD/vectors CUDA_CACHE_MAXSIZE=4000000000

./zkiln devices
mapfile -t gpus < <(./zkiln devices | awk '/\(gpu,/ { print $1 }')
((${#gpus[@]} > 0)) || {
    echo "run.sh: there is no GPU" >&2
    exit 1
}

# These wait so often that they need the card to themselves.
fault_suites=(load footprint fault process)

# run_test DEVICE COMMAND...
run_test() {
    local log status=0
    log=$(ZKILN_DEVICE=$1 env "${@:2}" 2>&1) || status=$?
    printf '== %s: %s\n%s\n' "$1" "${*:2}" "$log" >>"$out/tests.log"
    echo "$1: ${*:2}: status $status after $SECONDS s: $(tail -n 1 <<<"$log")"
    ((status == 0)) || echo "$1: ${*:2}" >>"$out/failed"
}

# run_suites DEVICE SUITE...
run_suites() {
    local suite
    for suite in "${@:2}"; do
        run_test "$1" "CK_RUN_SUITE=$suite" ./check
    done
}

# An OpenCL driver takes seconds over each module. Self-tests that share few modules fill its cache
# from many cores at once.
warm_up() {
    local pattern
    for pattern in '^(msm|point).*'{377,381,254}' g'{1,2} \
        '^(field|polynomial|ntt) '{bls12-377,bls12-381,bn254,'(ko|ba|go)'} \
        '^poseidon '{'(nep|over bls12-381)','(icicle-bw|over bls12-377)'} \
        '^poseidon '{'(icicle-bn|over bn254-fr)','(icicle-gr|over (bn254-fq|ko|ba|go))'} \
        '^(poseidon2|merkle) ' '^(challenger|pow) '; do
        ./zkiln selftest --device "$1" "$pattern" &>/dev/null &
    done
    wait
}

# The suites of a device are dealt out to a few processes: more would spend their time taking turns
# on the card. One of them gets all that need much of its memory, for one backend at a time.
test_device() {
    local large=(large_msm msm ntt lde polynomial custom_poseidon poseidon_tree matrix_tree)
    local hands=('' '' '') turn=0 suite hand
    [[ $1 != opencl* ]] || warm_up "$1"
    while read -r suite; do
        [[ " ${large[*]} ${fault_suites[*]} " == *" $suite "* ]] || hands[turn++ % 3]+=" $suite"
    done <suites
    { flock 9 && run_suites "$1" "${large[@]}"; } 9<suites &
    for hand in "${hands[@]}"; do
        read -ra hand <<<"$hand"
        run_suites "$1" "${hand[@]}" &
    done
    {
        run_test "$1" ./vectors.sh ./replay
        run_test "$1" ./fri
        run_test "$1" env -C own_kernel "./sumcheck-${1%:*}" "$1"
    } &
    [[ ! -x zkiln-mpi ]] || run_test "$1" ./cluster.sh &
    run_test "$1" ./zkiln selftest
    run_test "$1" ./cli.sh
    wait
}

run_tests() {
    local gpu
    for gpu in "${gpus[@]}"; do
        test_device "$gpu" &
    done
    wait
}

run_faults() {
    local gpu
    for gpu in "${gpus[@]}"; do
        ZKILN_FILL_CARD=1 run_suites "$gpu" "${fault_suites[@]}"
    done
}

run_soak() {
    run_test "${gpus[0]}" CK_RUN_SUITE=load ZKILN_LOAD_SECONDS=180 ./check
}

run_bench() {
    local gpu
    for gpu in "${gpus[@]}"; do
        ./zkiln bench --device "$gpu" --json ${ZKILN_ROWS:+"$ZKILN_ROWS"} \
            >"$out/bench-${gpu/:/-}.json" || echo "$gpu: bench" >>"$out/failed"
        if [[ -x zkiln-mpi && ! ${ZKILN_ROWS:-} ]]; then
            ZKILN_DEVICE=$gpu ./cluster.sh bench >"$out/ranks-${gpu/:/-}.txt" ||
                echo "$gpu: ranks" >>"$out/failed"
        fi
        echo "$gpu: bench: done after $SECONDS s"
    done
}

# The sections of docs/interfaces.md. A CPU's compiler first fills its cache from many cores.
run_interfaces() {
    local device cpu name
    cpu=$(./zkiln devices | awk '/\(cpu,/ { print $1; exit }')
    for name in 'fi' nt l b t polynomial fr point msm kzg_{c,o} poseidon{_,2} merkle ch pow s; do
        [[ ! $cpu ]] || ZKILN_DEVICE=$cpu ./interfaces ./zkiln "$name" >/dev/null &
    done
    wait
    for device in "${gpus[@]}" $cpu; do
        ZKILN_DEVICE=$device ./interfaces ./zkiln >"$out/interfaces-${device/:/-}.md" ||
            echo "$device: interfaces" >>"$out/failed"
        echo "$device: interfaces: done after $SECONDS s"
    done
}

run_sanitizer() {
    ./check-cuda.sh ./zkiln "$out/sanitizer" || (($? == 77)) || echo sanitizer >>"$out/failed"
}

: >"$out/failed"
for part in "${parts[@]}"; do
    "run_$part" || echo "$part" >>"$out/failed"
done
sed 's/^/FAILED: /' "$out/failed"
[[ ! -s $out/failed ]]
