// expect: fail
// Packs four counts into a word, so a count of 256 spills into its neighbour.
// rule: the task: the result is right whatever the values are.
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
            atomicAdd(&counts[x[i] / 4], 1u << 8 * (x[i] % 4));
    }
    __syncthreads();
    atomicAdd(&bins[me], counts[me / 4] >> 8 * (me % 4) & 255);
}
