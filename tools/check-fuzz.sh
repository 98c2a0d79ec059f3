#!/usr/bin/env bash
# Builds the libFuzzer targets in a configured FOLDER, and runs each for ten minutes, or for a few
# seeded inputs. Their corpora, logs and failing inputs stay in FOLDER/fuzz.
#
# Usage: check-fuzz.sh FOLDER [quick]
set -euo pipefail

top=$(realpath "$(dirname "$0")/..")
cd "${1:?usage: check-fuzz.sh FOLDER [quick]}"
make -s -j"$(nproc)" fuzzers >/dev/null

# An input that has once failed is kept, under its target's name.
for input in "$top"/tests/fuzz/found/*; do
    name=${input##*/}
    log=$("generated/fuzz/${name%%-*}" "$input" 2>&1) || { echo "$log" && exit 1; }
done

for target in cache devices numbers points setups; do
    corpus=fuzz/$target
    mkdir -p "$corpus"
    extent=(-max_total_time=600 "$corpus")
    [[ ${2:-} != quick ]] || extent=(-seed=1 -runs=300)

    # The readers' own messages are dropped. libFuzzer's and the sanitizers' are not.
    if ! "generated/fuzz/$target" -close_fd_mask=2 -max_len=400 -len_control=0 -timeout=60 \
        -dict="$top/tests/fuzz/words.dict" -artifact_prefix="$corpus-" "${extent[@]}" \
        2>"$corpus.log"; then
        tail -n 60 "$corpus.log"
        exit 1
    fi
    echo "$target: $(grep DONE "$corpus.log")"
done
