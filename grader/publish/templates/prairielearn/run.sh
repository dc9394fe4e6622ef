#!/bin/sh
# PrairieLearn runs this for each submission, as /grade/tests/run.sh.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$root/results"

# Closed to student code, and opened again for the platform, which may not be root.
mode=$(stat -c %a "$root/results")
chmod go-rwx "$root/results"
trap 'chmod "$mode" "$root/results"' EXIT

# If it cannot grade, the result says why, and spends no attempt.
sh "$root/tests/grade.sh" "$root/student" --format prairielearn \
    >"$root/results/results.json" || [ -s "$root/results/results.json" ]
