# shellcheck shell=bash disable=SC2034,SC2154
# Part of cli.sh: Commands, options and help.

commands=(devices pow scan msm poseidon merkle grind ntt kzg selftest bench)

shows '^zkiln [0-9]+\.[0-9]+\.[0-9]+$' --version
for command in "${commands[@]}"; do
    shows "  $command " help
    shows "^Usage: zkiln $command .*--device SPEC.*Example:.*zkiln $command" "$command" --help
done
shows '^Usage: zkiln COMMAND' --help
shows 'mem-flag01' help MSM
refuses 'Usage: zkiln COMMAND'
refuses 'unknown command "pwo"; choose from: devices, pow, scan, msm' pwo
refuses 'unknown command "\x1b[2J"' $'\e[2J'
refuses 'choose from: --seed, --bits, --first, --count, --device, --help' pow --nonce 1
refuses '--bits needs a value' pow --bits
refuses '--json takes no value' devices --json=yes
refuses 'pow needs --seed HEX' pow --bits 1
refuses 'grind needs --challenger NAME; choose from: sp1-duplex-koalabear, ' grind -
refuses 'halo2curves has none for koalabear; choose from: gnark, plonky3' \
    ntt --field koalabear --roots halo2curves -
refuses 'unexpected argument "extra"' devices extra

# The example of kzg needs Ethereum's setup, and those of selftest and bench take long.
for command in devices pow scan msm poseidon merkle grind ntt help; do
    ran=$("$zkiln" help $command | sed '1,/^Example:$/d')
    PATH=${zkiln%/*}:$PATH bash -ec "$ran" >out 2>err
    status=$?
    ((status == 0)) && [[ -s out && ! -s err ]]
    verdict "the example of $command to work"
done

"$zkiln" --version >/dev/full 2>err
status=$? ran='zkiln --version >/dev/full'
((status == 2)) && grep -q 'cannot write to standard output: No space left' err
verdict 'a failed write is an error'
