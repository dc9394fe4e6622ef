// expect: fail
// The last thread stores the total, with no barrier after thread 0's final addition.
// rule: OpenCL 1.2 specification, 3.3.1: local memory is consistent only at a barrier.
__kernel void sum_blocks(__global const float *x, __global float *partial, int n)
{
    __local float sums[256];
    int me = get_local_id(0), i = get_global_id(0);
    float sum = i < n ? x[i] : 0.0f;
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 255)
        partial[get_group_id(0)] = sums[0];
}
