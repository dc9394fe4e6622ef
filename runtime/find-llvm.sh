#!/bin/sh
# Usage: find-llvm.sh [LLVM_CONFIG]
# Prints "LLVM_CONFIG CLANG INCLUDE_DIR VERSION" for an LLVM from 14 up that has both its C headers
# and a clang of its version. The system's default comes first. Prints nothing if there is none.

try() {
    config=$(command -v "$1") || return
    version=$("$config" --version) || return
    major=${version%%.*}
    include=$("$config" --includedir)
    [ "$major" -ge 14 ] && [ -f "$include/llvm-c/Core.h" ] || return
    for clang in "$("$config" --bindir)/clang" "$(command -v "clang-$major")"; do
        if [ -x "$clang" ]; then
            echo "$config $clang $include $version"
            exit 0
        fi
    done
}

if [ $# -gt 0 ]; then
    try "$1"
    echo "note: $1 is not an LLVM 14 or later with headers and clang; skipping kb-lower" >&2
    exit 0
fi
try llvm-config
for number in $(seq 30 -1 14); do
    try "llvm-config-$number"
done
exit 0
