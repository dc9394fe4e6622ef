// expect: fail
// The global bins are added to with atomics of block scope.
// rule: CUDA programming guide, Atomic Functions: a _block atomic is atomic only within its block.
__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned int counts[256];
    int me = threadIdx.x, base = blockIdx.x * 4096;
    counts[me] = 0;
    __syncthreads();
    for (int i = base + me; i < min(n, base + 4096); i += 256)
        atomicAdd_block(&counts[x[i]], 1u);
    __syncthreads();
    atomicAdd_block(&bins[me], counts[me]);
}
