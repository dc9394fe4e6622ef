# All that building and checking need, from conda-forge, for a machine where you are not root.
# inih and libcsv are not on conda-forge; `make start` adds them. docs/install.md has the steps.
name: kernelbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gcc=14
  - gxx=14
  - binutils
  - make
  - pkg-config
  - clang=19
  - llvmdev=19
  - opencl-headers
  - zlib
  - jansson
  - libseccomp
  - libarchive
  - icu
  - yaml
  - curl
