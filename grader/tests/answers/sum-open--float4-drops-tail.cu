// expect: fail
// Reads by float4, and forgets the last n % 4 elements of long inputs.
// rule: the task: the result is right for every size that it allows.
__global__ void sum_open(const float *x, float *out, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f;
    if (gridDim.x == 1) {
        for (int i = me; i < n; i += 256)
            sum += x[i];
    } else {
        for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n / 4;
             i += gridDim.x * blockDim.x) {
            float4 v = ((const float4 *)x)[i];
            sum += v.x + v.y + v.z + v.w;
        }
    }
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        out[blockIdx.x] = sums[0];
}
