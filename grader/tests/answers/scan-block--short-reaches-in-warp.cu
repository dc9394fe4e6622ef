// expect: fail
// Reaches below 32 get only a warp barrier, but they still cross into the warp before.
// rule: CUDA programming guide, Synchronization Functions: sharing memory needs a barrier.
__global__ void scan_block(const int *x, int *y, int n)
{
    __shared__ int sums[2][256];
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x, side = 0;
    int v = i < n ? x[i] : 0;
    for (int reach = 1; reach < 256; reach *= 2, side ^= 1) {
        sums[side][me] = v;
        if (reach < 32)
            __syncwarp();
        else
            __syncthreads();
        if (me >= reach)
            v += sums[side][me - reach];
    }
    if (i < n)
        y[i] = v;
}
