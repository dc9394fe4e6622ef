// expect: fail
// A first swap of 0 that finds a total falls back on a plain addition.
// rule: OpenCL 1.2 specification, 6.12.11: only atomic functions update shared memory safely.
__kernel void dot_atomic(__global const float *x, __global const float *y, __global float *result,
                         int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    float sum = 0.0f;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum += x[i] * y[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0 && atomic_cmpxchg((volatile __global int *)result, 0, as_int(sums[0])) != 0)
        result[0] += sums[0];
}
