// expect: pass
// The block is 8 x 8 x 4, and its threads are numbered by hand.
__global__ void sum_open(const float *x, float *result, int n)
{
    __shared__ float sums[256];
    int me = (threadIdx.z * 8 + threadIdx.y) * 8 + threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * 256 + me; i < n; i += gridDim.x * 256)
        sum += x[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        atomicAdd(result, sums[0]);
}
