/* What clang's own code calls: at start-up for each .cu file, and for each <<< >>>. */
#ifndef KB_COMPAT_CUDART_COMPILER_CALLS_H
#define KB_COMPAT_CUDART_COMPILER_CALLS_H

#include "compat/cudart/cudart.h"

typedef struct {
    unsigned x, y, z;
} dim3;

/* Where nvcc embeds a GPU's code, we embed the path of the file that kb-lower wrote. */
typedef struct {
    int magic, version;
    const char *path;
} cudart_embedded;

typedef struct cudart_module cudart_module;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
cudart_module *__cudaRegisterFatBinary(const cudart_embedded *embedded);
void __cudaRegisterFatBinaryEnd(cudart_module *module);
void __cudaUnregisterFatBinary(cudart_module *module);

/* Both are passed more, which means nothing here. */
int __cudaRegisterFunction(cudart_module *module, const void *stub, const char *symbol);
void __cudaRegisterVar(cudart_module *module, char *host, const char *symbol, const char *again,
                       int is_extern, size_t size);

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream,
                                     kb_cuda_site at);
unsigned __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, cudaStream_t *stream);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

cudaError_t cudaLaunchKernel(const void *stub, dim3 grid, dim3 block, void **arguments,
                             size_t shared, cudaStream_t stream);

#endif
