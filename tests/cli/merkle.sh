# shellcheck shell=bash
# Part of cli.sh: merkle. The roots are Filecoin's and Plonky3's, or come from a model.

filecoin=(merkle --preset neptune --arity 2)
plonky3=(merkle --preset p3-koalabear-16 --columns 8)

prints 0x1effebb7b26ad9eb30eb6385ae6b74ae77cc72b8cb2b5ad2efbb8be3e291e671 "${filecoin[@]}" - \
    <<<'1 0 0 1'
prints "0x$(word256 7)" "${filecoin[@]}" - <<<7
prints 0x2883f95f43a1073ad3f0789bc8f6366bb711a906e9ce1ea330658074169e0989 \
    merkle --preset neptune --arity 8 - < <(seq 0 63)
for i in {0..15}; do
    echo $(((0x0e89a9fb + i * 0x9e3779b1) % 0x7f000001))
done >matrix.txt
prints '0x1848f3b8 0x535bc787 0x79ed5a4d 0x75650b35 0x0df3e335 0x4d487771 0x551e20f7 0x64665bdb' \
    "${plonky3[@]}" matrix.txt
prints 0x1eddc40ccef8ee0070b0aaeb23505a8ae6e093de80763ab495d9990f38830d53 \
    merkle --preset sp1-koalabear-bn254 --columns 3 - <<<'0x1ec6bc07 0x3dfe35b7 0x5d35af67'
prints '0x886ccace42111091 0xe4a5d65fe7a8199f 0x6701decf3bfbe5b8 0x43d21123d359b756' \
    merkle --preset boojum-goldilocks-12 --columns 3 - <<<'0x5e350482 0xfc6c7e33 0x19aa3f7e4'

refuses '3 leaves are not a power of 2' "${filecoin[@]}" - <<<'1 2 3'
refuses 'needs at least one leaf' "${filecoin[@]}" -
refuses 'needs at least one row' "${plonky3[@]}" -
refuses 'the last row is incomplete: it has 1 of 8' "${plonky3[@]}" - < <(seq 9)
refuses 'not below the modulus of koalabear' "${plonky3[@]}" - <<<0x7f000001
refuses 'takes --arity, and no --columns' merkle --preset neptune --columns 2 -
refuses 'takes --columns, and no --arity' "${plonky3[@]}" --arity 2 -
refuses 'from 1 to 65536' merkle --preset p3-babybear-16 --columns 0 -
refuses 'no arity 3' merkle --preset neptune --arity 3 -
refuses 'at least 2 children' merkle --preset circomlib --arity 1 -
refuses 'circomlib, sp1-koalabear-16' merkle --preset saturn --arity 2 -
