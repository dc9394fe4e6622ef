// expect: fail
// Gives each warp its own counts, and thinks that they need no atomics.
// rule: CUDA programming guide, Memory Fence Functions: unordered accesses are undefined.
__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned int counts[8][256];
    int me = threadIdx.x;
    int base = blockIdx.x * 4096;
    for (int w = 0; w < 8; w++)
        counts[w][me] = 0;
    __syncthreads();
    for (int k = 0; k < 16; k++) {
        int i = base + 256 * k + me;
        if (i < n)
            counts[me / 32][x[i]]++;
    }
    __syncthreads();
    unsigned total = 0;
    for (int w = 0; w < 8; w++)
        total += counts[w][me];
    atomicAdd(&bins[me], total);
}
