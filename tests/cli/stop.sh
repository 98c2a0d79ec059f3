# shellcheck shell=bash disable=SC2034,SC2154
# Part of cli.sh: Stopping long work, and showing its progress.

all_hits=(scan --header "$(printf '%0160d' 0)" --target "0x$(printf 'f%.0s' {1..64})")
mkfifo hits
"$zkiln" "${all_hits[@]}" --count 100000000 >hits 2>err &
scanner=$!
{ read -r first_hit && kill -INT $scanner && echo "$first_hit" && cat; } <hits >out
wait $scanner
status=$? ran='zkiln scan, and Ctrl-C after its first hit'
printed=$(wc -l <out)
((status == 2)) && [[ $(tail -n 1 out) == $((printed - 1)) ]] &&
    grep -qx "zkiln: resume with --first $printed --count $((100000000 - printed))" err
verdict 'to be told to resume just after the last hit printed'

"$zkiln" "${all_hits[@]}" 2>err | head -n 1 >out
status=${PIPESTATUS[0]} ran='zkiln scan | head -n 1'
((status == 2)) && [[ $(<out) == 0 ]]
verdict 'the scan ends with its reader'

seq 65536 >coefficients
mkfifo values
"$zkiln" ntt --field babybear coefficients >values 2>err &
printer=$!
{ read -r first_value && kill -INT $printer && sleep 0.5 && echo "$first_value" && cat; } <values >out
wait $printer
status=$? ran='zkiln ntt, and Ctrl-C after its first line'
((status == 2)) && grep -qx "zkiln: interrupted after $(wc -l <out) of 65536 lines" err &&
    ! grep -Eqvx '0x[0-9a-f]{8}' out
verdict 'whole lines, and to be told how many'

endless=(timeout --foreground --preserve-status -s INT 4
    "$zkiln" pow --seed "$(word256 0)" --bits 64)
"${endless[@]}" >out 2>err
status=$? ran='zkiln pow, and Ctrl-C'
((status == 2)) && grep -Eqx 'zkiln: resume with --first [0-9]+' err && ! grep -q $'\r' err
verdict 'to be told where to resume, with no progress bar in a file'

if script -qec true /dev/null &>/dev/null; then # it takes that program, and a pseudo-terminal
    SHELL=$BASH script -qec "$(printf '%q ' "${endless[@]}")" /dev/null >out 2>err
    status=$? ran='zkiln pow on a terminal'
    grep -Eq '\] +0% .* done, ' out
    verdict 'a progress bar'
fi
