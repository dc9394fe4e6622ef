// expect: pass
// The first 32 threads fold the sums as float4s, and dot() finishes.
__kernel void dot_blocks(__global const float *x, __global const float *y, __global float *partial,
                         int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    float sum = 0.0f;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum = fma(x[i], y[i], sum);
    sums[me] = sum;
    for (int s = 32; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            vstore4(vload4(me, sums) + vload4(me + s, sums), me, sums);
    }
    if (me == 0)
        partial[get_group_id(0)] = dot(vload4(0, sums), (float4)(1.0f));
}
