/* One checked copy or fill, of rows of bytes. */
#ifndef KB_COMPAT_CUDART_TRANSFER_H
#define KB_COMPAT_CUDART_TRANSFER_H

#include "compat/cudart/cudart.h"

typedef struct {
    char *start;
    size_t pitch; /* ignored if there is one row */
} cudart_rows;

typedef struct {
    cudart_rows to, from;
    size_t width, height;
    cudaMemcpyKind kind;
    cudaStream_t stream;
    bool is_async;
    unsigned element_size; /* of a fill's value; 0 for a byte */
} cudart_transfer;

cudart_rows cudart_slice_of(cudaPitchedPtr volume, cudaPos corner, size_t z);

cudaError_t cudart_copy(const cudart_transfer *transfer);

/* It has no .from or .kind. */
cudaError_t cudart_fill(const cudart_transfer *transfer, int byte);

#endif
