// expect: fail
// Gives each block one stretch of the arrays, so only the grand total is right.
// rule: the task: the elements are dealt as a grid-stride loop deals them.
__global__ void dot_blocks(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f;
    int share = (n + gridDim.x * 256 - 1) / (gridDim.x * 256) * 256;
    int end = min(n, (int)(blockIdx.x + 1) * share);
    for (int i = blockIdx.x * share + me; i < end; i += 256)
        sum += x[i] * y[i];

    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
