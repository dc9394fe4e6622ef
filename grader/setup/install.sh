#!/bin/sh
# Usage: install.sh SET...
# Installs what the sets need and this machine lacks. The sets:
#   check     building, and `kernelbook check`     test   the suites
#   lint      the linters                          bench  the benchmark's peers
#   llvm-N    clang and LLVM of that version       roots  the bare-root test
#   opencl    some OpenCL device, for a lab        vulkan chapter 9's Vulkan, on the CPU
#   fuzz      libFuzzer                            deb    building the Debian package
#   slurm     a one-node Slurm, for its test
#   book      pandoc, WeasyPrint and fonts         browser the tests of the built book
#   opencl-peers  the C++ bindings and PyOpenCL, for the OpenCL platform's slow suite
#   peers     the libraries that the patterns race on a CPU
# KB_INSTALL=yes never asks; KB_INSTALL=no only says what is missing.
set -eu

here=$(dirname "$0")
missing=

has() {
    PATH=$PATH:/usr/sbin command -v "$1" >/dev/null
}

# CC may be several words, as in "ccache gcc".
compiler() {
    # shellcheck disable=SC2086
    ${CC:-cc} "$@"
}

has_header() {
    echo "#include <$1>" | compiler -E - >/dev/null 2>&1
}

in_conda() {
    [ -n "$(sh "$here/conda-prefix.sh")" ]
}

has_library() {
    case $(compiler -print-file-name="$1" 2>/dev/null) in /*) ;; *) false ;; esac
}

has_llvm() {
    [ -n "$(sh "$here/../../runtime/find-llvm.sh" "$@" 2>/dev/null)" ]
}

has_libfuzzer() {
    clang=$(sh "$here/../../runtime/find-llvm.sh" | cut -d ' ' -f 2)
    [ -n "$clang" ] && find -L "$("$clang" -print-resource-dir)" -name '*.fuzzer*.a' | grep -q .
}

has_opencl() {
    ls /etc/OpenCL/vendors/*ocl*.icd >/dev/null 2>&1
}

has_any_opencl() {
    [ -n "${OCL_ICD_VENDORS:-}" ] || ls /etc/OpenCL/vendors/*.icd >/dev/null 2>&1
}

has_font() {
    has fc-list && [ -n "$(fc-list "$1")" ]
}

has_lavapipe() {
    ls /usr/share/vulkan/icd.d/lvp_icd*.json >/dev/null 2>&1
}

# need "PACKAGE..." TEST...: the packages are missing unless the test succeeds.
need() {
    packages=$1
    shift
    "$@" || missing="$missing $packages"
}

find_missing() {
    case $1 in
    check)
        need "gcc libc6-dev" has_header stdio.h
        need libjansson-dev has_header jansson.h
        need libinih-dev has_header ini.h
        need libseccomp-dev has_header seccomp.h
        need libarchive-dev has_header archive.h
        need libcsv-dev has_header csv.h
        need libyaml-dev has_header yaml.h
        need libicu-dev has_header unicode/ucsdet.h
        need g++ has_library libstdc++.so # for ICU
        need "clang llvm-dev" has_llvm
        need zlib1g-dev has_header zlib.h
        need opencl-c-headers has_header CL/cl_icd.h
        ;;
    test)
        need check has_header check.h
        need pkg-config has pkg-config
        need ocl-icd-libopencl1 has_library libOpenCL.so.1
        need pocl-opencl-icd has_opencl
        need clinfo has clinfo
        need oclgrind has oclgrind
        need clangd has clangd
        need libxml2-utils has xmllint
        need perl has prove
        need jq has jq
        need unzip has unzip
        find_missing vulkan
        ;;
    lint)
        need clang-format has clang-format
        need clang-tidy has clang-tidy
        need shellcheck has shellcheck
        need flake8 has flake8
        need mypy has mypy
        ;;
    bench)
        need oclgrind has oclgrind
        need pocl-opencl-icd has_opencl
        need ocl-icd-libopencl1 has_library libOpenCL.so.1
        ;;
    opencl-peers)
        need g++ has g++
        need opencl-clhpp-headers test -e /usr/include/CL/opencl.hpp
        need "python3-pyopencl python3-mako" test -d /usr/lib/python3/dist-packages/pyopencl
        ;;
    peers)
        need libopenblas0-pthread has_library libopenblas.so.0
        need libclblast1 has_library libclblast.so.1
        need "python3-pyopencl python3-mako" test -d /usr/lib/python3/dist-packages/pyopencl
        ;;
    opencl)
        need ocl-icd-libopencl1 has_library libOpenCL.so.1
        need pocl-opencl-icd has_any_opencl
        ;;
    vulkan)
        need libvulkan-dev has_header vulkan/vulkan_core.h
        need mesa-vulkan-drivers has_lavapipe
        need vulkan-validationlayers \
            test -e /usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json
        need glslang-tools has glslangValidator
        ;;
    fuzz)
        need libclang-rt-dev has_libfuzzer
        ;;
    book)
        need pandoc has pandoc
        need weasyprint has weasyprint
        need fontconfig has fc-match
        need fonts-sil-charis has_font 'Charis SIL'
        need fonts-lato has_font Lato
        need fonts-liberation has_font 'Liberation Sans'
        need "fonts-dejavu-core fonts-dejavu-extra" has_font 'DejaVu Sans Mono:oblique'
        ;;
    browser)
        need chromium has chromium
        need chromium-driver has chromedriver
        need python3-selenium test -d /usr/lib/python3/dist-packages/selenium
        need epubcheck has epubcheck
        need poppler-utils has pdftotext
        ;;
    llvm-*)
        need "clang-${1#llvm-} $1-dev" has_llvm "llvm-config-${1#llvm-}"
        ;;
    slurm)
        need "slurmctld slurmd slurm-client" has slurmctld
        need munge has munged
        ;;
    deb)
        need dpkg-dev has dpkg-shlibdeps
        ;;
    roots)
        need debootstrap has debootstrap
        need git has git
        ;;
    *)
        echo "install.sh: no set is named $1" >&2
        exit 2
        ;;
    esac
}

give_up() {
    echo "$1" >&2
    exit 1
}

confirm() {
    [ "${KB_INSTALL:-}" != no ] || give_up "Install them, then run this again."
    if [ "${KB_INSTALL:-}" != yes ] && [ -t 0 ]; then
        printf 'Install them now? [Y/n] '
        read -r answer || answer=n
        case $answer in
        '' | [Yy]*) ;;
        *) give_up "Nothing was installed. To do it yourself: sudo apt-get install$missing" ;;
        esac
    fi
}

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive \
        apt-get -q -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "$@"
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

[ "$(uname -s)" = Linux ] ||
    give_up "kernelbook needs Linux. Use WSL on Windows, or a Debian container on a Mac."

for set in "$@"; do
    find_missing "$set"
done
[ -n "$missing" ] || exit 0

echo "These packages are missing:$missing"
if in_conda && [ "$missing" = " libinih-dev libcsv-dev" ]; then
    confirm
    exec sh "$here/conda-extras.sh"
fi
! in_conda || { has_header yaml.h && has_header CL/cl_icd.h; } ||
    give_up "Update this conda environment: micromamba install -f $here/environment.yml"
has apt-get || give_up "Those are Debian's names. Install your system's own, then run this again.
For \`make start\` that is:
  Fedora: sudo dnf install gcc libasan clang llvm-devel jansson-devel inih-devel libseccomp-devel \\
            libarchive-devel libcsv-devel libyaml-devel libicu-devel gcc-c++ opencl-headers \\
            zlib-devel
  Arch:   sudo pacman -S gcc clang llvm jansson libinih libseccomp libarchive libyaml icu
            opencl-headers, and libcsv from the AUR"
[ "$(id -u)" -eq 0 ] || has sudo ||
    give_up "Ask an administrator to run: apt-get install$missing
Or take them from conda-forge, which needs no root: docs/install.md has the steps."
confirm

# One broken source should not stop us, if the others have the packages.
apt_get update || true
# shellcheck disable=SC2086 # one word for each package
apt_get install -y --no-install-recommends $missing ||
    give_up "apt-get could not install them; its messages above say why."
