#!/bin/sh
# Prints a C file that embeds other files, as the list of zk_embedded_file named SYMBOL.
# Usage: embed.sh SYMBOL NAME=PATH...
set -eu

symbol=$1
shift
echo '#include "backends/support.h"'

list=
index=0
for file in "$@"; do
    index=$((index + 1))
    label=${symbol}_$index
    cat <<END
extern const char ${label}[] __attribute__((visibility("hidden")));
__asm__(".pushsection .rodata; .balign 16; .globl $label; .hidden $label; $label:"
        ".incbin \"${file#*=}\"; .byte 0; .popsection");
END
    list="$list{\"${file%%=*}\", $label}, "
done
echo "const zk_embedded_file ${symbol}[] = {$list{NULL, NULL}};"
