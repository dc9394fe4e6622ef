// expect: fail
// Reads four bytes at a time, even where fewer are left.
// rule: the task: no access outside the arrays.
__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned int counts[256];
    int me = threadIdx.x;
    int base = blockIdx.x * 4096;
    counts[me] = 0;
    __syncthreads();
    for (int k = 0; k < 4; k++) {
        int i = base + 1024 * k + 4 * me;
        if (i < n) {
            unsigned word = *(const unsigned *)(x + i);
            for (int j = 0; j < 4 && i + j < n; j++)
                atomicAdd(&counts[word >> 8 * j & 255], 1u);
        }
    }
    __syncthreads();
    atomicAdd(&bins[me], counts[me]);
}
