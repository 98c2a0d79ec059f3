#!/usr/bin/env bash
# Runs `cargo test`, with any arguments, against the libraries of the build folder. Start it there.
set -euo pipefail

command -v cargo >/dev/null || {
    echo "skipped, for lack of cargo"
    exit 77
}
export ZKILN_LIB_DIR=$PWD/.libs LD_LIBRARY_PATH=$PWD/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
exec cargo test --quiet --frozen --manifest-path "$(dirname "$0")/Cargo.toml" --target-dir cargo \
    "$@"
