# shellcheck shell=bash disable=SC2034,SC2154
# Part of cli.sh: what holds for the files of every command. Its kernels are those of other parts.

# Each of these rewrites clean.txt, which has two hex numbers on a line, as somebody might save it.
as_crlf() { sed 's/$/\r/' clean.txt; }
as_cr() { tr '\n' '\r' <clean.txt; }
as_spreadsheet() { printf '\xef\xbb\xbf' && sed 's/ /,/; s/$/,\r\n,,\r/' clean.txt; }
as_upper_case() { tr a-fx A-FX <clean.txt; }
as_typed() { printf '\n# 1 2 3\n\n%s' "$(sed 's/0x/\t0x000/g; s/$/; # 4\n/' clean.txt)"; }
as_decimal() { xargs printf '00%d\n' <clean.txt; }

# reads_any_spelling ARGUMENT...: the command reads saved.txt. Other parts check what it computes.
reads_any_spelling() {
    local spelling clean
    cp clean.txt saved.txt
    shows '^[0-9]' "$@"
    clean=$(<out)
    for spelling in as_crlf as_cr as_spreadsheet as_upper_case as_typed as_decimal; do
        $spelling >saved.txt
        prints "$clean" "$@"
    done
    for spelling in as_crlf as_cr; do
        $spelling | cat - <(printf '\r\r\n0x1 0xO') >saved.txt
        refuses 'saved.txt:7: "0xO" is not a number' "$@"
    done
}

hashing=(poseidon --preset neptune --arity 2)
transform=(ntt --field babybear)
tree=(merkle --preset p3-koalabear-16 --columns 8)
grinding=(grind --challenger sp1-duplex-koalabear --bits 8)
summing=(msm --curve bn254)
yes '1 2' | head -n 8 >generators.txt
lines 3 5 7 11 >primes.txt

lines '0x1 0xab' '0x0 0xcdef' '0x10 0x8' '0x9 0x7654321' >clean.txt
reads_any_spelling "${hashing[@]}" saved.txt
reads_any_spelling "${transform[@]}" saved.txt
reads_any_spelling "${tree[@]}" saved.txt
reads_any_spelling "${grinding[@]}" saved.txt
reads_any_spelling "${summing[@]}" --points generators.txt --scalars saved.txt
lines '0x1 0x2' '0x0 0x0' '0x1 0x2' '0x1 0x2' >clean.txt
reads_any_spelling "${summing[@]}" --points saved.txt --scalars primes.txt

# warns MESSAGE TEXT: the text, with printf's escapes, holds the numbers 3, 0, 0 and 0.
warns() {
    run "${transform[@]}" - < <(printf '%b' "$2")
    ((status == 0)) && [[ $(<out) == "$(printf '0x%08x\n' 3 3 3 3)" ]] &&
        [[ $(grep -cF -- "$1" err) == 1 ]]
    verdict "the transform of 3 0 0 0, and once the warning: $1"
}
warns 'input:1: a cell is empty' '3,,0 0 0'
warns 'a cell is empty' ';3;0\r\n;0;0\r\n'
warns "input:2: a spreadsheet's error value" '3\n#DIV/0!,2\n0 0 0'
warns 'input:2: this row or the one before has an empty cell' '3,\n0,0\n0'
warns 'input:3: this row or the one before has an empty cell' '3\n0,0\n0,'
prints "$(printf '0x%08x\n' 3 3 3 3)" "${transform[@]}" - <<<$'3, 0,\n0,\n0'

# The scanner's buffer holds 65536 bytes. A number, a comment and a CRLF each straddle its end.
for blanks in 65533 65534 65535; do
    prints 0x0001e240 "${transform[@]}" - < <(printf "%${blanks}s123456" '')
    refuses 'input:3: "x"' "${transform[@]}" - < <(printf "%${blanks}s#\r\n\r\nx" '')
done
prints 0x00000007 "${transform[@]}" - < <(printf '#%0200000d\n%04096d' 1 7)
refuses 'too long for a number: the limit is 4096' "${transform[@]}" - < <(printf '%04097d' 7)
refuses 'holds binary data' "${hashing[@]}" - < <(seq 100000 && printf '\0')
refuses 'input:100001: "-1" is negative' "${hashing[@]}" - < <(seq 100000 && echo -1 1)

# A large file is parsed in pieces of 262144 bytes, and a pipe is not.
# reads_as_a_pipe ARGUMENT...: the command reads pieces.txt.
reads_as_a_pipe() {
    "$zkiln" "$@" - < <(cat pieces.txt) 2>&1 >piped.out |
        sed 's/standard input/pieces.txt/' >piped.err
    run "$@" pieces.txt
    [[ -s out || -s err ]] && cmp -s out piped.out && cmp -s err piped.err
    verdict "what it makes of the same text in a pipe"
}
# A row has 28 bytes, so the second piece starts at row 9364.
seq 100000 362143 | paste -d , - - - - >rows.txt
# shellcheck disable=SC2016
for edit in '' 's/$/\r/' '1s/^/\xef\xbb\xbf/; 2~7s/$/ # 1\n/' '9364s/,/,,/' '60000s/,/ x/' \
    '9364,$s/,[0-9]*$/,/' "20000s/^/$(printf '%100000s' '')/"; do
    sed "$edit" rows.txt >pieces.txt
    reads_as_a_pipe "${grinding[@]}"
done
seq 100001 >pieces.txt
reads_as_a_pipe "${hashing[@]}"
{ yes '1 2 #' | head -n 150000 && lines '' 1 3 '1 2'; } >pieces.txt
yes 1 | head -n 150002 >ones.txt
ends_with 2 'pieces.txt:150002: point 150000 is not' "${summing[@]}" --points pieces.txt --scalars ones.txt

# capped MESSAGE ARGUMENT...: a refusal within 200 MB and 10 s of processor time.
capped() {
    ran="zkiln ${*:2}"
    (ulimit -v 200000 -t 10 && ZKILN_DEVICE=opencl:999 exec "$zkiln" "${@:2}") >out 2>err
    status=$?
    ((status == 2)) && [[ ! -s out ]] && grep -qF -- "$1" err
    verdict "status 2, no output, and the message: $1"
}

# A build with AddressSanitizer reserves terabytes, and cannot start under the cap.
if ! grep -q __asan_init "$zkiln"; then
    head -c 131072 /dev/zero >zeros.bin
    truncate -s 8G huge.bin
    for command in "${hashing[*]}" "${transform[*]}" "${tree[*]}" "${grinding[*]}" \
        "${summing[*]} --points generators.txt --scalars" \
        "${summing[*]} --scalars primes.txt --points" 'kzg commit zeros.bin --setup'; do
        read -ra words <<<"$command"
        capped 'holds binary data' "${words[@]}" huge.bin
        capped 'standard input:1: ' "${words[@]}" - < <(yes)
        capped 'too long for a number' "${words[@]}" - < <(tr '\0' 0 </dev/zero)
    done
    capped 'input:16777217: one element too many: the limit is 16777216' ntt --field koalabear - \
        < <(yes 1)
    capped 'standard input: out of memory after' "${hashing[@]}" - < <(yes 1)
    capped 'standard input: out of memory after' "${summing[@]}" --scalars primes.txt \
        --point-format usrs --points - </dev/zero
    capped 'a blob has 131072 bytes' kzg commit --setup primes.txt - </dev/zero
    capped 'must be 4096, and is "4000000000"' kzg commit zeros.bin --setup - <<<4000000000
    capped 'counts 4294967296 points' "${summing[@]}" --scalars primes.txt --point-format usrs \
        --points - < <(little_endian 0000000100000000 "$(word256 1)" "$(word256 2)")
    capped 'it has 1 of 65536' merkle --preset boojum-goldilocks-12 --columns 65536 - <<<1
fi
