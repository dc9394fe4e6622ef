// expect: fail
// Reads the bytes as signed, so those over 127 index below the counts.
// rule: C++17 [expr.add]: an index must stay within its own array.
__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned int counts[256];
    int me = threadIdx.x;
    int base = blockIdx.x * 4096;
    counts[me] = 0;
    __syncthreads();
    for (int k = 0; k < 16; k++) {
        int i = base + 256 * k + me;
        if (i < n)
            atomicAdd(&counts[((const signed char *)x)[i]], 1u);
    }
    __syncthreads();
    atomicAdd(&bins[me], counts[me]);
}
