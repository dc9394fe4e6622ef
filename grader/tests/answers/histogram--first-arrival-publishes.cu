// expect: fail
// The first thread to hit a bin publishes it, but remembers only its latest such bin.
// rule: the task: bins is exact, however the bytes are spread.
__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned int counts[256];
    int me = threadIdx.x, base = blockIdx.x * 4096;
    int mine = -1;
    counts[me] = 0;
    __syncthreads();
    for (int i = base + me; i < min(n, base + 4096); i += 256)
        if (atomicAdd(&counts[x[i]], 1u) == 0)
            mine = x[i];
    __syncthreads();
    if (mine >= 0)
        atomicAdd(&bins[mine], counts[mine]);
}
