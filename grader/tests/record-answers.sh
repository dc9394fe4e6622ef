#!/bin/bash
# Usage: record-answers.sh BUILD >grader/tests/answers/h100.txt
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

# shellcheck disable=SC2317 # xargs calls it
record() {
    local answer=grader/tests/answers/$2 language=cu device=cuda report
    if [ -e "$answer.cl" ] || [[ $2 = *opencl--* ]]; then
        language=cl device=opencl
    fi
    report=$("$1/kernelbook" check "${2%%--*}" "$answer".* --lang $language --device $device --json)
    echo "$2" "$(sed -n 's/^ *"\(verdict\|kind\)": "\(.*\)",$/\2/p' <<<"$report" | head -2 | xargs)"
}
export -f record

echo "# $(nvidia-smi --query-gpu=name,driver_version --format=csv,noheader)"
find grader/tests/answers -name '*--*' -printf '%f\n' | sed 's/\.[a-z]*$//' | sort -u |
    xargs -n 1 -P "${JOBS:-8}" bash -c 'record "$@"' _ "$build" | LC_ALL=C sort
