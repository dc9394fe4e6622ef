// expect: pass
// The division by TOTAL is moved out of the root, with EPSILON scaled to match.
__kernel void rmsnorm(__global const float *x, __global const float *weight, __global float *y)
{
    __local float sums[256];
    int me = get_local_id(0);
    x += (size_t)get_group_id(0) * TOTAL;
    y += (size_t)get_group_id(0) * TOTAL;
    float sum = 0.0f;
    for (int i = TOTAL - 1 - me; i >= 0; i -= 256)
        sum += x[i] * x[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float scale = sqrt((float)TOTAL) / sqrt(sums[0] + 1e-5f * TOTAL);
    for (int i = me; i < TOTAL; i += 256)
        y[i] = x[i] * scale * weight[i];
}
