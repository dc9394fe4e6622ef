#!/bin/sh
# Usage: grade.sh SUBMISSION [FLAG...]
# Grades by this folder's course file, exercises and seed. KERNELBOOK names the built command.
set -eu
here=$(cd "$(dirname "$0")" && pwd -P)
tree=$here
command=$(command -v "${KERNELBOOK:-/opt/kernelbook/build/kernelbook}") ||
    { echo "${KERNELBOOK:-/opt/kernelbook/build/kernelbook} is not there." >&2 && exit 3; }

# Where student code cannot be confined, nothing is graded and the result says so. To grade there
# anyway, at the risks that docs/threat-model.md lists, export again with --unconfined.
unconfined=@UNCONFINED@

# A kernel that hangs only in a large case can take minutes, and a platform that runs out of time
# scores every exercise as zero. Past this, the one answer is left for staff.
export KB_SIM_SECONDS="${KB_SIM_SECONDS:-60}"

# Under root, student code runs as other users, so these modes guard the secrets even on a kernel
# without Landlock. kernelbook tests that they do.
export KB_CACHE_DIR="${KB_CACHE_DIR:-$here/cache}"
{
    [ "$KB_CACHE_DIR" = off ] || { mkdir -p "$KB_CACHE_DIR" && chmod go-rwx "$KB_CACHE_DIR"; }
    chmod -R go-w "$here"
    chmod -R go+rX "$here/exercises"
    chmod -R go-rwx "$here/solutions" "$here/seed" "$here/course.ini"
} 2>/dev/null || true

# Whether any user can get into the folder.
is_open() (
    cd -P "$1" 2>/dev/null || return 1
    while [ -n "$(find . -prune -perm -001)" ]; do
        [ "$PWD" != / ] || return 0
        cd -P ..
    done
    return 1
)

# Those users' compilers need the exercises and the checker. What lies in a closed folder is copied
# out, since opening that folder might expose something else.
if [ "$(id -u)" = 0 ]; then
    is_open "${TMPDIR:-/tmp}" || export TMPDIR=/tmp
    tools=$(dirname "$(realpath "$command")")
    if ! is_open "$here" || ! is_open "$tools"; then
        copies=$(mktemp -d)
        trap 'rm -rf "$copies"' EXIT
        tree=$copies/assignment
        mkdir "$tree"
        cp -R "$here/exercises" "$here/course.ini" "$tree"
        ln -s "$here/solutions" "$tree/solutions"
        if ! is_open "$tools"; then
            mkdir "$copies/build" "$copies/grader" "$copies/runtime"
            cp -Rp "$tools/kernelbook" "$tools"/kb-* "$tools/lang" "$tools/cudart" "$tools/opencl" \
                "$copies/build"
            cp -R "$tools/../grader/include" "$copies/grader"
            cp -R "$tools/../runtime/include" "$copies/runtime"
            command=$copies/build/kernelbook
        fi
        chmod -R go+rX,go-w "$copies"
        chmod go-rwx "$tree/course.ini"
    fi
fi

KB_TREE=$tree "$command" grade "$@" \
    --course "$tree/course.ini" --seed-file "$here/seed" ${unconfined:+--unconfined}
