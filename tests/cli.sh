#!/usr/bin/env bash
# Runs the zkiln program as a user does, on the default device. Start it in the build folder.
# Its arguments pick files of cli/ by name; by default it runs them all.
#
# Every group and preset costs a kernel compilation on a cold OpenCL cache, so this uses only a few;
# the library's own tests cover the rest. The expected values are published ones, or come from
# Python's hashlib and integers.
set -u

zkiln=$PWD/zkiln
parts=$(realpath "$(dirname "$0")/cli")
# shellcheck source=tests/verdict.sh
source "$(dirname "$0")/verdict.sh"

# Runs the program, and leaves its results in $status and the files out and err.
run() {
    ran="zkiln $*"
    "$zkiln" "$@" >out 2>err
    status=$?
}

# prints OUTPUT ARGUMENT...
prints() {
    run "${@:2}"
    ((status == 0)) && [[ $(cat out && echo .) == "$1"$'\n.' ]] &&
        ! grep -q -e '^zkiln' -e $'\r' err
    verdict "$1"
}

# shows REGEX ARGUMENT...: the expression may span lines.
shows() {
    run "${@:2}"
    ((status == 0)) && [[ $(<out) =~ $1 ]]
    verdict "output like $1"
}

# ends_with STATUS MESSAGE ARGUMENT...
ends_with() {
    run "${@:3}"
    ((status == $1)) && [[ ! -s out ]] && grep -qF -- "$2" err
    verdict "status $1, no output, and the message: $2"
}

finds_nothing() {
    ends_with 1 'in the range' "$@"
}

# refuses MESSAGE ARGUMENT...: the default device is absent, so the input must be checked first.
refuses() {
    ZKILN_DEVICE=opencl:999 ends_with 2 "$@"
}

# Writes each hex number as little-endian bytes, in the width that its digits give.
little_endian() {
    local number i escapes
    for number in "$@"; do
        number=${number#0x}
        escapes=
        for ((i = ${#number} - 2; i >= 0; i -= 2)); do
            escapes+="\\x${number:i:2}"
        done
        printf '%b' "$escapes"
    done
}

word256() {
    printf '%064x' "$1"
}

lines() {
    printf '%s\n' "$@"
}

all=(help devices pow scan stop poseidon merkle msm grind ntt kzg files trials)
for part in "${@:-${all[@]}}"; do
    # shellcheck source=/dev/null
    source "$parts/$part.sh"
done

sum_up
