// expect: fail
// The groups are laid along y, which holds only 65,535 of them.
// rule: CUDA programming guide, Technical Specifications: a grid's y dimension is at most 65,535.
__global__ void sum_open(const float *x, float *result, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int j = 0; j < 4; j++) {
        int i = blockIdx.y * 1024 + j * 256 + me;
        if (i < n)
            sum += x[i];
    }
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        atomicAdd(result, sums[0]);
}
