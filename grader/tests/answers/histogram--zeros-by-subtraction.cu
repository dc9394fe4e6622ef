// expect: pass
// Zeros are never counted: bin 0 gets the block's bytes less all the others, modulo 2^32.
__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned counts[256];
    int me = threadIdx.x, first = blockIdx.x * 4096, end = min(first + 4096, n);
    counts[me] = 0;
    __syncthreads();
    for (int i = first + me; i < end; i += 256)
        if (x[i])
            atomicAdd(&counts[x[i]], 1u);
    __syncthreads();
    if (me == 0) {
        atomicAdd(bins, end - first);
    } else if (counts[me]) {
        atomicAdd(&bins[me], counts[me]);
        atomicSub(bins, counts[me]);
    }
}
