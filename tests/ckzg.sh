#!/usr/bin/env bash
# Compares `zkiln kzg` with the PyPI package ckzg. Start it in the build folder. It uses the virtual
# environment that ./dev makes there. Without one it uses python3, and skips if that lacks ckzg.
set -u
here=$(dirname "$0")
python=venv/bin/python
if [[ ! -x $python ]]; then
    python=python3
    if ! "$python" -c 'import ckzg' 2>/dev/null; then
        echo "skipped: python3 has no ckzg"
        exit 77
    fi
fi
ZKILN_VECTORS=${ZKILN_VECTORS:-$here/../../shared/vectors} exec "$python" -B "$here/python/test_ckzg.py"
