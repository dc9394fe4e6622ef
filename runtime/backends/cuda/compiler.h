/* Compiles CUDA source with NVRTC, and reads the result. None of this needs a GPU. */
#ifndef KB_BACKENDS_CUDA_COMPILER_H
#define KB_BACKENDS_CUDA_COMPILER_H

#include "backends/cuda/cuda.h"

typedef struct {
    char *text;            /* from kb_source_expand() */
    char *include_dir;     /* or NULL */
    unsigned architecture; /* 90 for compute capability 9.0 */
} kb_cuda_source;

typedef struct {
    kb_text log, ptx;
    kb_text cubin; /* empty if NVRTC does not know the architecture; the PTX is then for an older */
} kb_cuda_binary;

/* Uses the cache. KB_BUILD_FAILED leaves its explanation in the log. Free the binary either way. */
kb_status kb_cuda_compile(const kb_cuda_source *source, bool ptx_only, kb_cuda_binary *binary);
void kb_cuda_binary_free(kb_cuda_binary *binary);

/* Finds kernel->name, with or without its namespaces, in the source's PTX. Fills in its parameters,
 * and gives its malloc'd symbol. */
kb_status kb_cuda_describe_kernel(const kb_cuda_source *source, const char *ptx, kb_kernel *kernel,
                                  char **symbol);

/* NVRTC has no C library, so these stand in for the headers that kernels usually include. The
 * first is included in every source. */
typedef struct {
    const char *name, *text;
} kb_cuda_header;
extern const kb_cuda_header kb_cuda_headers[];
extern const size_t kb_cuda_header_count;

/* Stand-ins for the headers in `text` that only a host's compiler can read: empty, or with
 * `maps_to_toolkit` the toolkit's version for devices, where it has one. Malloc'd, strings too. */
kb_cuda_header *kb_cuda_host_headers(char *text, bool maps_to_toolkit, size_t *count);

#endif
