// expect: pass
// Each warp scans one bit plane at a time, with a ballot and a population count.
__global__ void scan_block(const int *x, int *y, int n)
{
    __shared__ unsigned totals[8];
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x, lane = me % 32;
    unsigned value = i < n ? x[i] : 0, sum = 0;
    unsigned up_to_me = ~0u >> (31 - lane);
    for (int bit = 0; bit < 32; bit++)
        sum += (unsigned)__popc(__ballot_sync(~0u, value >> bit & 1) & up_to_me) << bit;
    if (lane == 31)
        totals[me / 32] = sum;
    __syncthreads();
    for (int w = 0; w < me / 32; w++)
        sum += totals[w];
    if (i < n)
        y[i] = (int)sum;
}
