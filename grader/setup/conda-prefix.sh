#!/bin/sh
# Prints the compiler's conda environment, if it has one. It then sees none of the system's libraries.
compiler=${CC:-cc}
compiler=$(command -v "${compiler##* }") && [ -d "${compiler%/*}/../conda-meta" ] &&
    echo "${compiler%/*/*}"
