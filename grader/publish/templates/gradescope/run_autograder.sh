#!/usr/bin/env bash
# Gradescope runs this for each submission, as /autograder/run_autograder.
set -eu
root=$(cd "$(dirname "$0")" && pwd)
root=${root%/source}
export KERNELBOOK=$root/source/checker/build/kernelbook KB_CACHE_DIR=$root/source/cache

mkdir -p "$root/results"
chmod go-rwx "$root/results"
chmod go-rwx "$root"/*.zip "$root"/source/*.zip 2>/dev/null || true # if the package was left there
flags=(--format gradescope)
if [ -f "$root/submission_metadata.json" ]; then
    chmod go-rwx "$root/submission_metadata.json" || true # earlier results in it hold the seed
    flags+=(--metadata "$root/submission_metadata.json")
fi

# If it cannot grade, the result says why. If there is no result, Gradescope alerts the staff.
sh "$root/source/assignment/grade.sh" "$root/submission" "${flags[@]}" \
    >"$root/results/results.json" || [ -s "$root/results/results.json" ]
