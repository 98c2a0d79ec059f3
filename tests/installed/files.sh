# shellcheck shell=bash disable=SC2154
# Part of installed.sh: The libraries, the headers and the manual page.

libdir=$(pkg-config --variable=libdir zkiln)
includedir=$(pkg-config --variable=includedir zkiln)
strict=(-Wall -Wextra -Wundef -Werror -pedantic-errors)

[[ $(zkiln --version) == "zkiln $(pkg-config --modversion zkiln)" ]] || fail 'the versions differ'

# The headers of the optional libraries bring their own dependencies.
mapfile -t packages < <(basename -s .pc "$PKG_CONFIG_PATH"/*.pc)
read -ra all_cflags < <(pkg-config --cflags "${packages[@]}" | sed 's|-I/usr|-isystem /usr|g')
for header in "$includedir"/*.h "$includedir"/zkiln/*.h; do
    $CC -x c -std=c99 "${strict[@]}" "${all_cflags[@]}" -fsyntax-only "$header"
    $CC -x c++ -std=c++11 "${strict[@]}" "${all_cflags[@]}" -fsyntax-only "$header"
done

# exports LIBRARY [FLAG]
exports() {
    nm --defined-only --extern-only --format=just-symbols "$@" | grep -v -e : -e '^$' | sort
}

declared=$($CC -E -P "${cflags[@]}" "$includedir/zkiln.h" | tr '\n;' ' \n' |
    sed -n 's/.*visibility("default")))[^(]*\(zkiln_[a-z0-9_]*\)(.*/\1/p' | sort)
[[ $declared == *zkiln_msm* ]] || fail 'found no functions in the headers'

# check_exports LIBRARY [FLAG]
check_exports() {
    local name=${1##*/} prefix=zkiln_
    [[ $name != libzkiln-snarkvm.* ]] || prefix=snarkvm_
    ! exports "$@" | grep -v "^$prefix" || fail "$name exports those names"
    [[ $name != libzkiln.* ]] || diff <(echo "$declared") <(exports "$@") ||
        fail "$name does not export just what the headers declare"
}

if grep -qx build_libtool_libs=yes <("$build/libtool" --config); then
    for library in "$libdir"/*.so; do
        check_exports "$library" --dynamic
        soname=$(objdump -p "$library" | awk '$1 == "SONAME" { print $2 }')
        [[ $soname == "${library##*/}".[0-9]* && -f $libdir/$soname ]] ||
            fail "$library has the soname '$soname'"
    done
    ! objdump -p "$libdir/libzkiln.so" | grep -Ei 'NEEDED.*(cuda|opencl)' || fail 'it links a driver'
    $CC "${cflags[@]}" "$top/examples/msm.c" "${libs[@]}" -o shared
    grep -q 'NEEDED *libzkiln\.so\.' <(objdump -p shared) || fail 'the archive was linked'
    ./shared
    echo 'files: checked the shared libraries'
fi

if grep -qx build_old_libs=yes <("$build/libtool" --config); then
    for library in "$libdir"/*.a; do
        check_exports "$library"
    done
    read -ra static_libs < <(pkg-config --static --libs zkiln | sed 's/-lzkiln/-l:libzkiln.a/')
    $CC "${cflags[@]}" "$top/examples/msm.c" "${static_libs[@]}" -o static
    ./static
    echo 'files: checked the static libraries'
fi

# Without C linkage in the headers, this would not link.
echo 'int main() { return !zkiln_version(); }' >user.cc
$CC -std=c++11 "${cflags[@]}" -include zkiln.h user.cc "${libs[@]}" -o user
./user

# The manual page has every word of every command's help, in order.
words() {
    tr -s '[:space:]' '\n' | grep -vx -e Usage: -e Options: -e '' | paste -sd ' '
}
groff -man -Tascii -P-cbou -ww "$(find "$stage" -name zkiln.1)" >manual 2>warnings
[[ ! -s warnings ]] || fail "$(cat warnings)"
for command in $(zkiln help | awk '/^  [a-z]+  / { print $1 }'); do
    [[ $(words <manual) == *"$(zkiln help "$command" | words)"* ]] ||
        fail "the manual page lacks the help of $command"
done
[[ $command == help ]] || fail 'found no commands in the help'
