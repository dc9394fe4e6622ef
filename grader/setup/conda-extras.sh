#!/bin/sh
# conda-forge has neither inih nor libcsv. This unpacks the system's or Debian's build of each into
# the compiler's conda environment, without root.
set -eu
prefix=$(sh "$(dirname "$0")/conda-prefix.sh")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# download PATH SHA256
download() {
    curl -fsSLO "${DEBIAN_MIRROR:-https://deb.debian.org/debian}/pool/main/$1"
    echo "$2  ${1##*/}" | sha256sum --check --quiet
}

if command -v apt-get >/dev/null; then
    mkdir -p lists/partial
    set -- -qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)"
    apt-get "$@" update || true
    apt-get "$@" download libinih-dev libcsv-dev
elif [ "$(uname -m)" = x86_64 ]; then
    download libi/libinih/libinih-dev_55-1_amd64.deb \
        0355b0799b508b0973bb8e48923be65f905bdc2c48f20db02455f1c1fa13253d
    download libc/libcsv/libcsv-dev_3.0.3+dfsg-6_amd64.deb \
        0eeb57b4ea16ff95689ff5f10c7033566e875ddfed3fe5fa80719dca6591b778
else
    echo "Build inih and libcsv from their sources, and install them in $prefix." >&2
    exit 1
fi
for package in ./*.deb; do
    "$prefix/bin/bsdtar" -xOf "$package" 'data.tar*' | "$prefix/bin/bsdtar" -xf -
done
cp usr/lib/*/libinih.a usr/lib/*/libcsv.a "$prefix/lib"
cp usr/include/ini.h usr/include/csv.h "$prefix/include"
