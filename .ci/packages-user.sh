#!/bin/bash
# Usage: packages-user.sh ROUTE
# What an ordinary user does in the root that packages.sh has made; docs/install.md has the steps.
set -euo pipefail
trap 'echo "FAILED, line $LINENO: $BASH_COMMAND"; tail -n 30 "$HOME/log"' ERR
set -o errtrace
cd
route=$1

logged() {
    "$@" >"$HOME/log" 2>&1
}

unpack() {
    mkdir 'my source'
    tar -xf /offer/kernelbook-*.tar.gz -C 'my source' --strip-components=1
}

install_and_delete_source() {
    logged make -C 'my source' install PREFIX="$1" CFLAGS=-O0
    # The git route has the tarball's sources, so it need not compile them again.
    [ "$route" != tarball ] || mv 'my source/build/obj' kept-objects
    rm -rf 'my source'
}

# expect VERDICT ARGUMENT...
expect() {
    logged kernelbook check --json "${@:2}" || true
    grep -q "\"verdict\": *\"$1\"" "$HOME/log"
}

link_own_program() {
    cp "$1"/runtime/examples/add.* .
    if command -v pkg-config >/dev/null; then
        eval "logged cc add.c $(pkg-config --cflags --libs kernelbook) -o add"
    else
        logged cc add.c -lkb -lm -o add
    fi
    logged env KB_DEVICE=sim ./add
}

# use PREFIX
use() (
    tree=$1/lib/kernelbook
    export PATH=$1/bin:$PATH PKG_CONFIG_PATH=$1/lib/pkgconfig
    logged kernelbook --version
    logged kernelbook init "my work/$route"
    cd "my work/$route"
    expect wrong add
    cp "$tree/solutions/03-add/add/add.cl" 03-add/add/
    expect pass add
    expect unsafe add "$tree/solutions/03-add/add/mistakes/no-guard.cl"
    expect pass add-host "$tree/solutions/03-add/add-host/add-host.c" --lang cu
    tar -czf 'my lab.tgz' -C "$tree/solutions/03-add/add" add.cu
    expect pass add 'my lab.tgz'
    # The solutions lie among the system's libraries, which a compiler may otherwise read.
    echo "#include \"$tree/solutions/03-add/add/add.cl\"" >add.cl
    logged kernelbook grade add.cl --only add --format json
    grep -q '"verdict": *"compile-error"' "$HOME/log"
    expect pass add-raw-cuda "$tree/solutions/03-add/add-raw-cuda/add-raw-cuda.cu"
    printf '%s\n' '#include <cstdio>' '__global__ void k() { printf("from the device"); }' \
        'int main() { k<<<1, 1>>>(); return cudaDeviceSynchronize(); }' >whole.cu
    logged kernelbook run whole.cu
    grep -q 'from the device' "$HOME/log"
    logged kernelbook lab 01
    link_own_program "$tree"
    echo "  init, check, grade, run, a lab and a program of one's own work from $1"
)

case $route in
conda)
    unpack
    export MAMBA_ROOT_PREFIX=$HOME/micromamba
    logged /offer/micromamba create -y --ssl-verify /offer/ca-certificates.crt \
        -f 'my source/grader/setup/environment.yml'
    set +u
    eval "$(/offer/micromamba shell hook --shell bash)"
    micromamba activate kernelbook
    export KB_INSTALL=yes
    install_and_delete_source "$CONDA_PREFIX"
    use "$CONDA_PREFIX"
    ;;
deb)
    use /usr
    ;;
tarball)
    unpack
    install_and_delete_source "$HOME/my tools"
    use "$HOME/my tools"
    ;;
git)
    git clone --quiet file:///offer/kernelbook.git 'my source'
    if [ -d kept-objects ]; then
        mkdir 'my source/build'
        cp -R kept-objects 'my source/build/obj'
    fi
    install_and_delete_source "$HOME/first place"
    mv 'first place' 'moved tools'
    use "$HOME/moved tools"
    ;;
*)
    echo "No route is named $route."
    exit 2
    ;;
esac
