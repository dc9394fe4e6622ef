// expect: fail
// The top byte is shifted out of a signed word, and indexes below the array.
// rule: the task: no access out of bounds.
__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned int counts[256];
    int me = threadIdx.x, base = blockIdx.x * 4096;
    counts[me] = 0;
    __syncthreads();
    for (int i = base + 4 * me; i < min(n, base + 4096); i += 1024) {
        if (i + 4 <= n) {
            int w = *(const int *)(x + i);
            atomicAdd(&counts[w & 255], 1u);
            atomicAdd(&counts[(w >> 8) & 255], 1u);
            atomicAdd(&counts[(w >> 16) & 255], 1u);
            atomicAdd(&counts[w >> 24], 1u);
        } else
            for (int j = i; j < n; j++)
                atomicAdd(&counts[x[j]], 1u);
    }
    __syncthreads();
    atomicAdd(&bins[me], counts[me]);
}
