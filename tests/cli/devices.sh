# shellcheck shell=bash disable=SC2034,SC2154
# Part of cli.sh: devices.

shows '(cuda|opencl):0 +.*compute units' devices
shows '^\{.*"devices": \[.*"spec": "(cuda|opencl):0".*"unavailable": \[.*\}$' devices --json
spec=$("$zkiln" devices | grep -Eo -m 1 '^(cuda|opencl):[0-9]+')
ZKILN_DEVICE=opencl:999 shows "^$spec " DEVICES --Device "$spec"
ends_with 2 opencl devices --device opencl:999
ends_with 2 abacus devices --device abacus
