#!/bin/sh
# Replays every file of known answers that the library can do in full, on every device or on
# ZKILN_DEVICE. A failed or skipped record fails the test; absent vectors skip it.
#
# Usage: vectors.sh [REPLAY]
#
# REPLAY is the replay program, by default tests/replay. ZKILN_VECTORS is the folder of vectors, by
# default ../shared/vectors as seen from the top of the source tree.
set -eu

replay=${1:-tests/replay}
ZKILN_VECTORS=${ZKILN_VECTORS:-$(dirname "$0")/../../shared/vectors}
export ZKILN_VECTORS

if [ ! -d "$ZKILN_VECTORS" ]; then
    echo "no vectors in $ZKILN_VECTORS"
    exit 77
fi

# A pattern that matches nothing reaches the program as it is, and fails as a missing file.
set -- \
    "$ZKILN_VECTORS"/aleo-srs/msm_*.txt \
    "$ZKILN_VECTORS"/blake2s/*.txt \
    "$ZKILN_VECTORS"/challenger/*.txt \
    "$ZKILN_VECTORS"/eth-kzg/blobs.txt \
    "$ZKILN_VECTORS"/merkle/*.txt \
    "$ZKILN_VECTORS"/ntt/*.txt \
    "$ZKILN_VECTORS"/poseidon/*.txt \
    "$ZKILN_VECTORS"/poseidon2/*.txt
for curve in bls12-377 bls12-381 bn254; do
    for kind in calls enc field g1 g2; do
        set -- "$@" "$ZKILN_VECTORS/$curve/$kind"_*.txt
    done
done

devices=$("$replay" --devices)
status=0
for device in $devices; do
    summary=$(ZKILN_DEVICE=$device "$replay" "$@") || status=1
    echo "$device: $summary"
    case $summary in
    *" 0 failed, 0 skipped") ;;
    *) status=1 ;;
    esac
done
exit "$status"
