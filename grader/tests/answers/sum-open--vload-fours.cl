// expect: pass
// Reads by vload4, with a loop for the rest.
__kernel void sum_open(__global const float *x, __global float *out, int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    float sum = 0.0f;
    int id = get_global_id(0);
    for (int i = id; i < n / 4; i += get_global_size(0))
        sum += dot(vload4(i, x), (float4)(1.0f));
    if (id < n % 4)
        sum += x[n - 1 - id];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        out[get_group_id(0)] = sums[0];
}
