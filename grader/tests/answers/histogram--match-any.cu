// expect: pass
// Lanes with the same byte elect one of them to add for all.
__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    __shared__ unsigned int counts[256];
    int me = threadIdx.x;
    int base = blockIdx.x * 4096;
    counts[me] = 0;
    __syncthreads();
    for (int k = 0; k < 16; k++) {
        int i = base + 256 * k + me;
        int v = i < n ? x[i] : -1;
        unsigned peers = __match_any_sync(0xffffffffu, v);
        if (v >= 0 && me % 32 == __ffs(peers) - 1)
            atomicAdd(&counts[v], __popc(peers));
    }
    __syncthreads();
    atomicAdd(&bins[me], counts[me]);
}
