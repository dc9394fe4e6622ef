// expect: pass
// Each thread merges runs of equal bytes before it adds them.
__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned int counts[256];
    int me = threadIdx.x;
    int base = blockIdx.x * 4096;
    counts[me] = 0;
    __syncthreads();
    unsigned last = 0, run = 0;
    for (int i = base + me; i < n && i - base < 4096; i += 256) {
        unsigned v = x[i];
        if (v != last && run) {
            atomicAdd_block(&counts[last], run);
            run = 0;
        }
        last = v;
        run++;
    }
    if (run)
        atomicAdd_block(&counts[last], run);
    __syncthreads();
    atomicAdd(&bins[me], counts[me]);
}
