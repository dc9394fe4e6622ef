#!/bin/sh
# Prints the installed toolkit's names and headers that we neither have nor list as lacking, and so
# would blame on a learner. Needs BUILD and CLANG.
set -eu

here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

sh "$here/toolkit-names.sh" >"$work/theirs"
grep -qx '::cudaMalloc' "$work/theirs"
{
    cat "$here/toolkit.h"
    awk '{ print "#line " NR " \"theirs\"" }
         /^#/ { print "#ifndef " substr($0, 2) "\n#line " NR "\n#error\n#endif"; next }
         { name = $0; sub(/.*::/, "", name)
           print "#ifndef " name "\n#line " NR "\nnamespace probe" NR " { using " $0 "; }\n#endif" }' \
        "$work/theirs"
} >"$work/probe.cu"
"$CLANG" -x cuda --cuda-device-only --cuda-gpu-arch=sm_80 -nocudainc -nocudalib -std=c++17 -w \
    --cuda-path=/nonexistent -fsyntax-only -ferror-limit=0 -fno-spell-checking -I"$BUILD/cudart" \
    -isystem"$BUILD/lang" -include kb_program_prelude.h "$work/probe.cu" 2>&1 |
    sed -n 's/^theirs:\([0-9]*\):.* error.*/\1/p' >"$work/refused"
test -s "$work/refused"

sed '/^#/d' "$BUILD/lang/cuda/unsupported_names.txt" | tr ' ' '\n' | sed 's/\*/.*/g' >"$work/listed"
awk 'NR == FNR { refused[$0] = 1; next } refused[FNR]' "$work/refused" "$work/theirs" |
    sed 's/.*[:#]//' | sort -u | grep -vx -f "$work/listed" || true

folder=$(echo | nvcc -x cu -M - | sed -n 's|^ *\(.*\)/cuda_runtime\.h.*|\1|p' | head -1)
for header in "$folder"/*.h; do
    [ -e "$BUILD/cudart/${header##*/}" ] || echo "${header##*/}"
done
