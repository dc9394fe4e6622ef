#!/bin/sh
# Usage: run.sh FOLDER LIBRARIES COMPILER...
# Run by `make test-rule-mutants`; docs/development.md says what it does.
set -eu
here=$(dirname "$0")
out=$1
libraries="$2 $(pkg-config --libs check) -Wl,--wrap=_ck_assert_failed"
shift 2
rm -rf "$out" && mkdir -p "$out" && : >"$out/list"
export KB_MUTANT_FATES="$out/fates" CK_DEFAULT_TIMEOUT=3600 KB_SIM_ENGINE=interpreter

for helper in mutants/mutant harness probe staging targets; do
    "$@" -c "runtime/tests/$helper.c" -o "$out/${helper#*/}.o"
done
sed -n 's/^mutate //p' "$here/rules.txt" | while read -r source _; do
    copy=$out/$(echo "${source%.c}" | tr / -)
    awk -v last="$(wc -l <"$out/list")" -v list="$out/list" -f "$here/mutate.awk" \
        "$here/rules.txt" "$source" >"$copy.c"
    "$@" -w -c "$copy.c" -o "$copy.o"
done

# A character for each mutant, from 1 on. One that survivors.txt lists is not tried.
awk -F '\t' '
    BEGIN { printf "-" }
    NR == FNR { if (sub(/^    /, "")) listed[$0]; next }
    { printf($3 in listed ? "l" : "."); delete listed[$3] }
    END { for (name in listed) printf "\nsurvivors.txt: there is no such mutant: %s", name }
' "$here/survivors.txt" "$out/list" >"$KB_MUTANT_FATES"

sed -n 's/^run //p' "$here/rules.txt" | while read -r suite cases; do
    # shellcheck disable=SC2086 # a list
    "$@" "runtime/tests/test_$suite.c" "$out"/*.o $libraries -o "$out/$suite"
    [ -n "$cases" ] || "$out/$suite"
    for case in $cases; do CK_RUN_CASE=$case "$out/$suite"; done
done

awk -F '\t' '
    NR == 1 { fates = $0; next }
    NR == FNR { print; stale = 1; next }
    { count[fate = substr(fates, $1 + 1, 1)]++ }
    fate == "." { print $2 ": no test notices " $3 }
    END {
        printf "%d mutants: %d killed, %d listed as survivors, %d unnoticed\n",
            FNR, count["k"], count["l"], count["."]
        exit stale || count["."] > 0
    }
' "$KB_MUTANT_FATES" "$out/list"
