// expect: fail
// Everyone reads the total without waiting for the last round.
// rule: OpenCL 1.2, 3.3.1: memory is consistent between work-items only at a barrier.
#define EPSILON 1e-5f

__kernel void rmsnorm(__global const float *x, __global const float *weight, __global float *y)
{
    __local float sums[256];
    int me = get_local_id(0);
    size_t base = (size_t)get_group_id(0) * TOTAL;
    float sum = 0.0f;
    for (int i = me; i < TOTAL; i += 256)
        sum += x[base + i] * x[base + i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }

    float scale = 1.0f / sqrt(sums[0] / TOTAL + EPSILON);
    for (int j = me; j < TOTAL; j += 256)
        y[base + j] = x[base + j] * weight[j] * scale;
}
