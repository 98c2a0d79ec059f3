#!/bin/sh
# Prints the manual page of a program, made of the help that it gives.
# Usage: manual.sh PROGRAM
set -eu

name=$(basename "$1")
version=$("$1" --version)
overview=$("$1" help)

# A paragraph of help is a usage, a headed list or example, or plain text.
to_roff() {
    sed 's/\\/\\e/g; s/-/\\-/g; s/'\''/\\(aq/g; s/\^/\\(ha/g; s/^\./\\\&./' | awk '
        function finish() { if (kind == "verbatim") print ".fi\n.RE"; kind = "" }
        function verbatim() { kind = "verbatim"; print ".RS 0\n.nf" }
        /^$/ { finish(); print ".PP"; next }
        /^Usage: / { verbatim() }
        /^Example:$/ { print; verbatim(); next }
        /^(Options|Commands):$/ { kind = "list"; next }
        kind == "list" && /^  [^ ]/ {
            sub(/^  /, "")
            gap = match($0, /  +/)
            print ".TP\n.B " substr($0, 1, gap - 1) "\n" substr($0, gap + RLENGTH)
            next
        }
        kind == "list" { sub(/^ +/, "") }
        kind == "verbatim" { sub(/^(Usage: |       )/, "") }
        { print }
        END { finish() }'
}

# The second paragraph of the overview is the program's summary.
paragraphs() {
    echo "$overview" | awk -v RS= "$1 { printf \"%s%s\\n\", gap, \$0; gap = \"\\n\" }"
}

printf '.TH %s 1 "" "%s"\n.nh\n.ad l\n' "$(echo "$name" | tr '[:lower:]' '[:upper:]')" "$version"
printf '.SH NAME\n%s \\- %s\n' "$name" "$(paragraphs 'NR == 2' | sed 's/\.$//')"
echo .SH SYNOPSIS
paragraphs 'NR == 1' | to_roff
echo .SH DESCRIPTION
paragraphs 'NR > 2' | to_roff
echo .SH COMMANDS
for command in $(paragraphs '/^Commands:/' | awk 'NR > 1 { print $1 }'); do
    help=$("$1" help "$command")
    echo ".SS $command"
    printf '%s\n' "$help" | to_roff
done
