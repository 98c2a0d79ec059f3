#!/usr/bin/env bash
# Runs the tests of libzkiln-mpi, and compares zkiln-mpi with zkiln, on the default device. Start it
# in the build folder. Its arguments pick parts; by default it runs `library answers failures bench`.
set -u

# shellcheck source=/dev/null
source "$(dirname "$0")/mpirun-env.sh"

build=$PWD
library_tests=$build/tests/cluster
[[ -x $library_tests ]] || library_tests=$build/cluster # in a bundle
# shellcheck source=tests/verdict.sh
source "$(dirname "$0")/verdict.sh"

# The time limit makes a hang a failure.
mpirun=(timeout 300 mpirun --quiet)

# A rank works in the folder rankN if there is one, adds any arguments that it finds in the file
# extra there, and records its process and its exit status.
cat >rank <<END
#!/usr/bin/env bash
[[ ! -d rank\$OMPI_COMM_WORLD_RANK ]] || cd rank\$OMPI_COMM_WORLD_RANK
[[ ! -f extra ]] || read -ra extra <extra
(echo \$BASHPID >"$scratch/pid\$OMPI_COMM_WORLD_RANK" && exec "$build/zkiln-mpi" "\$@" "\${extra[@]}")
echo \$? >>"$scratch/statuses"
END
chmod +x rank

# run RANKS ARGUMENT...: standard input is the file `input`.
run() {
    ran="mpirun -n $1 zkiln-mpi ${*:2}"
    : >statuses
    "${mpirun[@]}" -n "$1" ./rank "${@:2}" <input >out 2>err
    status=$(xargs <statuses)
}
: >input

# all_ended_with STATUS RANKS
all_ended_with() {
    [[ $(grep -cx "$1" statuses) == "$2" ]]
}

# matches 'RANKS...' ARGUMENT...: the status, output and messages are those of zkiln.
matches() {
    local ranks alone summary
    "$build/zkiln" "${@:2}" <input >wanted 2>wanted-err
    alone=$?
    summary=$(cat wanted wanted-err | head -n 2)
    for ranks in $1; do
        run "$ranks" "${@:2}"
        all_ended_with $alone "$ranks" && cmp -s out wanted &&
            [[ $(grep ^zkiln err) == "$(grep ^zkiln wanted-err)" ]]
        verdict "status $alone, and: $summary"
    done
}

# answers 'RANKS...' ARGUMENT...: and that is an answer.
answers() {
    matches "$@"
    all_ended_with 0 "${1##* }" && [[ -s out ]]
    verdict 'an answer'
}

# fails MESSAGE RANKS ARGUMENT...: and then removes the ranks' own folders.
fails() {
    run "${@:2}"
    all_ended_with 2 "$2" && [[ ! -s out && $(grep ^zkiln err) == "zkiln: $1"* ]] &&
        [[ $(grep -c ^zkiln err) == 1 ]]
    verdict "status 2 on all ranks, and once the message: $1"
    rm -rf rank?
}

pow=(pow --seed "$(printf '%064x' 218)")
scan=(scan --header "$(printf '%0160d' 0)" --target "0x003f$(printf 'f%.0s' {1..60})")
msm=(msm --curve bn254 --points points --scalars scalars)
binary_msm=("${msm[@]}" --point-format ark-u --scalar-format montgomery)
merkle=(merkle --preset p3-koalabear-16 --columns 8)
seq 808 >matrix

# records BYTES VALUE...: each value fills the first of so many bytes.
records() {
    local value
    for value in "${@:2}"; do
        printf '%b' "\\x$value" && head -c $(($1 - 1)) /dev/zero
    done
}

rubbish() {
    head -c "$1" /dev/zero | tr '\0' '\377'
}

test_library() {
    ran='the tests of the library'
    "${mpirun[@]}" -n 5 "$library_tests" >out 2>err
    status=$?
    ((status == 0)) && grep -q '^5 ranks' out
    verdict 'all to pass'
    cat out
}

test_answers() {
    # Each point is the generator, (1, 2).
    yes '1 2' | head -n 23 >points
    seq 1000000000000001 1000000000000023 >scalars
    answers '1 2 3 5' "${pow[@]}" --bits 17
    answers '1 2 3 5' "${scan[@]}" --count 1000000
    answers '1 2 3 5' "${msm[@]}"
    answers '1 2 3 5' "${merkle[@]}" matrix

    # Fewer items than ranks, and standard input, which takes two pieces for the tree.
    answers 5 "${pow[@]}" --bits 8 --first 0xfffffffffffffffd
    matches 5 "${scan[@]}" --count 2
    echo 3 5 >input
    answers 5 "${msm[@]}" --scalars -
    { yes '# a comment' | head -n 100000 && seq 16; } >input
    answers 5 "${merkle[@]}" -
    seq 64 >input
    answers 3 merkle --preset neptune --arity 8 /dev/stdin
    : >input

    # A rank's copy of each binary file is rubbish outside its own part.
    records 32 01 02 01 02 01 02 01 02 >points
    records 32 03 05 07 0b >scalars
    mkdir rank0 rank1
    for file in points scalars; do
        half=$(($(wc -c <$file) / 2))
        { head -c $half $file && rubbish $half; } >rank0/$file
        { rubbish $half && tail -c $half $file; } >rank1/$file
    done
    answers 2 "${binary_msm[@]}"
    rm -r rank?
}

test_failures() {
    # Bad input for all, and then for one.
    matches 2 "${pow[@]}" --bits 65
    records 32 01 02 01 02 01 02 01 03 >points
    records 32 03 05 07 0b >scalars
    matches 3 "${binary_msm[@]}"
    { records 32 03 05 07 && rubbish 32; } >scalars
    fails 'rank 1: scalars: scalar 3 is not below the modulus' 2 "${binary_msm[@]}"
    mkdir rank2
    fails 'rank 2: matrix: No such file' 3 "${merkle[@]}" matrix
    mkdir rank1 && seq 8 >rank1/matrix
    fails 'rank 1: matrix: it is not the file of' 2 "${merkle[@]}" matrix
    mkdir rank4 && echo --device opencl:999 >rank4/extra
    fails 'rank 4: no such device' 5 "${pow[@]}" --bits 8
    mkdir rank1 && echo --help >rank1/extra
    fails 'rank 1: its arguments are not those of rank 0' 2 "${pow[@]}" --bits 8

    # Ctrl-C on one rank. The first hit shows that the scan is under way.
    rm -f out
    { until [[ -s out ]]; do sleep 0.1; done && kill -INT "$(<pid2)"; } &
    run 3 scan --header "$(printf '%0160d' 0)" --target "0x$(printf 'f%.0s' {1..64})"
    kill $! 2>/dev/null
    ran+=', and Ctrl-C on rank 2'
    all_ended_with 2 3 && grep -qx "zkiln: resume with --first $(wc -l <out)" err
    verdict 'to be told to resume just after the last hit printed'
}

test_bench() {
    run 2 bench
    all_ended_with 0 2
    verdict 'every timed result to be right'
    cat out
}

parts=(library answers failures bench)
for part in "${@:-${parts[@]}}"; do
    "test_$part" || failed=$((failed + 1))
done

sum_up
