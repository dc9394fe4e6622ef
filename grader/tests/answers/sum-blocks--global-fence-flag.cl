// expect: fail
// The barrier names global memory, but the tree is in local memory.
// rule: OpenCL C 1.2, 6.12.8: a barrier orders only the memory that its flags name.
__kernel void sum_blocks(__global const float *x, __global float *partial, int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    int i = get_global_id(0);
    sums[me] = i < n ? x[i] : 0.0f;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[get_group_id(0)] = sums[0];
}
