# shellcheck shell=bash disable=SC2154
# Part of installed.sh: The kernel headers, and the example that uses them.

kerneldir=$(pkg-config --variable=kerneldir zkiln)
archs=$(configured CUDA_ARCHS)

# Every instance compiles as host C. The first of each kind also does as CUDA, which takes other
# leaves.
# check_surface KIND LIST HEADER
check_surface() {
    local instance flags first=1
    while read -r instance; do
        flags=("-I$kerneldir" "-D$1" "-DHEADER=\"$instance/$3\"" "$top/tests/installed/surface.h")
        $CC -x c -Werror=implicit-function-declaration -fsyntax-only "${flags[@]}"
        ((first)) || continue
        first=0
        ! has_backend cuda || "$NVCC" -x cu "-arch=sm_${archs##* }" -ptx "${flags[@]}" -o surface.ptx
    done < <(sed -n 's/^ZK_[A-Z0-9]*(\([a-z0-9_]*\),.*/\1/p' "$top/params/$2.def")
    ((!first)) || fail "params/$2.def lists nothing"
}
check_surface PRIME_FIELD fields params.h
check_surface EXTENSION extensions instance.h
check_surface GROUP groups instance.h
check_surface PERMUTATION poseidon2 instance.h
check_surface CHALLENGER challengers instance.h

cp -r --no-preserve=mode "$top/examples" .
cd examples/own_kernel || exit
for backend in cuda opencl; do
    has_backend $backend || continue
    MAKEFLAGS='' make -s "sumcheck-$backend" CFLAGS='-Wall -Wextra -Werror' \
        NVCCFLAGS="-arch=sm_${archs%% *}"
    for device in $(zkiln devices | awk -v start="^$backend:[0-9]" '$1 ~ start { print $1 }'); do
        "./sumcheck-$backend" "$device"
        ran=$device
    done
done
[[ ${ran:-} ]] || fail 'there is no device'
