#!/bin/sh
# Run by `make install`. An installation is the checkout in small, in lib/kernelbook, with relative
# links to it. So the programs find everything as they do in a checkout, wherever it is moved.
set -eu
here=$(dirname "$0")
# shellcheck source=grader/setup/package/prefix.sh
. "$here/prefix.sh"

umask 022
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
trap 'exit 130' INT TERM
home=$stage/lib/kernelbook

# The judge needs the headers, and a handout carries the checker's source.
copy_sources() {
    mkdir -p "$home/build"
    tar -cf - --anchored --no-wildcards-match-slash --exclude='*/tests' --exclude='*/bench' \
        --exclude=docs/book --exclude=exercises/own --exclude=solutions/own \
        README.md chapters docs exercises grader runtime solutions | tar -xf - -C "$home" \
        --no-same-owner
    cp Makefile "$home/grader/setup/Makefile" # at the top, it would mark a checkout
}

# Each file or folder in the build folder that holds something which plain `make` builds.
copy_built() {
    for name in $(MAKEFLAGS='' make -pq BUILD="$BUILD" CC="$CC" all 2>/dev/null |
        sed -n 's/^all://p' | tr ' ' '\n' | sed -n "s|^$BUILD/\([^/]*\).*|\1|p" | sort -u); do
        [ "$name" = examples ] || cp -R "$BUILD/$name" "$home/build/"
    done
    find "$home/build" -type f \( -perm -u+x -o -name '*.a' \) \
        -exec strip --strip-debug {} + 2>/dev/null || true # scripts cannot be stripped
}

# A learner's own program is not beside the tools, so its copy of libkb is told where they are.
point_libraries_here() {
    literal=$(printf '%s' "$PREFIX/lib/kernelbook/build" | sed 's/[\\"?]/\\&/g')
    $CC -std=c11 -D_GNU_SOURCE -O2 -fPIC -Iruntime -Iruntime/include \
        -DKB_TOOLS_DIR="\"$literal\"" -c runtime/base/tools_dir.c -o "$stage/tools_dir.o"
    find "$home/build" -name '*.a' | while IFS= read -r library; do
        if ar t "$library" | grep -qx tools_dir.o; then ar rs "$library" "$stage/tools_dir.o"; fi
    done
    rm "$stage/tools_dir.o"
}

write_pkg_config() {
    cat <<END
prefix=\${pcfiledir}/../..

Name: kernelbook
Description: libkb, which runs OpenCL and CUDA kernels on a GPU or on a checking simulator
Version: $VERSION
Cflags: -I\${prefix}/lib/kernelbook/runtime/include
Libs: -L\${prefix}/lib/kernelbook/build -lkb $LIBS
END
}

add_front() (
    cd "$stage"
    mkdir -p bin include lib/pkgconfig share/man/man1 share/bash-completion/completions
    ln -s ../lib/kernelbook/build/kernelbook bin/
    ln -s kernelbook/build/libkb.a lib/
    for header in lib/kernelbook/runtime/include/*.h; do ln -s "../$header" include/; done
    write_pkg_config >lib/pkgconfig/kernelbook.pc
    ln -s kernelbook.pc lib/pkgconfig/libkb.pc
    bin/kernelbook --man >share/man/man1/kernelbook.1
    bin/kernelbook --completion >share/bash-completion/completions/kernelbook
)

if ! mkdir -p "$root/lib" 2>/dev/null || [ ! -w "$root/lib" ]; then
    echo "You cannot write to $root. Use sudo, or: make install PREFIX=\"\$HOME/.local\"" >&2
    exit 1
fi
if [ "$(realpath -m "$root/lib/kernelbook")" = "$(pwd -P)" ]; then
    echo "This source folder is where the installation would go. Choose another PREFIX." >&2
    exit 1
fi
copy_sources
copy_built
point_libraries_here
add_front
chmod -R u+w,go=rX "$stage"
: >"$stage/$manifest"
(cd "$stage" && find . ! -type d | sed 's|^\./||' | LC_ALL=C sort) >"$stage/$manifest"

[ ! -f "$root/$manifest" ] || remove_installed
# Files only, so that the folders which exist keep their owners and modes.
tar -cf - -C "$stage" --verbatim-files-from -T "$stage/$manifest" |
    tar -xf - -C "$root/" --no-same-owner --touch

[ -z "${DESTDIR:-}" ] || exit 0
echo "Installed kernelbook $VERSION in $PREFIX. To begin: kernelbook init DIR"
case :$PATH: in
*":$PREFIX/bin:"*) ;;
*) echo "First add it to your PATH: export PATH=\"$PREFIX/bin:\$PATH\"" ;;
esac
