# shellcheck shell=bash disable=SC2154
# Part of installed.sh: The examples of the docs, by the language of their fence.
#
#   c        statements for the function of snippet.c; or, if it starts with a comment that names a
#            file, that file, for a later example to use
#   console  each `$ ` line must succeed and print what follows it, where ... stands for any text
#   rust     is left to the crate's doctests
#   sh, text are not run: steps that change the machine or need other hardware, and plain text
#
# A page that has `<!-- needs: PROGRAM -->` is skipped where that program was not built.

run_c() {
    local names_file='^/\* ([a-z_]+\.[a-z]+)[ :]'
    if [[ $1 =~ $names_file ]]; then
        printf '%s' "$1" >"${BASH_REMATCH[1]}"
        return
    fi
    printf '#line %d "%s"\n%s' $((fence_line + 1)) "$page" "$1" >statements.h
    $CC -Wall -Werror "-DSTATEMENTS=\"$PWD/statements.h\"" "${cflags[@]}" \
        "$top/tests/installed/snippet.c" "${libs[@]}" -o snippet
    ./snippet || fail "$page:$fence_line"
}

# run_command COMMAND OUTPUT
run_command() {
    local printed pattern
    printed=$(bash -c "$1" 2>&1) || fail "$page:$fence_line: $1"$'\n'"$printed"
    # shellcheck disable=SC2001
    pattern=$(sed 's/[][\\*?+@!(]/\\&/g; s/\.\.\./*/g' <<<"$2")
    # shellcheck disable=SC2053
    [[ $printed == $pattern ]] || fail "$page:$fence_line: $1 printed"$'\n'"$printed"
}

run_console() {
    local line command='' output=''
    while IFS= read -r line; do
        if [[ $command == *\\ ]]; then
            command+=$'\n'$line
        elif [[ $line == '$ '* ]]; then
            [[ ! $command ]] || run_command "$command" "$output" </dev/null
            command=${line#'$ '} output=''
        else
            output+=$line$'\n'
        fi
    done <<<"$1\$ "
}

run_page() {
    local lines line number=0 fence_line=0 language block needed
    needed=$(sed -n 's/^<!-- needs: \(.*\) -->$/\1/p' "$page")
    [[ ! $needed || $(command -v "$needed") == "$stage"/* ]] || return 0
    mapfile -t lines <"$page"
    for line in "${lines[@]}"; do
        number=$((number + 1))
        if [[ $line != '```'* ]]; then
            block+=$line$'\n'
        elif ((fence_line == 0)); then
            fence_line=$number language=${line#'```'} block=''
        else
            case $language in
            c | console)
                "run_$language" "$block"
                examples=$((examples + 1))
                ;;
            rust* | sh | text | toml) ;;
            *) fail "$page:$fence_line: no rule for the language '$language'" ;;
            esac
            fence_line=0
        fi
    done
}

examples=0
((${#pages[@]} > 0)) || pages=("$top/README.md" "$top"/docs/*.md)
for page in "${pages[@]}"; do
    cd "$(mktemp -d -p "$scratch/docs")" || exit
    run_page
done
echo "docs: ran $examples examples"
