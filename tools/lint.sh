#!/usr/bin/env bash
# Checks the format of all code, and runs the linters of each language, for `./dev lint`.
# Usage: lint.sh BUILD_FOLDER, from the top of a checkout that has been built there.
set -euo pipefail

build=$1
sources() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

sources '*.c' '*.h' '*.cu' | xargs clang-format --dry-run --Werror
sources '*.sh' dev .ci/run | xargs shellcheck
settings=tests/python/pyproject.toml
sources '*.py' | xargs "$build/venv/bin/ruff" format --config $settings --quiet --no-cache --diff
sources '*.py' | xargs "$build/venv/bin/ruff" check --config $settings --quiet --no-cache
sources '*.py' | xargs "$build/venv/bin/mypy" --config-file $settings --cache-dir "$build/mypy"
crate=bindings/rust/Cargo.toml
cargo fmt --manifest-path $crate --check
ZKILN_LIB_DIR=$PWD/$build/.libs cargo clippy --quiet --offline --all-targets \
    --manifest-path $crate --target-dir "$build/cargo" -- -D warnings

# Prints a file and its flags, for one run of clang-tidy. Given several files at once, version 14
# reports false errors about va_list.
include_flags="-Iinclude -I. -Icompat -Impi -I$build -I$build/generated -Ikernels/common"
host() {
    echo "$1 -- -std=gnu11 -D_GNU_SOURCE $include_flags ${2:+-I$build/generated/$2}" \
        "$found_flags${3:-} -w"
}
bounds() {
    host "tests/checkers/host_$1.c" "$2" \
        "-DZK_CHECK_BOUNDS '-DBOUNDS_CASE=\"\"' '-DZK_MODEL_OF_PTX=\"tests/checkers/ptx_model.h\"'"
}
kernel() {
    echo "kernels/common/modules/$1.h -- -x cl -cl-std=CL1.2 -DZK_GROUP_SIZE=16 $include_flags" \
        "-I$build/generated/${2:-} ${3:-} -w"
}

h100='-D__NV_CL_C_VERSION -DZK_PTX_ARCH=90 -UZK_GROUP_SIZE -DZK_GROUP_SIZE=128'
found_flags="$(sed -n 's/^\(CUDA_CPPFLAGS\|MPI_CFLAGS\) = *//p' "$build/Makefile" | tr '\n' ' ')"
{
    for file in $(sources '*.c' ':!*/host_*.c' ':!*/snippet.c') tests/faults/host_memory.c; do
        if [[ $file != backends/cuda/* ]] || grep -q 'define ZK_WITH_CUDA' "$build/config.h"; then
            host "$file"
        fi
    done

    host tests/installed/snippet.c '' "'-DSTATEMENTS=\"/dev/null\"'"

    # One instance for each branch that the shared sources have.
    host src/field/host_field.c koalabear
    host src/curve/host_group.c bls12_377_g1
    host src/curve/host_sum.c bn254_g1
    host src/hash/host_poseidon.c bls12_381_fr
    host src/hash/host_poseidon.c koalabear
    host src/hash/host_poseidon2.c p3_babybear_24
    host src/challenger/host_challenger.c sp1_duplex_koalabear
    host src/merkle/host_gather.c koalabear
    host src/merkle/host_scheme.c tree_p3_koalabear_bn254
    host src/ntt/host_domain.c goldilocks
    host tests/fuzz/host_codec.c bn254_g1
    bounds dots bn254_fr
    bounds field bn254_fr
    bounds group bls12_377_g1
    bounds poseidon2 p3_koalabear_16
    kernel blake2s
    kernel challenger p3_multifield_babybear
    kernel challenger sp1_duplex_koalabear
    kernel field bn254_fr -D__NV_CL_C_VERSION
    kernel gather goldilocks
    kernel merkle tree_p3_koalabear_bn254
    kernel merkle tree_sp1_koalabear_16
    kernel msm_edwards bls12_377_g1
    kernel msm_pairs bn254_g1
    kernel msm_sort
    kernel msm_xyzz bn254_g1
    kernel ntt babybear
    kernel ntt bn254_fr
    kernel ntt goldilocks
    kernel points bls12_377_g1
    kernel points bn254_g2
    kernel polynomial goldilocks
    kernel polynomial koalabear_quartic -D__NV_CL_C_VERSION
    kernel poseidon bls12_381_fr
    kernel poseidon bls12_381_fr "$h100"
    kernel poseidon2 boojum_goldilocks_12
    kernel poseidon2 p3_babybear_24 "$h100"
    kernel reorder
} | xargs -L 1 -P "$(nproc)" clang-tidy --quiet 2> >(grep -v 'warnings\? generated' >&2)
echo "lint: clean"
