# shellcheck shell=bash disable=SC2154
# For the tests of a program: enters a scratch folder, and counts outcomes. A test describes its last
# run in $ran and $status, and in the files out and err.
export LC_ALL=C

scratch=$(mktemp -d) || exit 1
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
exec </dev/null

passed=0
failed=0

# verdict WANTED: counts the outcome of the condition just before it.
verdict() {
    local outcome=$?
    if ((outcome == 0)); then
        passed=$((passed + 1))
        return
    fi
    failed=$((failed + 1))
    printf 'FAILED: %s\n  wanted: %s\n  status: %s\n' "$ran" "$1" "$status"
    head -n 5 out | sed 's/^/  stdout: /'
    head -n 5 err | sed 's/^/  stderr: /'
}

sum_up() {
    echo "$passed passed, $failed failed"
    ((failed == 0))
}
