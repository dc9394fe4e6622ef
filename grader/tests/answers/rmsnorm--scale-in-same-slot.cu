// expect: fail
// Every thread turns the shared total into the scale, in place.
// rule: CUDA programming guide, Synchronization Functions: sharing memory needs a barrier.
#define EPSILON 1e-5f

__global__ void rmsnorm(const float *x, const float *weight, float *y)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    x += (size_t)blockIdx.x * TOTAL;
    y += (size_t)blockIdx.x * TOTAL;
    float sum = 0.0f;
    for (int i = me; i < TOTAL; i += 256)
        sum += x[i] * x[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    __syncthreads();
    sums[0] = rsqrtf(sums[0] / TOTAL + EPSILON);
    __syncthreads();
    float scale = sums[0];
    for (int i = me; i < TOTAL; i += 256)
        y[i] = x[i] * weight[i] * scale;
}
