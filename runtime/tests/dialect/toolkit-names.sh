#!/bin/sh
# Prints the names that the installed nvcc gives a file with toolkit.h's includes, one to a line:
# "::NAME" for a declaration, "cooperative_groups::NAME" likewise, and "#NAME" for a macro.
# Every word of NVIDIA's headers is a candidate, and nvcc itself says which can be named.
set -eu

here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Of preprocessed text, the lines from the folder that holds cuda_runtime.h.
nvcc -arch=sm_90 -x cu -E -Xcompiler -dD "$here/toolkit.h" | awk '
    /^# [0-9]+ "/ {
        if (!home && sub(/cuda_runtime\.h"$/, "", $3)) home = $3
        is_theirs = home && index($3, home) == 1 && $3 !~ /\/cccl\//
        next
    }
    is_theirs' >"$work/text"

# Include guards and the headers' other private macros are left out.
awk '$1 == "#define" { sub(/\(.*/, "", $2); macros[$2] = 1 }
     $1 == "#undef" { delete macros[$2] }
     END { for (name in macros) if (name !~ /^_/ || name ~ /^__[a-z_]*__$/) print "#" name }' \
    "$work/text" >"$work/macros"

grep -v '^#' "$work/text" | grep -oE '[A-Za-z0-9_]+' | grep '^[A-Za-z_]' | sort -u |
    grep -vxE 'operator|template|typename|decltype|namespace|enum|new|delete|_.*(internal|impl|helper).*' |
    awk '{ print "::" $0; print "cooperative_groups::" $0 }' >"$work/candidates"
{
    cat "$here/toolkit.h"
    echo '#line 1 "candidates"'
    awk '{ print "namespace probe" NR " { using " $0 "; }" }' "$work/candidates"
} >"$work/probe.cu"
nvcc -arch=sm_90 -w -ptx -Xcudafe --error_limit=1000000 "$work/probe.cu" -o /dev/null 2>&1 |
    sed -n 's/^candidates(\([0-9]*\)): error.*/\1/p' >"$work/refused"
awk 'NR == FNR { refused[$0] = 1; next } !refused[FNR]' "$work/refused" "$work/candidates" |
    cat - "$work/macros" | LC_ALL=C sort
