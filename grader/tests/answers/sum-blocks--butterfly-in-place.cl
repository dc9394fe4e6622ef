// expect: fail
// Every thread adds its partner in place, so partners read what the other is writing.
// rule: OpenCL 1.2, 3.3.1: memory is consistent between work-items only at a barrier.
__kernel void sum_blocks(__global const float *x, __global float *partial, int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    int i = get_global_id(0);
    sums[me] = i < n ? x[i] : 0.0f;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[me] += sums[me ^ s];
    }
    if (me == 0)
        partial[get_group_id(0)] = sums[0];
}
