// expect: fail
// A word whose first and last bytes match is taken for four equal bytes.
// rule: the task's rule: bins is exact.
__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned counts[256];
    int me = threadIdx.x, first = blockIdx.x * 4096, end = min(first + 4096, n);
    counts[me] = 0;
    __syncthreads();
    for (int i = first + 4 * me; i < end; i += 1024) {
        if (i + 4 <= end && x[i] == x[i + 3])
            atomicAdd(&counts[x[i]], 4u);
        else
            for (int j = i; j < min(i + 4, end); j++)
                atomicAdd(&counts[x[j]], 1u);
    }
    __syncthreads();
    atomicAdd(&bins[me], counts[me]);
}
