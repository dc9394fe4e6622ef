#!/bin/bash
# Usage: record-answers.sh BUILD >grader/tests/answers/gpu.txt
# On a machine with an NVIDIA GPU: runs each answer there, and prints what became of it. BUILD must
# lack kb-lower, so that the simulator has no say in a verdict.
set -eu

build=$(cd "$1" && pwd)
[ ! -e "$build/kb-lower" ] || { echo "remove $build/kb-lower first" >&2 && exit 2; }
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A made-up device needs the simulator only to be judged, so a copy of the tree lets it run here.
export KB_TREE=$scratch/tree KB_WORKSPACE=$scratch/work
mkdir "$KB_TREE" && cp -R exercises solutions grader runtime "$KB_TREE"
sed -i '/^sim_only/d' "$KB_TREE"/exercises/*/*/exercise.ini

build_program() {
    case $1 in
    *.cu) nvcc -arch=native "$1" -o "$2" ;;
    *) cc -O2 -w "$1" -l:libOpenCL.so.1 -o "$2" ;;
    esac
}

# `check` runs a whole program on the simulator only, so this compares it with the solution.
# shellcheck disable=SC2317 # xargs calls it
try_program() (
    name=${1%%--*}
    work=$(mktemp -d -p "$scratch")
    build_program grader/tests/answers/"$1".* "$work/answer" >&2 || { echo compile-error && exit; }
    build_program solutions/*/"$name/$name".* "$work/solution" >&2
    cat exercises/*/"$name"/exercise.ini solutions/*/"$name"/hidden.ini >"$work/cases"
    cd "$work"
    while read -r n; do
        head -c $((4 * n)) /dev/urandom >a
        head -c $((4 * n)) /dev/urandom >b
        ./solution a b expected "$n" >&2 || { echo not-checked && exit; }
        timeout 20 ./answer a b c "$n" >/dev/null 2>&1 || { echo crash && exit; }
        cmp -s c expected || { echo wrong mismatch && exit; }
    done < <(sed -n 's/.* n=\([0-9]*\).*/\1/p' cases)
    echo pass
)

# shellcheck disable=SC2317
record() {
    local answer=grader/tests/answers/$2 language=cu device=cuda report
    if grep -q '^program' exercises/*/"${2%%--*}"/exercise.ini; then
        echo "$2 $(try_program "$2")"
        return
    fi
    if [ -e "$answer.cl" ]; then
        language=cl device=opencl
    fi
    report=$("$1/kernelbook" check "${2%%--*}" "$answer".* --lang $language --device $device --json)
    echo "$2" "$(sed -n 's/^ *"\(verdict\|kind\)": "\(.*\)",$/\2/p' <<<"$report" | head -2 | xargs)"
}
export -f build_program try_program record
export scratch

echo "# $(nvidia-smi --query-gpu=name,driver_version --format=csv,noheader)"
find grader/tests/answers -name '*--*' -printf '%f\n' | sed 's/\.[a-z]*$//' | sort -u |
    xargs -n 1 -P "${JOBS:-8}" bash -c 'record "$@"' _ "$build" | LC_ALL=C sort
