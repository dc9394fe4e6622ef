// expect: fail
// Posts the sum and its flag as two words, with no fence between them.
// rule: CUDA programming guide, Memory Fence Functions: unordered accesses are undefined.
// state[0] hands out tiles; state[1 + t] holds a flag and the sum up to the end of tile t.
__global__ void scan_open(const int *x, int *y, unsigned long long *state, int n)
{
    __shared__ unsigned sums[256];
    __shared__ unsigned ticket, before;
    int me = threadIdx.x;
    if (me == 0)
        ticket = (unsigned)atomicAdd(&state[0], 1ull);
    __syncthreads();
    int tile = ticket;
    int i = tile * 256 + me;
    sums[me] = i < n ? x[i] : 0;
    for (int reach = 1; reach < 256; reach *= 2) {
        __syncthreads();
        unsigned left = me >= reach ? sums[me - reach] : 0;
        __syncthreads();
        sums[me] += left;
    }

    if (me == 255) {
        unsigned long long word = 0;
        if (tile > 0)
            do {
            } while (atomicAdd((unsigned *)&state[tile] + 1, 0u) == 0);
        if (tile > 0)
            word = *(unsigned *)&state[tile];
        before = (unsigned)word;
        unsigned *mine = (unsigned *)&state[tile + 1];
        mine[0] = before + sums[255];
        atomicExch(mine + 1, 1u);
    }
    __syncthreads();
    if (i < n)
        y[i] = before + sums[me];
}
